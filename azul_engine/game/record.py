"""The record of a game: its deals, its moves and its result."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, BinaryIO

from azul_engine.formats.decoding import decode_text
from azul_engine.formats.errors import RecordError
from azul_engine.formats.json_lines import choose_entry, split_entries
from azul_engine.formats.json_text import MAX_RECORD_BYTES, check_size
from azul_engine.formats.record_reader import Resignation, RoundRecord, Termination, read_record
from azul_engine.game.ending import Ending
from azul_engine.game.importers.recognition import as_our_record, parse_document
from azul_engine.game.position import Position, position_of
from azul_engine.game.replay import Step, position_at, replay_rounds
from azul_engine.rules.fields import Variant
from azul_engine.rules.game_state import GameState


@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class GameRecord:
    """A game, finished or not. What the record leaves out is None.

    Reading one replays it, so a record that was read is a legal game. `GameRecorder` writes one.
    """

    variant: Variant = "standard"
    players: int = 2
    first_player: int = 0
    rounds: tuple[RoundRecord, ...] = ()
    final_scores: tuple[int, ...] | None = None
    winners: tuple[int, ...] | None = None
    names: tuple[str, ...] | None = None
    id: str | None = None
    source: str | None = None
    start: Position | None = None
    termination: Termination | None = None
    resignations: tuple[Resignation, ...] | None = None

    @classmethod
    def from_dict(cls, document: object, *, strict: bool = False) -> "GameRecord":
        """Read and replay a record, or raise RecordError with the round and move at fault.

        Board Game Arena's logs and Faïence's records are recognised too. With `strict`, only our
        schema's own types and spellings are taken.
        """
        values = read_record(
            document if strict else as_our_record(document), strict=strict
        )._asdict()
        if values["start"]:
            fields, warnings = values["start"]
            values["start"] = position_of(GameState.from_fields(fields), warnings)
        record = cls(**values)
        record.replay()
        return reopened(record)

    @classmethod
    def from_json(cls, text: str | bytes) -> "GameRecord":
        check_size(len(text), MAX_RECORD_BYTES, RecordError)
        decoded = text if isinstance(text, str) else decode_text(bytes(text))
        return cls.from_dict(parse_document(decoded, RecordError))

    @classmethod
    def from_file(
        cls, file: str | os.PathLike[str] | BinaryIO, game: int | None = None
    ) -> "GameRecord":
        """Read a path or a binary stream. `game`, from 1, chooses among a `.jsonl` file's games."""
        if not isinstance(file, str | os.PathLike):
            text, line = choose_entry(split_entries(file), game)
            return cls.from_dict(parse_document(text, RecordError, line))
        with Path(file).open("rb") as stream:
            return cls.from_file(stream, game)

    def to_dict(self) -> dict[str, Any]:
        return _present(
            version=1,
            id=self.id,
            source=self.source,
            names=self.names,
            variant=self.variant,
            players=self.players,
            first_player=self.first_player,
            start=self.start and self.start.to_dict(),
            rounds=[_present(**entry._asdict()) for entry in self.rounds],
            final_scores=self.final_scores,
            winners=self.winners,
            termination=self.termination and self.termination._asdict(),
            resignations=self.resignations and [each._asdict() for each in self.resignations],
        )

    def to_json(self) -> str:
        """One line, as in a `.jsonl` file."""
        return json.dumps(self.to_dict(), separators=(",", ":"))

    def first_position(self) -> Position:
        return self.start or Position.new(self.players, self.variant, self.first_player)

    def last_position(self) -> Position:
        steps = self.replay()
        return steps[-1].after if steps else self.first_position()

    def position_at(self, round: int, move: int = 1) -> Position:
        """The position before a round's move, both counted from 1 as in a review."""
        return position_at(self.first_position(), self.replay(), round, move)

    def replay(self) -> list[Step]:
        """Every deal and move in order. Recorded results are checked on the way."""
        start = self.first_position()
        steps = replay_rounds(start, self.rounds)
        ending = self.ending_at(steps[-1].after if steps else start)
        if faults := ending.faults(self.final_scores, self.winners):
            raise RecordError(faults)
        return steps

    def result(self) -> tuple[int, ...]:
        """The winners, whether or not the record states them; empty if it is unfinished."""
        return self.ending_at(self.last_position()).winners

    def ending_at(self, last_position: Position) -> Ending:
        return Ending(last_position, _moves_in(self), self.termination, self.resignations or ())

    def has_resigned(self, player: int, moves: int) -> bool:
        """Whether the player had left once this many moves were played."""
        return any(seat == player and move <= moves for seat, move in self.resignations or ())

    def __repr__(self) -> str:
        return (
            f"<GameRecord {self.variant} players={self.players} rounds={len(self.rounds)} "
            f"final_scores={self.final_scores}>"
        )


def reopened(record: GameRecord) -> GameRecord:
    """A resignation that is written as a forfeit does not end the game of two or more others."""
    forfeit, earlier = record.termination, record.resignations or ()
    if not forfeit or forfeit.cause.lower() != "resignation" or record.players - len(earlier) <= 2:
        return record
    everyone = (*earlier, Resignation(forfeit.player, _moves_in(record)))
    return replace(record, final_scores=None, winners=None, termination=None, resignations=everyone)


def _moves_in(record: GameRecord) -> int:
    return sum(len(entry.moves) for entry in record.rounds)


def _present(**values: object) -> dict[str, Any]:
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in values.items()
        if value is not None
    }
