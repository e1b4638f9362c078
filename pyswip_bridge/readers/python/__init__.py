"""Python files, notebooks and objects as problems."""
