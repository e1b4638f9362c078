"""The steps of a search: recorded, replayed and shown.

trace.py, listing_steps.py    record one of our listings
probe.py, probes/             say where in a listing its steps are; *_probes.py lay them in
watched.py, watched_steps.py  record a user's own search, which own_search.py finds in its file
tree.py                       the search tree that both recorders fill
frontier.py                   the order of the nodes that wait, after each step
sentences.py, text.py         the steps in words, and the table of OPEN and CLOSED
listings.py, remarks.py       the listings, highlighted and with their comments translated
viewer/, small_graph.py       the steps as a page
"""
