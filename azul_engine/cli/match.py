"""`azul-engine match`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli import match_options as shared
from azul_engine.cli.options import JsonOption, SeedOption, milliseconds


def command(
    engines: Annotated[list[str], typer.Argument(metavar="ENGINE...", help=shared.ENGINE_HELP)],
    games: Annotated[
        int | None,
        typer.Option(
            help="Games for each pairing, rounded up to whole deals.",
            show_default="the folder's, or 100; 100000 with --sprt",
        ),
    ] = None,
    time: shared.TimeOption = None,
    nodes: shared.NodesOption = None,
    clock: shared.ClockOption = None,
    players: shared.PlayersOption = None,
    variant: shared.VariantOption = None,
    openings: shared.OpeningsOption = None,
    seed: SeedOption = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play only the first engine against each other one.")
    ] = False,
    field: Annotated[
        bool, typer.Option("--field", help="Seat the first engine among the others, mixed.")
    ] = False,
    sprt: shared.SprtOption = None,
    exit_verdict: shared.ExitVerdictOption = False,
    time_margin: shared.TimeMarginOption = None,
    max_forfeits: shared.MaxForfeitsOption = None,
    jobs: shared.JobsOption = 1,
    cluster: shared.ClusterOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep games, report and plot here, and resume from here."),
    ] = None,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Add the programs' lines to this file.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play engines against each other on fair deals, and measure the difference."""
    from azul_engine.arena import MatchFailed, MatchInterrupted, run_match
    from azul_engine.arena.results.progress import MatchProgress

    if exit_verdict:
        shared.check_verdict_is_possible(sprt is not None)
    resumable = out is not None
    try:
        with shared.stopping_on_signals(), MatchProgress(saved=resumable) as progress:
            result = run_match(
                engines,
                games=games,
                time_ms=milliseconds(time),
                nodes=nodes,
                clock=clock,
                players=players,
                variant=variant,
                openings=openings,
                seed=seed,
                gauntlet=gauntlet,
                field=field,
                time_margin_ms=milliseconds(time_margin),
                sprt=sprt,
                max_forfeits=max_forfeits,
                jobs=jobs,
                cluster=cluster,
                out=out,
                log=log,
                progress=progress,
            )
    except MatchInterrupted as interruption:
        result = interruption.result
    except MatchFailed as failure:
        result, resumable = failure.result, resumable and failure.resumable
    if result.total_games or not result.failure:
        shared.print_result(result, as_json)
        if out:
            print(f"Games, report and plot are in {out}.", file=sys.stderr)
    shared.exit_if_stopped(result.status, result.failure, resumable)
    if exit_verdict:
        shared.exit_with_verdict(result)
