"""Board Game Arena's logs: the file around a log, its notifications, and their replay."""
