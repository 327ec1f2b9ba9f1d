"""From a match's counts to its result."""

from collections import Counter
from collections.abc import Sequence

from azul_engine import __version__
from azul_engine.arena.results.figures import EngineResult, SeatResult, Status
from azul_engine.arena.results.first_engine import WHOLE_WIN
from azul_engine.arena.results.result import MatchResult
from azul_engine.arena.results.tally import Tally
from azul_engine.arena.statistics import estimate
from azul_engine.arena.statistics.elo import PAIR_SCORES
from azul_engine.arena.statistics.ratings import Rating, TableResult, fit_ratings

_NO_MORE_GAMES = (
    "the match stopped short, since further games would be repeats: from each opening, a game "
    "ended before any new tiles were dealt. Give more openings, or earlier ones"
)


def summarise(
    tally: Tally,
    unfinished: Status = "running",
    failure: str | None = None,
    warnings: Sequence[str] = (),
    release: str = __version__,
) -> MatchResult:
    """`unfinished` is the status to give if games are still to be played."""
    failure = failure or tally.failure
    conditions, first = tally.conditions, tally.first
    engines = range(len(conditions.engines))
    tables = [
        TableResult(seats, [table.won[e] / WHOLE_WIN / seats.count(e) for e in seats])
        for seats, table in zip(conditions.schedule.tables, tally.tables, strict=True)
        if table.games
    ]
    ratings = fit_ratings(len(engines), tables) if len(tables) == len(tally.tables) else None
    pairs = tuple(first.pairs[score] for score in PAIR_SCORES)
    placing = estimate(first.placings)
    if tally.is_exhausted and tally.games < tally.planned_games and not tally.verdict:
        warnings = [*warnings, _NO_MORE_GAMES]
    return MatchResult(
        conditions=conditions,
        status="failed" if failure else "finished" if tally.finished else unfinished,
        total_games=tally.games,
        planned_games=tally.planned_games,
        estimate=estimate(
            first.outcomes, conditions.players, conditions.schedule.first_engines_games_a_deal
        ),
        placing=placing.score,
        placing_interval=placing.score_interval,
        pentanomial=pairs if conditions.players == 2 else None,
        mean_margin=_ratio(first.total_margin, first.played_out),
        mean_lead=_ratio(first.total_lead, first.played_out),
        by_seat=tuple(_seat_result(shares) for shares in first.shares_by_seat),
        engines=tuple(_engine_result(tally, e, ratings[e] if ratings else None) for e in engines),
        cross_table=_cross_table(len(engines), tables),
        llr=tally.llr,
        verdict=tally.verdict,
        release=release,
        failure=failure,
        warnings=tuple(warnings),
    )


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def _seat_result(shares: Counter[int]) -> SeatResult:
    wins, losses, games = shares[WHOLE_WIN], shares[0], shares.total()
    won = sum(share * count for share, count in shares.items())
    return SeatResult(wins, games - wins - losses, losses, _ratio(won, WHOLE_WIN * games))


def _engine_result(tally: Tally, engine: int, rating: Rating | None) -> EngineResult:
    spec, used = tally.conditions.engines[engine], tally.times[engine]
    tables = zip(tally.conditions.schedule.tables, tally.tables, strict=True)
    seats = sum(seats.count(engine) * table.games for seats, table in tables)
    return EngineResult(
        name=spec.name,
        spec=str(spec),
        seats=seats,
        score=_ratio(sum(table.won[engine] for table in tally.tables), WHOLE_WIN * seats),
        rating=rating.elo if rating else None,
        rating_error=rating.error if rating else None,
        moves=used.moves,
        mean_time_ms=_ratio(used.total_ms, used.moves),
        worst_time_ms=used.worst_ms if used.moves else None,
        faults=dict(sorted(tally.faults[engine].items())),
        fault_examples=dict(tally.fault_examples[engine]),
    )


def _cross_table(size: int, tables: Sequence[TableResult]) -> tuple[tuple[float | None, ...], ...]:
    won = [[0.0] * size for _ in range(size)]
    for engines, wins in tables:
        for engine, wins_per_seat in dict(zip(engines, wins, strict=True)).items():
            for other in set(engines) - {engine}:
                won[engine][other] += wins_per_seat
    return tuple(
        tuple(_ratio(won[i][j], won[i][j] + won[j][i]) for j in range(size)) for i in range(size)
    )
