"""Moved to readers/python/user_code.py. It stays here only until its importers have followed."""

from pyswip_bridge.readers.python.user_code import describe, run_file, running

__all__ = ["describe", "run_file", "running"]
