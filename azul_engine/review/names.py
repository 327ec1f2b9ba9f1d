"""The names of a game's players, and finding one as a person types it."""

from collections.abc import Sequence
from unicodedata import normalize

from azul_engine.game.record import GameRecord
from azul_engine.render.captions import player_names


def names_in(record: GameRecord) -> Sequence[str]:
    return record.names or player_names(record.players)


def seats_of(player: str | None, names: Sequence[str]) -> list[int]:
    """With no player, every seat. Case and spacing count only where they tell two seats apart."""
    exact = [seat for seat, name in enumerate(names) if player in (name, None)]
    return exact or [
        seat for seat, name in enumerate(names) if _plain(name) == _plain(player or "")
    ]


def _plain(name: str) -> list[str]:
    return normalize("NFKC", name).casefold().split()
