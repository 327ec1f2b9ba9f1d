from typing import Literal

from azul_engine.search.results import StopReason

STOP_REASONS: tuple[StopReason | Literal[""], ...]

class SearchControl:
    """Stops the searches that it is passed to. Any thread may use it, before or during them."""

    def stop(self, reason: StopReason = "stopped") -> None: ...
    def stop_within(self, ms: float, reason: StopReason = "time") -> None:
        """Stop after at most this long. An earlier stop stands."""
    @property
    def stopped(self) -> bool:
        """Whether `stop` was called."""
    @property
    def nodes(self) -> int:
        """The nodes searched so far."""
