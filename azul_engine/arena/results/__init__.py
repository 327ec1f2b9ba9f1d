"""Counting the games, and telling what they show."""
