"""`azul-engine match`."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli.options import (
    JsonOption,
    PlayersOption,
    SeedOption,
    VariantOption,
    milliseconds,
    print_json,
)
from azul_engine.formats.duration import parse_duration
from azul_engine.formats.errors import EngineFailure

_ENGINES_HELP = (
    "auto, mcts, expectimax, greedy, random or grpc:HOST:PORT, with options after commas "
    "(mcts,time=50ms), or a program: 'cmd,time=50ms:python bot.py'."
)
_SPRT_HELP = (
    "Stop when a sequential test decides between these normalised Elo gains, such as 0,10. "
    "Options: alpha=, beta=, model=logistic."
)


def command(
    engines: Annotated[list[str], typer.Argument(metavar="ENGINE...", help=_ENGINES_HELP)],
    games: Annotated[
        int | None,
        typer.Option(
            help="Games for each pairing, rounded up to whole deals.",
            show_default="100; 100000 with --sprt",
        ),
    ] = None,
    time: Annotated[
        str | None,
        typer.Option(help="Time a move, for engines with no limit.", show_default="100ms"),
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(help="Nodes a move, for engines with no limit.")
    ] = None,
    players: PlayersOption = 2,
    variant: VariantOption = "standard",
    seed: SeedOption = None,
    gauntlet: Annotated[
        bool, typer.Option("--gauntlet", help="Play only the first engine against each other one.")
    ] = False,
    sprt: Annotated[str | None, typer.Option(metavar="ELO0,ELO1", help=_SPRT_HELP)] = None,
    time_margin: Annotated[
        str, typer.Option(help="How far a move may overstep its time before the game is forfeit.")
    ] = "1s",
    jobs: Annotated[int, typer.Option(help="Games to play at once on this machine.")] = 1,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep games, report and plot here, and resume from here."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Play engines against each other on fair deals, and measure the difference."""
    if sys.platform == "win32":
        raise EngineFailure("match needs Linux or macOS; on Windows, run it under WSL")
    from azul_engine.arena import MatchInterrupted, run_match
    from azul_engine.arena.progress import MatchProgress

    # SIGINT too, because a match that a script put in the background starts with it ignored.
    handlers = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        with MatchProgress(saved=out is not None) as progress:
            result = run_match(
                engines,
                games=games,
                time_ms=milliseconds(time),
                nodes=nodes,
                players=players,
                variant=variant,
                seed=seed,
                gauntlet=gauntlet,
                time_margin_ms=parse_duration(time_margin),
                sprt=sprt,
                jobs=jobs,
                cluster=cluster,
                out=out,
                progress=progress,
            )
    except MatchInterrupted as interruption:
        result = interruption.result
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)
    if out:
        print(f"Games, report and plot are in {out}.", file=sys.stderr)
    if result.status == "interrupted":
        print(f"Interrupted.{' The same command resumes.' if out else ''}", file=sys.stderr)
        raise typer.Exit(1)
