"""Runs an algorithm on a problem with either engine, within limits."""
