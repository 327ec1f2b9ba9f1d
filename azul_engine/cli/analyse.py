"""`azul-engine analyse`."""

import signal
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from azul_engine.cli.options import (
    AtOption,
    GameOption,
    JsonOption,
    PositionFile,
    WeightsOption,
    print_json,
    print_warnings,
    read_named_position,
)
from azul_engine.cli.search_options import read_search_flags, with_search_flags
from azul_engine.cli.search_progress import search_progress
from azul_engine.formats.errors import InputError
from azul_engine.game.position import Position
from azul_engine.render.captions import distinct_names
from azul_engine.search.options import DEFAULT_MEMORY_MB, SearchOptions
from azul_engine.search.results import Analysis

Progress = Callable[[Analysis], None]


@with_search_flags
def command(
    file: PositionFile,
    *,
    at: AtOption = None,
    game: GameOption = None,
    weights: WeightsOption = None,
    memory: Annotated[
        int | None,
        typer.Option(
            "--memory-mb",
            help="Memory for the search, in MiB.",
            show_default=str(DEFAULT_MEMORY_MB),
        ),
    ] = None,
    server: Annotated[
        str | None,
        typer.Option(metavar="HOST:PORT", help="Ask a server instead of searching here."),
    ] = None,
    as_json: JsonOption = False,
    **flags: Any,
) -> None:
    """Find the best move in a position. Ctrl-C prints the best so far."""
    options = read_search_flags(flags)
    if server is not None and (weights is not None or memory is not None):
        raise InputError("a server has its own weights and memory: give those options to `serve`")
    position, names = read_named_position(file, at, game)
    with search_progress() as progress:
        if server is None:
            analysis = _search_here(position, options, weights, memory, progress)
        else:
            analysis = _search_on_server(position, options, server, progress)
    print_warnings(analysis.warnings)
    if names:
        analysis = analysis.with_names(distinct_names(names))
    if as_json:
        print_json(analysis.to_dict())
    else:
        from azul_engine.cli.analysis_report import print_report

        print_report(position, analysis, options.goal, names)


def _search_here(
    position: Position,
    options: SearchOptions,
    weights: Path | None,
    memory: int | None,
    progress: Progress,
) -> Analysis:
    from azul_engine.search.core.control import SearchControl
    from azul_engine.search.engine import Engine

    engine = Engine(DEFAULT_MEMORY_MB if memory is None else memory, options.threads or 1, weights)
    control = SearchControl()
    usual_handler = signal.signal(signal.SIGINT, lambda *_: control.stop())
    try:
        return engine.search(position, options, control, progress)
    finally:
        signal.signal(signal.SIGINT, usual_handler)


def _search_on_server(
    position: Position, options: SearchOptions, server: str, progress: Progress
) -> Analysis:
    from azul_engine.service.client import Client

    latest = None
    with Client(server) as client:
        try:
            for latest in client.analyse(position, **options.given()):
                progress(latest)
        except KeyboardInterrupt:
            if latest is None:
                raise
            latest = replace(latest, statistics=replace(latest.statistics, stop_reason="stopped"))
    assert latest is not None
    return latest
