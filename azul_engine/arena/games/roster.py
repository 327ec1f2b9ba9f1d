"""A worker's engines: started when first needed, and kept running from game to game."""

import contextlib
import functools
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from azul_engine.arena.games.program_files import describe_changes
from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.games.transcript import MAX_LINE_BYTES, Line
from azul_engine.arena.players.base import Forfeit, GameEnd, MoveRequest, Player, Reply
from azul_engine.arena.players.start import start_player
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.spec_options import OwnValue, duration_text
from azul_engine.formats.errors import EngineFailure, InputError


class Answer(NamedTuple):
    """A reply, or the fault in its place, and the time that either took."""

    outcome: Reply | Forfeit
    elapsed_ms: float


class Roster:
    """Engines are known by their index. A copy made by pickle has none running."""

    def __init__(
        self, specs: Sequence[EngineSpec], provenance: Provenance, keeps_lines: bool = False
    ) -> None:
        self._specs, self._provenance, self._keeps_lines = specs, provenance, keeps_lines
        self._running: dict[int, Player] = {}
        self._options: dict[int, Mapping[str, OwnValue]] = {}
        self._lines: list[Line] = []
        self._build_checked = False
        self._closed = False
        self._in_use = threading.RLock()  # `close` may come from another thread
        self.announced: dict[int, str] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return Roster, (self._specs, self._provenance, self._keeps_lines)

    def start(self, engine: int) -> Player:
        with self._using(engine):
            if self._closed:
                raise EngineFailure("the match has ended")
            if not self._build_checked:
                self._provenance.check_build()
                self._build_checked = True
            if engine not in self._running:
                self._start(engine)
            return self._running[engine]

    def set_options(self, engine: int, changes: Mapping[str, OwnValue]) -> None:
        with self._using(engine):
            self._options[engine] = {**dict(self._specs[engine].own), **changes}
            self.start(engine).set_options(self._options[engine])

    def ask(self, engine: int, request: MoveRequest) -> Answer:
        """An engine that oversteps its time and the margin has forfeited, whatever it replies."""
        with self._using(engine):
            player = self.start(engine)
            player.prepare(request.position.players, request.position.variant)
            started = time.perf_counter()
            try:
                outcome: Reply | Forfeit = player.choose(request)
            except Forfeit as forfeit:
                outcome = forfeit
            elapsed_ms = (time.perf_counter() - started) * 1000
        limit_ms = request.limit_ms
        is_late = limit_ms is not None and elapsed_ms > limit_ms + request.margin_ms
        if is_late and isinstance(outcome, Reply):
            outcome = Forfeit("timeout", f"it took {elapsed_ms:.1f}ms of {_allowance(request)}")
        return Answer(outcome, elapsed_ms)

    def end_game(self, engine: int, end: GameEnd) -> None:
        with self._in_use:
            try:
                if player := self._running.get(engine):
                    player.end_game(end)
            except Forfeit:  # the game is over, so it costs only a restart
                self.stop(engine)
            if self._specs[engine].restart:
                self.stop(engine)

    def check_files(self, engine: int) -> None:
        """Raise EngineFailure unless the program's files are those that were recorded."""
        if changes := describe_changes(self._specs[engine], self._provenance.files[engine]):
            raise EngineFailure(changes)

    def take_lines(self) -> list[Line]:
        lines, self._lines = self._lines, []
        return lines

    def stop(self, engine: int) -> str:
        """Stop an engine, which starts again when it is next needed, and return its stderr."""
        with self._in_use:
            player = self._running.pop(engine, None)
            if player is None:
                return ""
            player.close()
            return player.stderr()

    def close(self) -> None:
        self._closed = True
        with self._in_use:
            for engine in list(self._running):
                self.stop(engine)

    def _start(self, engine: int) -> None:
        spec = self._specs[engine]
        listener = functools.partial(self._keep_line, engine) if self._keeps_lines else None
        self.check_files(engine)
        try:
            player = start_player(spec, self._provenance.weights[engine], listener)
        except EngineFailure as error:
            raise EngineFailure(f"engine {spec.shown_name!r} did not start: {error}") from None
        self._running[engine] = player
        self.announced.setdefault(engine, player.announced_name or spec.name)
        if engine in self._options:
            player.set_options(self._options[engine])

    def _keep_line(self, engine: int, direction: str, data: bytes) -> None:
        self._lines.append(Line(time.time(), engine, direction, data[:MAX_LINE_BYTES]))

    @contextlib.contextmanager
    def _using(self, engine: int) -> Iterator[None]:
        with self._in_use:
            try:
                yield
            except InputError as error:  # such as a server's own limits
                prefix = f"engine {self._specs[engine].shown_name!r}: "
                raise InputError(prefix + str(error).removeprefix(prefix)) from None


def _allowance(request: MoveRequest) -> str:
    limit, margin = (
        duration_text(round(ms or 0, 1)) for ms in (request.limit_ms, request.margin_ms)
    )
    if not request.clock:
        return f"an allowed {duration_text(request.time_ms or 0)} + {margin}"
    return f"the {limit} on its clock" + (
        f", with a margin of {margin}" if request.margin_ms else ""
    )
