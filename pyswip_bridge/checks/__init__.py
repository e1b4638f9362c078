"""Checks of one thing against another: engines, heuristics, ports and homework."""
