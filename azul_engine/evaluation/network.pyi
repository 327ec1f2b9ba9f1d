from collections.abc import Sequence

from azul_engine.evaluation.shape import Part
from azul_engine.rules.fields import Variant

def kernels() -> list[str]:
    """The kernels that this processor can run, fastest first."""

class Network:
    """It has the four parts that layout.pxd names, or one or two that are repeated.

    `calibration` has a factor on the log-odds for each of the four.
    """

    def __init__(
        self,
        players: int,
        variant: Variant,
        parts: Sequence[Part],
        kernel: str | None = None,
        calibration: Sequence[float] = ...,
    ) -> None: ...
    @property
    def parts(self) -> tuple[Part, ...]: ...
    @property
    def players(self) -> int: ...
    @property
    def variant(self) -> Variant: ...
