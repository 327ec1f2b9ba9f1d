"""How the seats of a finished game stand to each other."""

from typing import NamedTuple, Self

from azul_engine.game.position import state_of
from azul_engine.game.record import GameRecord


class Places(NamedTuple):
    """A rank for each seat; the greater finished above. `scores` is None after a forfeit."""

    ranks: tuple[tuple[int, ...], ...]
    scores: tuple[int, ...] | None

    @classmethod
    def of(cls, record: GameRecord) -> Self:
        """By score, and then by complete rows. A forfeit comes last, and the other seats tie."""
        if forfeit := record.termination:
            return cls(tuple((seat != forfeit.player,) for seat in range(record.players)), None)
        scores = record.final_scores
        if scores and len(set(scores)) == len(scores):  # spares a replay
            return cls(tuple((score,) for score in scores), scores)
        boards = state_of(record.last_position()).fields().players
        ranks = tuple((board.score, sum("." not in row for row in board.wall)) for board in boards)
        return cls(ranks, tuple(board.score for board in boards))

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == max(self.ranks))

    def opponents_below(self, seat: int) -> float:
        """A tie counts a half."""
        own = self.ranks[seat]
        return sum(own > rank for rank in self.ranks) + (self.ranks.count(own) - 1) / 2
