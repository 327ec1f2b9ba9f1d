def other_cores() -> set[int]:
    """The cores that the calling thread may use but is not on. Empty where the system won't say."""

def move_to(cores: set[int]) -> None:
    """Hold the calling thread to these cores."""
