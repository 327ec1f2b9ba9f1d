"""Writes a game's record as it is played."""

from collections.abc import Sequence
from dataclasses import replace

from azul_engine.formats.errors import RecordError
from azul_engine.formats.json_text import MAX_RECORD_BYTES, check_limits
from azul_engine.formats.record_reader import Resignation, RoundRecord, Termination, read_record
from azul_engine.formats.wording import MAX_NAME_LENGTH
from azul_engine.game.move import Move
from azul_engine.game.position import Position, state_of
from azul_engine.game.record import GameRecord, reopened
from azul_engine.game.replay import Step


class GameRecorder:
    """Deal and play through this, and `record()` gives the game so far."""

    def __init__(self, start: Position) -> None:
        self._start = self._position = start
        self._rounds = [RoundRecord(None)] if start.phase in ("offer", "tiling") else []
        self._resignations: list[Resignation] = []

    @property
    def position(self) -> Position:
        return self._position

    def deal(self, seed: int | None = None, *, factories: Sequence[str] | None = None) -> Position:
        self._position = self._position.deal(seed, factories=factories)
        self._rounds.append(RoundRecord(state_of(self._position).fields().factories))
        return self._position

    def play(self, move: Move | str) -> Position:
        before = self._position
        move = before.move(move)
        self._position = before.play(move)
        factories, moves, *_ = self._rounds[-1]
        step = Step(before.round, len(moves) + 1, before, move, self._position)
        self._rounds[-1] = RoundRecord(factories, (*moves, move.text), step.round_scores)
        return self._position

    def resign(self, player: int) -> None:
        """The player comes last. The game can go on, with a stand-in in that seat."""
        earlier = self._resignations
        moves = sum(len(entry.moves) for entry in self._rounds)
        self._resignations = [*earlier, Resignation(player, moves)]
        try:
            self.record()
        except RecordError:
            self._resignations = earlier
            raise

    def record(
        self,
        *,
        names: Sequence[str] | None = None,
        id: str | None = None,
        source: str | None = None,
        termination: Termination | None = None,
    ) -> GameRecord:
        """The game so far, or RecordError if these details would make it unreadable."""
        start, end = self._start, self._position
        first_player = state_of(start).fields().first_player
        is_new_game = start == Position.new(start.players, start.variant, first_player)
        played = GameRecord(
            variant=start.variant,
            players=start.players,
            first_player=first_player,
            rounds=tuple(self._rounds),
            final_scores=end.scores if end.phase == "over" else None,
            start=None if is_new_game else start,
            resignations=tuple(self._resignations) or None,
        )
        details = {
            "names": names if names is None or isinstance(names, str) else list(names),
            "id": id,
            "source": source,
            "termination": termination and dict(zip(Termination._fields, termination, strict=True)),
        }
        read = read_record(played.to_dict() | details)
        for seat, name in enumerate(read.names or ()):
            if len(name) > MAX_NAME_LENGTH:
                message = f"has {len(name)} characters; a name may have {MAX_NAME_LENGTH}"
                raise RecordError.of(message, f"names[{seat}]")
        record = replace(
            played, names=read.names, id=read.id, source=read.source, termination=read.termination
        )
        ending = record.ending_at(end)
        if faults := ending.faults(None, None):
            raise RecordError(faults)
        record = reopened(replace(record, winners=ending.winners or None))
        check_limits(record.to_json(), MAX_RECORD_BYTES, RecordError)
        return record
