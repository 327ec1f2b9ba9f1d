"""What each call does. It needs no network and no thread: its host gives it a `Runner`."""
