"""Checks of one thing against another: engines, heuristics and ports."""
