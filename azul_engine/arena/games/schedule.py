"""Who sits where in each game of a match, and the seeds of its deals and searches."""

import hashlib
import itertools
from typing import NamedTuple

Table = tuple[int, ...]  # engines by index; one may hold several places


class Game(NamedTuple):
    """One game. `number` counts from 0, and `seats` holds the engine in each seat."""

    number: int
    deal: int
    table: int
    seats: Table

    @property
    def id(self) -> str:
        return str(self.number + 1)


class Schedule:
    """An endless order of games, in which a table plays each of its deals from every seat.

    In a turn, every table plays one opening, on the same deal if they have `shared_deals`. A
    `field` counts as one table, at which the first engine's opponents change from turn to turn.
    """

    def __init__(
        self,
        engines: int,
        players: int,
        gauntlet: bool = False,
        field: bool = False,
        shared_deals: bool = True,
    ) -> None:
        self.players, self._shared_deals = players, shared_deals and not field
        self.tables = _field(engines, players) if field else _tables(engines, players, gauntlet)
        self.tables_a_turn = 1 if field else len(self.tables)
        own_tables = sum(table.count(0) == 1 for table in self.tables)
        self.first_engines_games_a_deal = players * (own_tables if self._shared_deals else 1)
        # Rotation keeps each engine's neighbours, so their order changes from deal to deal.
        self._orders = [
            [(first, *rest) for rest in sorted(set(itertools.permutations(others)))]
            for first, *others in self.tables
        ]

    def turn(self, number: int) -> int:
        return number // (self.players * self.tables_a_turn)

    def game(self, number: int) -> Game:
        sitting, rotation = divmod(number, self.players)
        visit, table = divmod(sitting, len(self.tables))
        order = self._orders[table][visit % len(self._orders[table])]
        seats = tuple(order[(seat - rotation) % self.players] for seat in range(self.players))
        return Game(number, visit if self._shared_deals else sitting, table, seats)


def _tables(engines: int, players: int, gauntlet: bool) -> list[Table]:
    def alone_against(one: int, other: int) -> Table:
        return (one, *[other] * (players - 1))

    if gauntlet or engines == 2:
        return [alone_against(0, other) for other in range(1, engines)]
    if engines >= players:
        return list(itertools.combinations(range(engines), players))
    return [alone_against(*pair) for pair in itertools.permutations(range(engines), 2)]


def _field(engines: int, players: int) -> list[Table]:
    """Every way to share the other seats evenly among the first engine's opponents."""
    opponents = tuple(range(1, engines))
    each, spare = divmod(players - 1, len(opponents))
    return [(0, *opponents * each, *more) for more in itertools.combinations(opponents, spare)]


def deal_seed(match_seed: int, deal: int, round_number: int) -> int:
    """Hashed afresh for each round, so one round's tiles say nothing about the next."""
    return _hash32(f"deal {match_seed} {deal} {round_number}")


def search_seed(game_id: str, factories: str, move_number: int) -> int:
    """Made only of what the engine can already see, so it cannot betray a deal."""
    return _hash32(f"search {game_id} {factories} {move_number}")


def _hash32(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:4])
