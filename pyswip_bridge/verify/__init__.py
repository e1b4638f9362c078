"""Checks of Python against Prolog: the two engines on a problem, and a function against a goal."""
