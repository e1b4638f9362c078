"""Searches that are read from what enters and leaves their frontier, with no successor function.

watch.py sees the nodes come and go, nodes.py finds the state in a node, memory.py tells whether
a search notes how it came to a state, answer.py finds its path, and runs.py makes an OwnRun.
"""
