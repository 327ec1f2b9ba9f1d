"""What a review returns. Tuples of values hold one for each player, in seat order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from math import hypot
from statistics import fmean
from typing import Any

from azul_engine.evaluation.goals import Outlook, goal_chance
from azul_engine.formats.record_reader import Resignation
from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.reasons import Reason
from azul_engine.review.grades import GRADES, Grade
from azul_engine.review.rating import RatingEvidence, elo_and_error


@dataclass(frozen=True, slots=True)
class GradedMove:
    """A move of the game beside the best one. Losses are the mover's, and never negative."""

    index: int  # among all the moves of the record
    round: int
    player: int
    played: Move
    best: Move
    loss: float  # points of expected final lead over the opponents' mean
    win_probability_loss: float
    placing_loss: float
    grade: Grade
    continuation: tuple[str, ...]  # after `best`
    win_probabilities: tuple[float, ...]  # after `played`
    position: Position = field(repr=False)  # before the move
    refutation: tuple[str, ...] = ()  # the moves expected after `played`
    reasons: tuple[Reason, ...] = ()  # why `played` is worse than `best`
    proven: bool = False  # both win probabilities are exact, whatever the others do
    solved: bool = False  # both values rest on lines searched to the end of the game
    sure: bool = True  # false where a longer search may well give another grade
    # That each cell of the mover's wall ends filled, row by row, where the moves were played out.
    played_wall_chances: tuple[float, ...] = field(default=(), repr=False)
    best_wall_chances: tuple[float, ...] = field(default=(), repr=False)

    @property
    def is_error(self) -> bool:
        return self.is_mistake or self.grade == "inaccuracy"

    @property
    def is_mistake(self) -> bool:
        return self.grade in ("mistake", "blunder")

    def cost(self, goal: str) -> tuple[float, float]:
        """Sorts moves by what they lost of the goal, and then in points."""
        lost = Outlook(self.win_probability_loss, self.loss, self.placing_loss, self.loss)
        return goal_chance(goal, lost), self.loss

    def to_dict(self) -> dict[str, Any]:
        return {
            "index": self.index,
            "round": self.round,
            "player": self.player,
            "played": self.played.text,
            "best": self.best.text,
            "loss": self.loss,
            "win_probability_loss": self.win_probability_loss,
            "placing_loss": self.placing_loss,
            "grade": self.grade,
            "continuation": list(self.continuation),
            "refutation": list(self.refutation),
            "reasons": [reason.to_dict() for reason in self.reasons],
            "proven": self.proven,
            "solved": self.solved,
            "sure": self.sure,
            "played_wall_chances": list(self.played_wall_chances),
            "best_wall_chances": list(self.best_wall_chances),
            "win_probabilities": list(self.win_probabilities),
        }


@dataclass(frozen=True, slots=True)
class DealLuck:
    """What a deal was worth beyond the average of the deals that could have come."""

    round: int
    next_move: int  # the index of the round's first move
    luck: tuple[float, ...]  # points
    win_probability_luck: tuple[float, ...]
    win_probabilities: tuple[float, ...]  # after the deal
    luck_error: tuple[float, ...] = ()  # half a 95% interval

    def to_dict(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "next_move": self.next_move,
            "luck": list(self.luck),
            "luck_error": list(self.luck_error),
            "win_probability_luck": list(self.win_probability_luck),
            "win_probabilities": list(self.win_probabilities),
        }


