"""Runs anyone's search on our problem, unmarked, and records what it asks of the problem."""
