"""The positions from which deals begin."""

import hashlib
import os
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from azul_engine.evaluation.weights import game_name
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.wording import quoted
from azul_engine.game.documents import read_positions
from azul_engine.game.position import Position

MAX_OPENINGS = 100_000

Openings = str | os.PathLike[str] | Iterable[Position]


def read_openings(source: Openings) -> tuple[Position, ...]:
    """The positions of a file, or those given. All must be of one kind of game."""
    if not isinstance(source, str | os.PathLike):
        return _checked(source, "openings")
    try:
        with Path(source).open("rb") as stream:
            return _checked(read_positions(stream), str(source))
    except OSError as error:
        raise InputError(f"cannot read {source}: {error.strerror}") from None
    except DocumentError as error:
        raise InputError(f"{source}: {error}") from None


def openings_text(openings: Iterable[Position]) -> str:
    return "\n".join(position.to_text() for position in openings)


def openings_sha256(openings: tuple[Position, ...]) -> str | None:
    return hashlib.sha256(openings_text(openings).encode()).hexdigest() if openings else None


def _checked(positions: Iterable[Position], name: str) -> tuple[Position, ...]:
    openings = tuple(islice(positions, MAX_OPENINGS + 1))
    if not 0 < len(openings) <= MAX_OPENINGS:
        raise InputError(f"{name}: must hold from 1 to {MAX_OPENINGS:,} positions")
    first = openings[0]
    for number, position in enumerate(openings, 1):
        if not isinstance(position, Position):
            raise InputError(f"{name}: an opening is a Position, not {quoted(position)}")
        if position.phase == "over":
            raise InputError(f"{name}: in position {number} the game is over")
        if (position.players, position.variant) != (first.players, first.variant):
            its, firsts = (game_name(each.players, each.variant) for each in (position, first))
            raise InputError(f"{name}: position {number} is for {its}, but the first for {firsts}")
    return openings
