SEATS: int
PARTS: int
BLOCK: int
COLOR_UNITS: int
COLOR_STEP: int
CONTEXT: int
MAX_WIDTH: int
CEILING: int
ROOT_OFFSET: int
ADDED_UNIT: int
MULTIPLIED_UNIT: int
HEAD_UNIT: int
HEAD_BIAS_UNIT: int
INPUT_GROUPS: dict[str, dict[str, tuple[int, ...]]]
