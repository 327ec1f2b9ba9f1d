"""An analysis, laid out for people."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from azul_engine.cli.figures import CHANCES, TITLES, shown_figures
from azul_engine.cli.show import draw_position
from azul_engine.formats.wording import counted, percentage
from azul_engine.game.position import Position
from azul_engine.reasons import too_close_to_call
from azul_engine.search.results import Analysis, Candidate, Statistics, solved_assumption

_STOP_REASONS = {
    "time": "time ran out",
    "nodes": "node limit reached",
    "solved": "solved",
    "forced": "the move is forced",
    "stopped": "interrupted",
    "deadline": "cut short by the call's deadline",
    "load": "cut short by the server's load",
}


def print_report(
    position: Position, analysis: Analysis, goal: str, names: Sequence[str] | None
) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    draw_position(console, position, names)
    move, best = analysis.move, analysis.candidates[0]
    heading = "Best move" if move == best.move else "This bot's move"
    console.print(Text.assemble(f"\n{heading}: ", (f"{move}, {move.words()}", "bold")))
    shown = list({each.move: each for each in (*analysis.candidates, *analysis.compared)}.values())
    figures = {"win_probability", "margin", *shown_figures(goal, position.players)}
    console.print("", _table(shown, [name for name in TITLES if name in figures]), sep="\n")
    if any(candidate.solved and not candidate.proven for candidate in shown):
        console.print(f"* Solved: exact {solved_assumption(analysis.statistics.searcher)}.")
    for candidate in analysis.compared:
        console.print(f"\n{_verdict(candidate, best, goal, position.players)}")
    if any(candidate.reasons for candidate in shown):
        console.print("", _reasons(shown), sep="\n")
    console.print("", _statistics(analysis.statistics), sep="\n")


def _table(candidates: Sequence[Candidate], figures: Sequence[str]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    for name in figures:
        table.add_column(TITLES[name], justify="right", no_wrap=True)
    table.add_column("Continuation")
    for candidate in candidates:
        certainty = " (proven)" if candidate.proven else " (solved*)" if candidate.solved else ""
        table.add_row(
            candidate.move.text + certainty,
            *(_cell(candidate, name) for name in figures),
            " ".join(candidate.continuation),
        )
    return table


def _cell(candidate: Candidate, figure: str) -> str:
    value = getattr(candidate, figure)
    if figure not in CHANCES:
        return f"{value:+z.1f}"
    return percentage(value, candidate.proven and value == candidate.win_probability)


def _verdict(candidate: Candidate, best: Candidate, goal: str, players: int) -> str:
    move = f"{candidate.move}, {candidate.move.words()},"
    figures = shown_figures(goal, players)
    chance, points = (getattr(candidate, name) - getattr(best, name) for name in figures)
    if candidate.move == best.move:
        return f"{move} is the best move."
    if not chance and not points:
        return f"{move} is as good as {best.move}."
    if too_close_to_call(candidate, best, goal, players):
        return f"{move} is too close to call against {best.move}."
    what = "in placing" if "placing" in figures else "to win"
    return f"{move} against {best.move}: {chance:+z.0%} {what}, {points:+z.1f} points."


def _reasons(candidates: Sequence[Candidate]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    table.add_column("Why")
    for candidate in candidates:
        table.add_row(candidate.move.text, "\n".join(each.text for each in candidate.reasons))
    return table


def _statistics(statistics: Statistics) -> Text:
    elapsed = statistics.elapsed_ms
    duration = f"{elapsed:.1f} ms" if elapsed < 1000 else f"{elapsed / 1000:.2f} s"
    return Text(
        f"{statistics.searcher}: {statistics.nodes:,} nodes, depth {statistics.depth}, "
        f"{counted(statistics.deals_sampled, 'deal')} sampled\n"
        f"{duration} ({_STOP_REASONS.get(statistics.stop_reason, statistics.stop_reason)}), "
        f"seed {statistics.seed}",
        "dim",
    )
