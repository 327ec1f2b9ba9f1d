"""A whole server, in one process or several."""
