"""Runs someone else's search, on its own problem or on ours, and records what it does."""
