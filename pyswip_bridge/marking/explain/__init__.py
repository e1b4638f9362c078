"""Tells a student what is wrong with their file. explanation.py is the way in."""
