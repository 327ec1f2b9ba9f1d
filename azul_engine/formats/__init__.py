"""Reading, checking and writing positions, move text and durations."""
