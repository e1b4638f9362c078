"""The models of a problem that a teacher and a student state, as graphs."""
