"""The book's own problems, with the options that each takes."""
