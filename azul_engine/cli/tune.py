"""`azul-engine tune`."""

import functools
import sys
from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli import match_options as shared
from azul_engine.cli.options import JsonOption, SeedOption, milliseconds

_SHOWN_OPTIONS = 3


def command(
    engine: Annotated[
        str, typer.Argument(metavar="ENGINE", help="A searcher or a program, as in match.")
    ],
    options: Annotated[
        list[str],
        typer.Option(
            "--option",
            metavar="NAME=LOW:HIGH",
            help="An option to tune; give one for each. Add :int for whole numbers.",
        ),
    ],
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ENGINE",
            help="An opponent; give one for each of a field.",
            show_default="itself",
        ),
    ] = None,
    signal: Annotated[
        str | None,
        typer.Option(help="What to raise: wins or placing.", show_default="the folder's, or wins"),
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="Games in all.", show_default="the folder's, or 2000")
    ] = None,
    time: shared.TimeOption = None,
    nodes: shared.NodesOption = None,
    clock: shared.ClockOption = None,
    players: shared.PlayersOption = None,
    variant: shared.VariantOption = None,
    openings: shared.OpeningsOption = None,
    seed: SeedOption = None,
    learning_rate: Annotated[
        float | None,
        typer.Option(
            help="Lower it if the plot is all noise, raise it if it still drifts.",
            show_default="the folder's, or 0.15",
        ),
    ] = None,
    perturbation: Annotated[
        float | None,
        typer.Option(
            help="How far trials stray, as a share of the range.",
            show_default="the folder's, or 1/6",
        ),
    ] = None,
    time_margin: shared.TimeMarginOption = None,
    max_forfeits: shared.MaxForfeitsOption = None,
    jobs: shared.JobsOption = 1,
    cluster: shared.ClusterOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the run and its plot here, and resume from here."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Tune an engine's options by SPSA, in games against itself or a field."""
    from azul_engine.arena.games.conditions import make_conditions
    from azul_engine.arena.results.progress_bar import ProgressBar
    from azul_engine.arena.tuning.result import TuningResult
    from azul_engine.arena.tuning.tuner import tune
    from azul_engine.executors import open_executor

    def show(result: TuningResult) -> None:
        if not bar.has_begun:
            bar.introduce(result.games, saved=out is not None)
        values = zip(result.history.ranges[:_SHOWN_OPTIONS], result.history.values, strict=False)
        shown = "  ".join(f"{option.name} {value:.4g}" for option, value in values)
        count = f"{result.games}/{result.planned_games} games"
        bar.update(result.games / result.planned_games, f"{count}  {shown}")

    conditions = make_conditions(
        [engine, *(against or [engine])],
        field=True,
        time_ms=milliseconds(time),
        nodes=nodes,
        clock=clock,
        players=players,
        variant=variant,
        openings=openings,
        seed=seed,
        time_margin_ms=milliseconds(time_margin),
    )
    settings = shared.given(
        games=games,
        learning_rate=learning_rate,
        perturbation=perturbation,
        signal=signal,
        max_forfeits=max_forfeits,
    )
    with shared.stopping_on_signals(), ProgressBar() as bar:
        result = tune(
            engine,
            options,
            conditions,
            settings,
            functools.partial(open_executor, jobs, cluster),
            against_field=bool(against),
            out=out,
            prefer_kept_seed=seed is None,
            progress=show,
        )
    if result.games or not result.failure:
        shared.print_result(result, as_json)
        if out:
            print(f"Iterations, report and plot are in {out}.", file=sys.stderr)
    shared.exit_if_stopped(result.status, result.failure, resumable=out is not None)
