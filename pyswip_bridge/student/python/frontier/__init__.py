"""Searches that are read from what enters and leaves their frontier, with no successor function.

find.py      which loops and recursions of a file are searches
watch.py     a run in which their nodes are seen to come and go
nodes.py     the state in a node
memory.py    whether a search notes how it came to a state
answer.py    where it met its goal, and whether it gave the path
estimates.py its heuristic
cycles.py    the moves that it turned down because they led back
disturbed.py its further runs
search.py    all of that as an OwnRun
typed.py     what is typed for a file that asks for its problem
"""
