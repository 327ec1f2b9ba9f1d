"""Self-play and fitting. Playing never imports this package."""
