"""Plays an imported game by our rules, and writes it down as a record document."""

from collections.abc import Sequence
from typing import Any

from azul_engine.formats.errors import IllegalMoveError, PositionError, RecordError
from azul_engine.formats.record_reader import Resignation, Termination
from azul_engine.formats.wording import quoted
from azul_engine.game.ending import Ending
from azul_engine.game.position import Position
from azul_engine.game.replay import Step
from azul_engine.rules.fields import ScoreEvent


class Transcript:
    """Every refusal names the source, the round and the move."""

    def __init__(self, source: str, names: Sequence[str], variant: str = "standard") -> None:
        self.position = Position.new(len(names), variant)
        self.names = names
        self._source = source
        self._rounds: list[dict[str, Any]] = []
        self._moves = 0
        self._resignations: dict[int, int] = {}

    def deal(self, factories: Sequence[str]) -> None:
        if self.position.phase == "over":
            raise self.refusal("tiles are dealt after the game's end")
        if self.position.phase != "deal":
            raise self.move_refusal("the move is missing, yet another round follows")
        self._rounds.append({"factories": list(factories), "moves": []})
        try:
            self.position = self.position.deal(factories=factories)
        except PositionError as error:
            raise self.refusal(f"impossible deal: {error.faults[0].in_words()}") from None

    def play(self, seat: int, text: str) -> list[ScoreEvent]:
        """Play a move, and return the scoring that it causes."""
        before, entry = self.position, self._rounds[-1]
        if before.phase in ("offer", "tiling") and seat != before.to_move:
            mover, due = quoted(self.names[seat]), quoted(self.names[before.to_move])
            raise self.move_refusal(f"{mover} moves, but it is the turn of {due}")
        try:
            move = before.move(text)
        except IllegalMoveError as error:
            raise self.move_refusal(str(error)) from None
        self.position = before.play(move)
        self._moves += 1
        entry["moves"].append(text)
        entry["scores"] = Step(0, 0, before, move, self.position).round_scores
        return before.scoring(move)

    def resign(self, seat: int) -> None:
        """Leaving changes nothing once the game is over, or for the last player in it."""
        if self.position.phase != "over" and len(self._resignations) < len(self.names) - 1:
            self._resignations.setdefault(seat, self._moves)

    def refusal(self, cause: str) -> RecordError:
        return RecordError.of(f"{self._source}, round {len(self._rounds)}: {cause}")

    def move_refusal(self, cause: str) -> RecordError:
        place = f"round {len(self._rounds)}, move {len(self._rounds[-1]['moves']) + 1}"
        return RecordError.of(f"{self._source}, {place}: {cause}")

    def record(self, id: object) -> dict[str, Any]:
        end = self.position
        is_over = end.phase == "over"
        resignations, forfeit = list(map(Resignation._make, self._resignations.items())), None
        if end.players == 2 and resignations and resignations[0].move == self._moves:
            forfeit = Termination("resignation", resignations.pop().player)
        return {
            "id": id,
            "source": self._source,
            "names": self.names,
            "variant": end.variant,
            "players": end.players,
            "rounds": self._rounds,
            "final_scores": end.scores if is_over else None,
            "winners": Ending(end, self._moves, forfeit, resignations).winners,
            "termination": forfeit and forfeit._asdict(),
            "resignations": [each._asdict() for each in resignations],
        }
