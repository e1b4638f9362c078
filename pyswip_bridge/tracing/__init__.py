"""The steps of a search: recorded, replayed and shown.

trace.py, listing_steps.py    record one of our listings, by the probes in probes/
watched.py, watched_steps.py  record a user's own search, from the calls that it makes
tree.py                       the search tree that both of them fill
frontier.py                   the order of the nodes that wait, after each step
sentences.py, text.py         the steps in words, and the table of OPEN and CLOSED
viewer/                       the steps as a page
"""
