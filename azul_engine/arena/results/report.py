"""A match's result in words, with the conditions it was got under."""

from collections.abc import Iterator, Sequence

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.results.figures import EngineResult, MatchFigures
from azul_engine.arena.spec_options import BASELINES, duration_text
from azul_engine.arena.statistics import Estimate
from azul_engine.formats.wording import counted, listed

_OVERRUN = 1.2  # a mean time this many times the budget, and over it by a millisecond, is unfair


def title(conditions: Conditions) -> str:
    first, *others = (spec.shown_name for spec in conditions.engines)
    return f"{first} against {listed(others)}"


def game_text(conditions: Conditions) -> str:
    alone = (len(conditions.engines) == 2 or conditions.field) and conditions.players > 2
    seating = ", one seat against the rest" if alone else ""
    starts = f", from {counted(len(conditions.openings), 'opening')}" if conditions.openings else ""
    return f"{conditions.players} players{seating}, {conditions.variant} wall{starts}"


def elo_text(estimate: Estimate) -> str:
    """A sweep has no finite estimate, but it has a bound."""
    low, high = estimate.elo_interval
    if estimate.elo is not None and estimate.elo_error is not None:
        return f"{estimate.elo:+z.1f} ± {estimate.elo_error:.1f}"
    if low is not None:
        return f"above {low:+z.1f}"
    return "unknown" if high is None else f"below {high:+z.1f}"


