"""Makes a Problem from a name, a file or a graph."""
