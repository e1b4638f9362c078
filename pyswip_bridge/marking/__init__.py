"""Checks students' files. A child process runs each file; only the parent knows what is right."""
