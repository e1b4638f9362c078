"""Moved to readers/python/file.py. It stays here only until its importers have followed."""

from pyswip_bridge.readers.python.file import load

__all__ = ["load"]
