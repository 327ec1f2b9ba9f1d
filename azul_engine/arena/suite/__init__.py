"""Testing an engine on positions whose values are proven."""
