"""Records the steps of a search by running a copy of its listing with probes laid in."""
