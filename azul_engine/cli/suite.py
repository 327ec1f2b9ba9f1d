"""`azul-engine suite`."""

import functools
from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli import match_options as shared
from azul_engine.cli.options import JsonOption, milliseconds


def command(
    engine: Annotated[str, typer.Argument(metavar="ENGINE", help=shared.ENGINE_HELP)],
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help="Positions, one a line.", show_default="the shipped"),
    ] = None,
    time: Annotated[
        str | None,
        typer.Option(help="Time a position.", show_default="none; 100ms for a program"),
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(help="Nodes a position.", show_default="10000")
    ] = None,
    seed: Annotated[int, typer.Option(help="The seed of every search.")] = 0,
    jobs: shared.JobsOption = 1,
    cluster: shared.ClusterOption = None,
    as_json: JsonOption = False,
) -> None:
    """Test an engine on positions with proven values, and count the points it loses."""
    from azul_engine.arena.results.progress_bar import ProgressBar
    from azul_engine.arena.suite.result import SuiteResult
    from azul_engine.arena.suite.runner import run_suite
    from azul_engine.executors import open_executor

    def show(result: SuiteResult) -> None:
        done = len(result.marks)
        bar.update(done / result.planned, f"{done}/{result.planned} positions")

    with shared.stopping_on_signals(), ProgressBar() as bar:
        result = run_suite(
            engine,
            file,
            functools.partial(open_executor, jobs, cluster),
            time_ms=milliseconds(time),
            nodes=nodes,
            seed=seed,
            progress=show,
        )
    if result.marks or not result.failure:
        shared.print_result(result, as_json)
    shared.exit_if_stopped(result.status, result.failure, resumable=False)