@dataclass(frozen=True, slots=True)
class PlayerSummary:
    """One player's skill and luck. `moves` and the means leave out forced moves."""

    name: str
    moves: int
    mean_loss: float
    mean_win_probability_loss: float
    mean_placing_loss: float
    luck: float
    win_probability_luck: float
    grades: dict[str, int]
    luck_error: float = 0.0  # half a 95% interval
    elo: int | None = None  # the rating that plays like this
    elo_error: int | None = None
    rating_evidence: RatingEvidence | None = None  # to pool with that of other reviews

    @classmethod
    def of(
        cls,
        player: int,
        name: str,
        moves: Sequence[GradedMove],
        deals: Sequence[DealLuck],
        evidence: RatingEvidence | None,
    ) -> "PlayerSummary":
        own = [move for move in moves if move.player == player]
        chosen = [move for move in own if move.grade != "forced"]
        counts = Counter(move.grade for move in own)
        elo, elo_error = elo_and_error(evidence)
        return cls(
            name=name,
            moves=len(chosen),
            mean_loss=fmean([move.loss for move in chosen] or [0]),
            mean_win_probability_loss=fmean([move.win_probability_loss for move in chosen] or [0]),
            mean_placing_loss=fmean([move.placing_loss for move in chosen] or [0]),
            luck=sum((deal.luck[player] for deal in deals), 0.0),
            win_probability_luck=sum((deal.win_probability_luck[player] for deal in deals), 0.0),
            grades={grade: counts[grade] for grade in GRADES},
            luck_error=hypot(*(deal.luck_error[player] for deal in deals)),
            elo=elo,
            elo_error=elo_error,
            rating_evidence=evidence,
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Balance:
    """How one of two players came to their result, in win probability. The rest add up to it."""

    start: float
    luck: float
    errors: float  # all that their own moves lost, so never positive
    opponent_errors: float
    unexplained: float  # what the measured terms leave over
    result: float  # in an unfinished game, the chance where it stops


@dataclass(frozen=True, slots=True)
class Summary:
    """What is known once every move is graded."""

    players: tuple[PlayerSummary, ...]
    deals: tuple[DealLuck, ...]
    seed: int
    balance: tuple[Balance, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "players": [player.to_dict() for player in self.players],
            "deals": [deal.to_dict() for deal in self.deals],
            "seed": self.seed,
            "balance": [asdict(each) for each in self.balance],
        }


@dataclass(frozen=True, slots=True, repr=False)
class GradedGame:
    """All that a review found, from which its reports are made."""

    moves: tuple[GradedMove, ...]
    players: tuple[PlayerSummary, ...]
    deals: tuple[DealLuck, ...]
    seed: int
    final_position: Position
    winners: tuple[int, ...]  # empty for an unfinished game; a forfeit has them
    resignations: tuple[Resignation, ...] = ()  # later moves from these seats are not in `moves`
    goal: str = "win"

    def __repr__(self) -> str:
        losses = ", ".join(f"{player.name!r}: {player.mean_loss:.2f}" for player in self.players)
        return f"<Review of {len(self.moves)} moves, mean loss {{{losses}}}>"

    @property
    def has_rating(self) -> bool:
        return any(player.elo for player in self.players)

    def turning_points(self, count: int = 5) -> list[GradedMove]:
        """The inaccuracies and worse that cost the most, in the order of play."""
        errors = [move for move in self.moves if move.is_error]
        errors.sort(key=lambda move: move.cost(self.goal), reverse=True)
        return sorted(errors[:count], key=lambda move: move.index)

    def balance(self) -> tuple[Balance, ...]:
        """By seat. There is none unless two players made every move."""
        if len(self.players) != 2 or self.resignations or not (self.moves or self.deals):
            return ()
        return self._balance(0), self._balance(1)

    def _balance(self, seat: int) -> Balance:
        def change(move: GradedMove) -> float:
            return move.win_probability_loss * (-1 if move.player == seat else 1)

        moves, deals = self.moves, self.deals
        if deals and deals[0].next_move == 0:
            start = deals[0].win_probabilities[seat] - deals[0].win_probability_luck[seat]
        else:
            start = moves[0].win_probabilities[seat] - change(moves[0])
        latest = deals[-1] if deals and deals[-1].next_move == len(moves) else moves[-1]
        terms = (
            start,
            self.players[seat].win_probability_luck,
            sum((change(move) for move in self.moves if move.player == seat), 0.0),
            sum((change(move) for move in self.moves if move.player != seat), 0.0),
        )
        result = latest.win_probabilities[seat]
        return Balance(*terms, result - sum(terms), result)

    def summary(self) -> Summary:
        return Summary(self.players, self.deals, self.seed, self.balance())

    def number_in_round(self, move: GradedMove) -> int:
        """From 1, as `--at` and a record's faults count."""
        first = next((deal.next_move for deal in self.deals if deal.round == move.round), 0)
        return move.index - first + 1

    def to_dict(self) -> dict[str, Any]:
        return {
            "moves": [move.to_dict() for move in self.moves],
            **self.summary().to_dict(),
            "goal": self.goal,
            "scores": list(self.final_position.scores),
            "winners": list(self.winners),
            "resignations": [each._asdict() for each in self.resignations],
        }
