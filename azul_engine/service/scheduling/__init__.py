"""Which worker runs a search, when, and for how long."""
