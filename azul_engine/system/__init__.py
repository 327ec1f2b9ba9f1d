"""What the core needs of the operating system: memory, atomics and the clock."""
