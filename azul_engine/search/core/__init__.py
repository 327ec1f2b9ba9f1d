"""What both searchers share: their task, limits, parameters and move ordering."""
