"""The names of a game's players, and finding one as a person types it."""

from collections.abc import Sequence
from unicodedata import normalize

from azul_engine.formats.wording import MAX_NAME_LENGTH
from azul_engine.game.record import GameRecord
from azul_engine.render.captions import player_names


def names_in(record: GameRecord) -> Sequence[str]:
    return record.names or player_names(record.players)


def distinct_names(given: Sequence[str]) -> list[str]:
    """Printable names, with the seat added where two would look the same."""
    names = player_names(len(given), given, max_length=MAX_NAME_LENGTH)
    return [
        f"{name} ({seat + 1})" if names.count(name) > 1 else name for seat, name in enumerate(names)
    ]


def seats_of(player: str | None, names: Sequence[str]) -> list[int]:
    """With no player, every seat. Case and spacing count only where they tell two seats apart."""
    exact = [seat for seat, name in enumerate(names) if player in (name, None)]
    return exact or [
        seat for seat, name in enumerate(names) if _plain(name) == _plain(player or "")
    ]


def _plain(name: str) -> list[str]:
    return normalize("NFKC", name).casefold().split()