def report_text(result: MatchFigures) -> str:
    sections = [
        [title(result.conditions), *labelled(_conditions(result))],
        labelled([*_first_engine(result), *_sequential_test(result)]),
        _standings(result),
        _cross_table(result) if len(result.engines) > 2 else [],
        list(_notes(result)),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def labelled(rows: Sequence[tuple[str, str]]) -> list[str]:
    return [f"  {label:<16}{text}" for label, text in rows]


def _conditions(result: MatchFigures) -> list[tuple[str, str]]:
    conditions = result.conditions
    played = counted(result.total_games, "game")
    if result.status != "finished":
        played += f" of {result.planned_games} ({result.status})"
    if conditions.field:
        played += " against a field"
    elif len(conditions.engines) > 2:
        played += " in a gauntlet" if conditions.gauntlet else " in a round robin"
    return [
        *((f"Engine {i}", engine.spec) for i, engine in enumerate(result.engines, 1)),
        ("Game", game_text(conditions)),
        ("Played", f"{played}, each deal from every seat"),
        ("Set-up", f"seed {conditions.seed}, {_margins(conditions)}, azul-engine {result.release}"),
    ]


def _margins(conditions: Conditions) -> str:
    margins = []
    if not all(spec.search.clock or spec.kind in BASELINES for spec in conditions.engines):
        margins.append(f"time margin {duration_text(conditions.time_margin_ms)}")
    if conditions.has_clock:
        margins.append(f"clock margin {duration_text(conditions.clock_margin_ms)}")
    return ", ".join(margins) or "no limits"


def _first_engine(result: MatchFigures) -> Iterator[tuple[str, str]]:
    found, players = result.estimate, result.conditions.players
    if found.score is None or result.placing is None:
        return
    yield "Results for", f"{result.conditions.engines[0].shown_name}, with 95% intervals over deals"
    shared = "drawn" if players == 2 else "shared"
    counts = f"{result.wins} won, {result.draws} {shared}, {result.losses} lost"
    yield "Games", f"{result.games}: {counts}"
    if result.pentanomial:
        yield "Pairs", f"{', '.join(map(str, result.pentanomial))} with 0, 0.5, 1, 1.5, 2 points"
    score = "{:.1%} ({:.1%} to {:.1%})".format(found.score, *found.score_interval)
    if players == 2:
        yield "Score", score
    else:
        yield "Share of wins", f"{score}; an equal engine gets {1 / players:.1%}"
        placing = "{:.1%} ({:.1%} to {:.1%})".format(result.placing, *result.placing_interval)
        yield "Placing", f"{placing} of opponents finished below it"
    low, high = found.elo_interval
    span = f"{low:+z.1f} to {high:+z.1f}" if found.elo_error else "a sweep sets only this bound"
    yield "Elo", f"{elo_text(found)} ({span})"
    if found.normalized_elo is None:
        yield "Normalised Elo", "undefined: no two deals differ in score"
    else:
        yield "Normalised Elo", f"{found.normalized_elo:+z.1f} ± {found.normalized_elo_error:.1f}"
    yield "Superiority", f"{_likelihood(found.superiority)} likely"
    if result.mean_margin is not None:
        over = f" over the best opponent, {result.mean_lead:+z.1f} over their mean"
        yield "Mean margin", f"{result.mean_margin:+z.1f} points{over if players > 2 else ''}"
    seats = (f"{_cell(seat.score, '.1%')} in seat {i}" for i, seat in enumerate(result.by_seat, 1))
    yield "By seat", ", ".join(seats)


def _likelihood(value: float) -> str:
    return "over 99.9%" if value > 0.999 else "under 0.1%" if value < 0.001 else f"{value:.1%}"


def _sequential_test(result: MatchFigures) -> Iterator[tuple[str, str]]:
    if not (sprt := result.conditions.sprt):
        return
    model = sprt.model.replace("ized", "ised")
    hypotheses = f"H0 {sprt.elo0:g}, H1 {sprt.elo1:g} in {model} Elo"
    yield "Sequential test", f"{hypotheses}; alpha {sprt.alpha:g}, beta {sprt.beta:g}"
    verdicts = {
        "H0": f"H0 accepted: the gain is below {sprt.elo1:g}",
        "H1": f"H1 accepted: the gain is above {sprt.elo0:g}",
        None: "none: the match failed" if result.failure else "none yet: more games are needed",
    }
    lower, upper = sprt.bounds
    yield "LLR", f"{result.llr:z.2f}, with bounds {lower:.2f} and {upper:.2f}"
    yield "Verdict", verdicts[result.verdict]


def _standings(result: MatchFigures) -> list[str]:
    rated = len(result.engines) > 2
    rows = [["Engine", "Score", *["Rating"] * rated, "Mean ms", "Worst ms", "Forfeits"]]
    for number, engine in _ranked(result) if rated else enumerate(result.engines, 1):
        rating = "-"
        if engine.rating is not None:
            rating = f"{engine.rating:+z.0f} ± {engine.rating_error:.0f}"
        rows.append(
            [
                _numbered(result, number),
                _cell(engine.score, ".1%"),
                *[rating] * rated,
                _cell(engine.mean_time_ms, ".2f"),
                _cell(engine.worst_time_ms, ".2f"),
                str(sum(engine.faults.values())),
            ]
        )
    return columns(rows)


def _cross_table(result: MatchFigures) -> list[str]:
    ranked = _ranked(result)
    rows = [["Score against", *(str(number) for number, _ in ranked)]]
    for number, _ in ranked:
        scores = result.cross_table[number - 1]
        cells = (_cell(scores[other - 1], ".1%") for other, _ in ranked)
        rows.append([_numbered(result, number), *cells])
    return columns(rows)


def _numbered(result: MatchFigures, number: int) -> str:
    return f"{number} {result.conditions.engines[number - 1].shown_name}"


def _ranked(result: MatchFigures) -> list[tuple[int, EngineResult]]:
    return sorted(enumerate(result.engines, 1), key=lambda entry: -(entry[1].rating or 0))


def _notes(result: MatchFigures) -> Iterator[str]:
    for spec, engine in zip(result.conditions.engines, result.engines, strict=True):
        name = spec.shown_name
        for cause, count in engine.faults.items():
            yield f"{name} forfeited {counted(count, 'game')} by {cause.replace('_', ' ')}"
            yield from (f"  {line}" for line in engine.fault_examples.get(cause, "").splitlines())
        mean, budget = engine.mean_time_ms, spec.search.time_ms
        if mean and budget and mean > max(budget * _OVERRUN, budget + 1):
            yield f"{name} averaged {mean:.1f}ms on a budget of {duration_text(budget)}"
    yield from (f"Warning: {warning}" for warning in result.warnings)


def _cell(value: float | None, style: str) -> str:
    return "-" if value is None else format(value, style)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [
        "  ".join(["", name.ljust(first), *map(str.rjust, cells, widths)]) for name, *cells in rows
    ]
