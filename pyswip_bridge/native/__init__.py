"""The listings of prolog/, file for file, in Python. Each stands alone.

As in Prolog, a path has its latest node first: [node, *path] is [Верш|Путь].
"""
