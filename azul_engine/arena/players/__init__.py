"""Running engines of every kind, behind one contract."""
