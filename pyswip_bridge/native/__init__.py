"""The listings of prolog/, file for file, in Python. Nothing here needs SWI-Prolog."""
