"""Alpha-beta inside a round, and sampled deals beyond it."""
