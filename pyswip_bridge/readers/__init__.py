"""Turns files, graphs and the names of the book's problems into problems and programs."""
