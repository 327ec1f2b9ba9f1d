"""A review in the terminal: its progress, its summary and its turning points."""

import sys
from concurrent.futures import ThreadPoolExecutor

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from azul_engine.render.captions import player_names
from azul_engine.review import GradedMove, Review, wording
from azul_engine.review.reviewer import Reviewer
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine

_GRADE_STYLES = {"inaccuracy": "yellow", "mistake": "dark_orange", "blunder": "bold red"}


def run_with_progress(reviewer: Reviewer, engine: Engine) -> Review:
    """A terminal gets a bar, and a log a line for each round."""
    console, control = Console(stderr=True), SearchControl()
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    task = bar.add_task("Reviewing", total=reviewer.total_moves)
    announced = 0
    # Python handles Ctrl-C on the main thread alone, so searches get a thread of their own.
    with bar, ThreadPoolExecutor(1) as pool:
        try:
            results = reviewer.stream(engine, control)
            while isinstance(move := pool.submit(next, results).result(), GradedMove):
                bar.advance(task)
                if not console.is_terminal and move.round > announced:
                    announced = move.round
                    print(f"Reviewing round {announced}", file=sys.stderr, flush=True)
        finally:
            control.stop()
    return reviewer.result()


def print_report(review: Review) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(Text(wording.result_sentence(review), "bold"), "", sep="\n")
    _print_table(console, wording.summary_rows(review))
    console.print("", Text(wording.summary_note(review.has_rating), "dim"), "", sep="\n")
    if balance := wording.balance_rows(review):
        _print_table(console, balance)
        console.print()
    turning_points = review.turning_points()
    console.print(Text("Turning points" if turning_points else "No turning points.", "bold"))
    for move in turning_points:
        grade = (wording.grade_words(move), _GRADE_STYLES[move.grade])
        console.print(Text.assemble(f"\n{wording.move_heading(review, move)}: ", grade))
        for sentence in wording.verdict_sentences(move, review.goal):
            console.print(f"  {sentence}")


def _print_table(console: Console, table: list[list[str]]) -> None:
    (title, *names), *rows = table
    if console.measure(_table(title, names, rows)).maximum >= console.width:
        seats = player_names(len(names))
        console.print(*map("{}: {}".format, seats, names), "", sep="\n")
        names = seats
    console.print(_table(title, names, rows))


def _table(title: str, names: list[str], rows: list[list[str]]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(title, no_wrap=True)
    for name in names:
        table.add_column(Text(name), justify="right", overflow="fold")
    for row in rows:
        table.add_row(*row)
    return table
