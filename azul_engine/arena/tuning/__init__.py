"""Tuning an engine's options by SPSA."""
