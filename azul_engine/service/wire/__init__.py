"""What client and server both speak: messages, statuses and JSON requests."""
