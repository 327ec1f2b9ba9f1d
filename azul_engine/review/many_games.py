"""What the reviews of many games say about a player."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from math import hypot
from statistics import fmean
from typing import Any, Literal

from azul_engine.review.grades import GRADES, Grade
from azul_engine.review.names import seats_of
from azul_engine.review.rating import RatingEvidence, elo_and_error, pooled
from azul_engine.review.results import GradedGame, GradedMove

MAX_WORST_MISTAKES = 10
# An error's kind is that of its first reason. Any other code is about the long term.
KINDS = {
    "floor": ("floor",),
    "scoring": ("wall_points", "misses_bonus"),
    "defence": ("allows_line", "allows_bonus", "opponent_wall_points", "opponent_floor"),
    "ending": ("ends_game", "prolongs_game"),
    "risk": ("riskier",),
    "columns": ("column_chance",),
    "colors": ("color_chance",),
    "rows": ("row_chance",),
    "blocked_line": ("blocked_line",),
    "later_floor": ("later_floor",),
    "later_scoring": ("later_wall_points",),
    "later_defence": (
        "opponent_later_wall_points",
        "opponent_later_floor",
        "opponent_row_chance",
        "opponent_column_chance",
        "opponent_color_chance",
    ),
}
# In a last round these come first, and say what an error cost, not what it was.
_RESULT_CODES = ("wins_game", "shares_win", "loses_game")

Result = Literal["win", "shared", "loss", "unfinished"]


@dataclass(frozen=True, slots=True)
class RoundLoss:
    round: int
    moves: int
    mean_loss: float
    mean_win_probability_loss: float


@dataclass(frozen=True, slots=True)
class KindLoss:
    """The inaccuracies and worse of one kind, and what they lost in all."""

    kind: str
    count: int
    loss: float
    win_probability_loss: float


@dataclass(frozen=True, slots=True)
class GameResult:
    game: int  # an index into the reviews
    player: int
    result: Result
    margin: int
    luck: float
    luck_error: float
    mean_loss: float
    elo: int | None
    elo_error: int | None


@dataclass(frozen=True, slots=True)
class Mistake:
    game: int
    at: str  # as `--at` takes it
    position: str  # as text, before the move
    played: str
    best: str
    loss: float
    win_probability_loss: float
    grade: Grade
    kind: str


@dataclass(frozen=True, slots=True)
class GamesSummary:
    """`moves` and the mean losses leave out forced moves. `luck` is a sum, in points."""

    player: str | None
    games: int
    moves: int
    mean_loss: float
    mean_win_probability_loss: float
    grades: dict[str, int]
    luck: float
    luck_error: float
    elo: int | None  # from the games that have a rating
    elo_error: int | None
    rating_evidence: RatingEvidence | None
    by_round: list[RoundLoss]
    by_kind: list[KindLoss]
    results: list[GameResult]
    worst_mistakes: list[Mistake]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def summarise_games(reviews: Sequence[GradedGame], player: str | None = None) -> GamesSummary:
    """Sum up the play of the seats with this name, or of every seat."""
    results = [
        _result(game, review, seat)
        for game, review in enumerate(reviews)
        for seat in seats_of(player, [each.name for each in review.players])
    ]
    own = [
        (result.game, move)
        for result in results
        for move in reviews[result.game].moves
        if move.player == result.player
    ]
    grades = Counter(move.grade for _, move in own)
    chosen = [move for _, move in own if move.grade != "forced"]
    errors = [(game, move) for game, move in own if move.is_error]
    errors.sort(key=lambda error: error[1].cost(reviews[error[0]].goal), reverse=True)
    drills = [(game, move) for game, move in errors if move.sure][:MAX_WORST_MISTAKES]
    seats = [reviews[result.game].players[result.player] for result in results]
    evidence = pooled(seat.rating_evidence for seat in seats)
    elo, elo_error = elo_and_error(evidence)
    return GamesSummary(
        player,
        len({result.game for result in results}),
        *_mean_losses(chosen),
        grades={grade: grades[grade] for grade in GRADES},
        luck=sum((result.luck for result in results), 0.0),
        luck_error=hypot(*(result.luck_error for result in results)),
        elo=elo,
        elo_error=elo_error,
        rating_evidence=evidence,
        by_round=[
            RoundLoss(number, *_mean_losses([move for move in chosen if move.round == number]))
            for number in sorted({move.round for move in chosen})
        ],
        by_kind=_by_kind([move for _, move in errors]),
        results=results,
        worst_mistakes=[_mistake(game, reviews[game], move) for game, move in drills],
    )


def kind_of(error: GradedMove) -> str:
    if error.played.column is not None:
        return "placement"
    code = next(
        (each.code for each in error.reasons if each.code not in _RESULT_CODES), "ends_game"
    )
    return next((kind for kind, codes in KINDS.items() if code in codes), "long_term")


def _mean_losses(moves: Sequence[GradedMove]) -> tuple[int, float, float]:
    points = fmean([move.loss for move in moves] or [0])
    return len(moves), points, fmean([move.win_probability_loss for move in moves] or [0])


def _by_kind(errors: Sequence[GradedMove]) -> list[KindLoss]:
    groups: dict[str, list[GradedMove]] = {}
    for move in errors:
        groups.setdefault(kind_of(move), []).append(move)
    kinds = []
    for kind, moves in groups.items():
        wins = sum(move.win_probability_loss for move in moves)
        kinds.append(KindLoss(kind, len(moves), sum(move.loss for move in moves), wins))
    return sorted(kinds, key=lambda each: -each.loss)


def _result(game: int, review: GradedGame, seat: int) -> GameResult:
    leavers = [each.player for each in review.resignations]
    result: Result = "loss" if review.winners or seat in leavers else "unfinished"
    if seat in review.winners:
        result = "win" if len(review.winners) == 1 else "shared"
    scores, own = review.final_position.scores, review.players[seat]
    others = [other for other in range(len(scores)) if other != seat]
    rivals = [other for other in others if other not in leavers] or others
    margin = scores[seat] - max(scores[rival] for rival in rivals)
    return GameResult(
        game, seat, result, margin, own.luck, own.luck_error, own.mean_loss, own.elo, own.elo_error
    )


def _mistake(game: int, review: GradedGame, move: GradedMove) -> Mistake:
    return Mistake(
        game=game,
        at=f"{move.round}.{review.number_in_round(move)}",
        position=move.position.to_text(),
        played=move.played.text,
        best=move.best.text,
        loss=move.loss,
        win_probability_loss=move.win_probability_loss,
        grade=move.grade,
        kind=kind_of(move),
    )
