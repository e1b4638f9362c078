"""Heuristics: audits against the true distances, and tables and plots of what each saves."""
