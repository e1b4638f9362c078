"""Calls SWI-Prolog from Python. `program.Program` is the way in."""
