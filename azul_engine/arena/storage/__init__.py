"""The folders that keep a match or a tuning run, so that it can be resumed."""
