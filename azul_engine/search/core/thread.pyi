from azul_engine.search.core.control import SearchControl

class Worker:
    """A further thread of a search. What it finds goes to its leader."""

    def prepare(
        self, *, nodes: int | None, own: SearchControl, callers: SearchControl | None = None
    ) -> None:
        """Call it after preparing the leader. The node limit is on all threads together."""
    def work(self) -> None:
        """Help, without the GIL, until a limit is met or `own` is stopped."""
