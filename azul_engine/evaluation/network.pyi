from azul_engine.rules.fields import Variant

WEIGHTS_BYTES: int
HIDDEN: int
COLOR_UNITS: int
MIX: int
CONTEXT: int
CEILING: int
INPUT_GROUPS: dict[str, dict[str, tuple[int, ...]]]
WEIGHT_UNITS: dict[str, int]

def kernels() -> list[str]:
    """The kernels that this processor can run, fastest first."""

class Network:
    def __init__(
        self, players: int, variant: Variant, weights: bytes, kernel: str | None = None
    ) -> None: ...
    def to_bytes(self) -> bytes: ...
    @property
    def players(self) -> int: ...
    @property
    def variant(self) -> Variant: ...
