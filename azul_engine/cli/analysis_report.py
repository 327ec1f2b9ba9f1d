"""An analysis, laid out for people."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from azul_engine.cli.show import draw_position
from azul_engine.formats.wording import counted, percentage
from azul_engine.game.position import Position
from azul_engine.reasons import too_close_to_call
from azul_engine.search.results import Analysis, Candidate, Statistics, proof_assumption

_STOP_REASONS = {
    "time": "time ran out",
    "nodes": "node limit reached",
    "solved": "solved",
    "forced": "the move is forced",
    "stopped": "interrupted",
    "deadline": "cut short by the call's deadline",
    "load": "cut short by the server's load",
}


def print_report(position: Position, analysis: Analysis, names: Sequence[str] | None) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    draw_position(console, position, names)
    move, best = analysis.move, analysis.candidates[0]
    heading = "Best move" if move == best.move else "This level's move"
    console.print(Text.assemble(f"\n{heading}: ", (f"{move}, {move.words()}", "bold")))
    shown = list({each.move: each for each in (*analysis.candidates, *analysis.compared)}.values())
    assumption = proof_assumption(position.players, analysis.statistics.searcher)
    console.print("", _table(shown, "proven*" if assumption else "proven"), sep="\n")
    if assumption and any(candidate.proven for candidate in shown):
        console.print(f"* Proven: {assumption}.")
    for candidate in analysis.compared:
        console.print(f"\n{_verdict(candidate, best)}")
    if any(candidate.reasons for candidate in shown):
        console.print("", _reasons(shown), sep="\n")
    console.print("", _statistics(analysis.statistics), sep="\n")


def _table(candidates: Sequence[Candidate], proof: str) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    table.add_column("Win", justify="right", no_wrap=True)
    table.add_column("Margin", justify="right", no_wrap=True)
    table.add_column("Continuation")
    for candidate in candidates:
        table.add_row(
            candidate.move.text + (f" ({proof})" if candidate.proven else ""),
            percentage(candidate.win_probability, candidate.proven),
            f"{candidate.margin:+z.1f}",
            " ".join(candidate.continuation),
        )
    return table


def _verdict(candidate: Candidate, best: Candidate) -> str:
    move = f"{candidate.move}, {candidate.move.words()},"
    win, points = best.win_probability - candidate.win_probability, best.margin - candidate.margin
    if candidate.move == best.move:
        return f"{move} is the best move."
    if too_close_to_call(candidate, best):
        return f"{move} is too close to call against {best.move}."
    if not win and not points:
        return f"{move} is as good as {best.move}."
    return f"{move} against {best.move}: {-win:+z.0%} to win, {-points:+z.1f} points."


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
