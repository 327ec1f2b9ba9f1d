"""Reads the lines of a match's journals, and holds each game to the schedule."""

import math
from typing import Any

from azul_engine.arena.games.conditions import MAX_GAMES, Conditions
from azul_engine.arena.games.referee import TimeUsed
from azul_engine.arena.games.schedule import Game
from azul_engine.arena.storage.journal import UnreadableLine
from azul_engine.formats.errors import DocumentError, InputError, RecordError
from azul_engine.formats.json_text import MIB, parse_json
from azul_engine.formats.wording import listed, quoted
from azul_engine.game.record import GameRecord


def read_game(line: bytes, conditions: Conditions) -> tuple[Game, GameRecord]:
    try:
        record = GameRecord.from_json(line)
    except RecordError as error:
        raise UnreadableLine(str(error)) from None
    game = conditions.schedule.game(_game_number(record.id))
    names = conditions.names(game)
    if (record.names, record.variant) != (names, conditions.variant):
        expected = f"{listed(names)} on the {conditions.variant} wall"
        raise InputError(f"game {game.id} of this match is between {expected}")
    if not (record.winners or record.termination):
        raise InputError(f"game {game.id} has no winners")
    _check_tiles(game, record, conditions)
    return game, record


def read_times(line: bytes, players: int) -> tuple[int, tuple[TimeUsed, ...]]:
    """A game's number, and each seat's time in it."""
    try:
        entry: Any = parse_json(line, MIB, DocumentError)
        times = [TimeUsed(int(n), float(total), float(worst)) for n, total, worst in entry["seats"]]
        if len(times) != players or not all(0 <= v < math.inf for used in times for v in used):
            raise ValueError
        return _game_number(entry["id"]), tuple(times)
    except (KeyError, OverflowError, TypeError, ValueError):
        raise UnreadableLine("it is not the times of a game") from None


def _game_number(game_id: object) -> int:
    text = str(game_id)
    if not (text.isdecimal() and len(text) < 18 and 0 < int(text) <= MAX_GAMES):
        raise InputError(f"the id {quoted(game_id)} is not a game's number")
    return int(text) - 1


def _check_tiles(game: Game, record: GameRecord, conditions: Conditions) -> None:
    foreign = f"game {game.id} is from another match"
    if record.first_position() != conditions.start(game.number):
        raise InputError(f"{foreign}: it starts from another position")
    for step in record.replay():
        before = step.before
        if step.move is None and step.after != before.deal(conditions.seed_of_round(game, before)):
            raise InputError(f"{foreign}: round {step.round} is not seed {conditions.seed}'s deal")
