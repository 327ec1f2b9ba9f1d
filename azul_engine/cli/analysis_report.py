"""An analysis, laid out for people."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from azul_engine.cli.show import draw_position
from azul_engine.formats.wording import counted
from azul_engine.game.position import Position
from azul_engine.search.results import Analysis, Statistics

_STOP_REASONS = {
    "time": "time ran out",
    "nodes": "node limit reached",
    "solved": "solved",
    "forced": "the move is forced",
    "stopped": "interrupted",
    "deadline": "cut short by the call's deadline",
    "load": "cut short by the server's load",
}


def print_report(position: Position, analysis: Analysis) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    draw_position(console, position)
    move = analysis.move
    heading = "Best move" if move == analysis.candidates[0].move else "This level's move"
    console.print(Text.assemble(f"\n{heading}: ", (f"{move}, {move.words()}", "bold")))
    for sentence in position.explain(move):
        console.print(f"  {sentence}")
    console.print("", _candidates(analysis), "", _statistics(analysis.statistics), sep="\n")


def _candidates(analysis: Analysis) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column("Move", no_wrap=True)
    table.add_column("Win", justify="right", no_wrap=True)
    table.add_column("Margin", justify="right", no_wrap=True)
    table.add_column("Continuation")
    for candidate in analysis.candidates:
        table.add_row(
            candidate.move.text + (" (proven)" if candidate.proven else ""),
            f"{candidate.win_probability:.1%}",
            f"{candidate.margin:+z.1f}",
            " ".join(candidate.continuation),
        )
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
