"""A rollout, laid out for people."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from azul_engine.cli.show import draw_position
from azul_engine.formats.wording import counted, listed
from azul_engine.game.position import Position
from azul_engine.rollouts.results import Rollout, RolloutCandidate
from azul_engine.search.core.findings import win_first

_STOP_REASONS = {"games": "all played", "sure": "the order is sure", "stopped": "interrupted"}
_NOTE = "± is half a 95% interval: it covers the deals, not the engine's mistakes."


def describe_progress(rollout: Rollout, games: int) -> str:
    values = (
        f"{each.move} {_chance(each.win_probability, each.win_probability_error)}"
        for each in rollout.candidates[:3]
    )
    return f"Game {rollout.games} of {games}: {', '.join(values)}"


def print_report(position: Position, rollout: Rollout, names: Sequence[str] | None) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    draw_position(console, position, names)
    best, *others = rollout.candidates
    heading = "Best move" if others else "Move"
    console.print(Text.assemble(f"\n{heading}: ", (f"{best.move}, {best.move.words()}", "bold")))
    if close := [each.move for each in others if not _is_clearly_worse(each)]:
        console.print(f"  It is too close to call against {listed(close)}.")
    console.print("", _table(rollout.candidates), "", sep="\n")
    for candidate in rollout.candidates:
        console.print(f"Round played as {' '.join((candidate.move.text, *candidate.continuation))}")
    statistics = (
        f"{counted(rollout.games, 'game')} for each move ({_STOP_REASONS[rollout.stop_reason]}), "
        f"{rollout.nodes:,} nodes a move, seed {rollout.seed}"
    )
    console.print(Text(f"\n{statistics}\n{_NOTE}", "dim"))


def _is_clearly_worse(candidate: RolloutCandidate) -> bool:
    win, margin = candidate.win_probability_difference_error, candidate.margin_difference_error
    if win is None or margin is None:
        return False
    gap = win_first(candidate.win_probability_difference, candidate.margin_difference)
    return -gap > win_first(win, margin)


def _table(candidates: Sequence[RolloutCandidate]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    for title in ("Win", "Margin", "Win against best", "Margin against best"):
        table.add_column(title, justify="right", no_wrap=True)
    for each in candidates:
        cells = [
            each.move.text,
            _chance(each.win_probability, each.win_probability_error),
            _points(each.margin, each.margin_error),
            _chance(each.win_probability_difference, each.win_probability_difference_error, "+"),
            _points(each.margin_difference, each.margin_difference_error),
        ]
        table.add_row(*cells[: 3 if each is candidates[0] else None])
    return table


def _chance(value: float, error: float | None, sign: str = "") -> str:
    """Tenths of a percent only once the error is small enough for them to mean something."""
    if error is None:
        return f"{value:{sign}z.0%}"
    digits = int(0 < error < 0.01)
    return f"{value:{sign}z.{digits}%} ± {100 * error:.{digits}f}"


def _points(value: float, error: float | None) -> str:
    return f"{value:+z.1f}" + ("" if error is None else f" ± {error:.1f}")
