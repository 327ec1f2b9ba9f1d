"""Running one search on several threads."""
