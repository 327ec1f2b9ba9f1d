"""Positions, moves and game records."""
