from collections.abc import Sequence

from azul_engine.evaluation.shape import Part
from azul_engine.rules.fields import Variant

def kernels() -> list[str]:
    """The kernels that this processor can run, fastest first."""

class Network:
    """The first part judges positions inside a round. The last, which may be the same, its ends."""

    def __init__(
        self, players: int, variant: Variant, parts: Sequence[Part], kernel: str | None = None
    ) -> None: ...
    @property
    def parts(self) -> tuple[Part, ...]: ...
    @property
    def players(self) -> int: ...
    @property
    def variant(self) -> Variant: ...
