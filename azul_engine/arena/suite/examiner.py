"""Puts a suite's positions to an engine, in a worker."""

from typing import NamedTuple

from azul_engine.arena.games.conditions import DEFAULT_TIME_MARGIN_MS
from azul_engine.arena.games.referee import fault_example
from azul_engine.arena.games.roster import Roster
from azul_engine.arena.players.base import Forfeit, MoveRequest
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.suite.positions import SuitePosition
from azul_engine.arena.suite.proof import MAX_PROOF_NODES, prove_margins
from azul_engine.formats.errors import IllegalMoveError, InputError
from azul_engine.search.engine import Engine


class Mark(NamedTuple):
    """The points that an engine's move loses. A forfeit has no move, and loses the most."""

    line: int
    position: str
    move: str | None
    best: list[str]
    loss: int
    fault: str | None


class Examiner:
    """The function that an executor maps over positions. The engine is the roster's only one."""

    def __init__(self, spec: EngineSpec, roster: Roster, seed: int) -> None:
        self._spec, self._roster, self._seed = spec, roster, seed

    def __call__(self, entry: SuitePosition) -> Mark:
        margins = entry.margins or prove_margins(Engine(), entry.position)
        if not margins:
            raise InputError(
                f"line {entry.line} has no margins, and they cannot be proven: that takes two "
                f"players, the game's last round, and at most {MAX_PROOF_NODES:,} nodes"
            )
        move, fault = None, None
        try:
            move = self._ask(entry)
        except (Forfeit, IllegalMoveError) as error:
            fault = fault_example(f"line {entry.line}: {error}", self._roster.stop(0))
        if self._spec.restart:
            self._roster.stop(0)
        self._roster.check_files(0)
        highest = max(margins.values())
        best = [text for text, margin in margins.items() if margin == highest]
        loss = highest - (margins[move] if move else min(margins.values()))
        return Mark(entry.line, entry.position.to_text(), move, best, loss, fault)

    def close(self) -> None:
        self._roster.close()

    def _ask(self, entry: SuitePosition) -> str:
        limits = self._spec.search
        request = MoveRequest(
            position=entry.position,
            game_id=str(entry.line),
            seed=self._seed,
            time_ms=limits.time_ms,
            nodes=limits.nodes,
            margin_ms=self._spec.margin_ms or DEFAULT_TIME_MARGIN_MS,
            clock=limits.clock,
        )
        reply, _ = self._roster.ask(0, request)
        if isinstance(reply, Forfeit):
            raise reply
        return entry.position.move(reply.move).text
