"""Text and HTML for people to read."""
