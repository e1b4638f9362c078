"""Exam variants: a small graph to trace by hand, and its key."""
