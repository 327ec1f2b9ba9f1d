"""The searchers, and the `Engine` that runs them."""
