"""Who won a game that players may have forfeited or left, and whether its record agrees."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from azul_engine.formats.errors import Fault
from azul_engine.formats.record_reader import Resignation, Termination
from azul_engine.formats.wording import counted
from azul_engine.game.position import Position, state_of
from azul_engine.game.replay import mismatch


class Ending(NamedTuple):
    """Where a record stops, after `moves` moves."""

    position: Position
    moves: int
    termination: Termination | None
    resignations: Sequence[Resignation]

    @property
    def leavers(self) -> list[int]:
        return [each.player for each in (*self.resignations, self.termination) if each]

    @property
    def stayers(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.position.players) if seat not in self.leavers)

    @property
    def winners(self) -> tuple[int, ...]:
        """Empty while the game is unfinished."""
        if self.termination or len(self.stayers) <= 1:
            return self.stayers
        if self.position.phase != "over" or not self.resignations:
            return self.position.winners
        boards = state_of(self.position).fields().players
        ranks = [(board.score, sum("." not in row for row in board.wall)) for board in boards]
        best = max(ranks[seat] for seat in self.stayers)
        return tuple(seat for seat in self.stayers if ranks[seat] == best)

    def faults(
        self, final_scores: Sequence[int] | None, winners: Sequence[int] | None
    ) -> list[Fault]:
        return list(self._leaving_faults()) or list(self._result_faults(final_scores, winners))

    def _leaving_faults(self) -> Iterator[Fault]:
        if self.termination and self.position.phase == "over":
            yield Fault("termination", "the game was played to its end, not forfeited")
        if len(set(self.leavers)) < len(self.leavers):
            yield Fault("resignations", "has a player who leaves twice")
        if not self.stayers:
            yield Fault("resignations", "must leave a player in the game")
        for index, (_, move) in enumerate(self.resignations):
            if move > self.moves:
                message = f"is after move {move}, but the record has {counted(self.moves, 'move')}"
                yield Fault(f"resignations[{index}]", message)

    def _result_faults(
        self, final_scores: Sequence[int] | None, winners: Sequence[int] | None
    ) -> Iterator[Fault]:
        end = self.position
        if not self.winners:
            message = f"is given, but the game is unfinished: its moves stop in round {end.round}"
            results = {"final_scores": final_scores, "winners": winners}
            yield from (Fault(key, message) for key, given in results.items() if given)
            return
        if final_scores and tuple(final_scores) != end.scores:
            message = f"after round {end.round}: {mismatch(final_scores, end.scores)}"
            yield Fault("final_scores", message)
        if winners and tuple(sorted(winners)) != self.winners:
            yield Fault("winners", mismatch(winners, self.winners))
