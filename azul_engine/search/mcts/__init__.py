"""Monte Carlo tree search with a value for every player."""
