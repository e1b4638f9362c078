"""A student's Prolog file as a problem, read from how its own clauses use each other."""
