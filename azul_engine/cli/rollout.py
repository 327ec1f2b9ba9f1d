"""`azul-engine rollout`."""

from dataclasses import replace
from typing import Annotated

import typer

from azul_engine.cli.options import (
    AtOption,
    GameOption,
    GoalOption,
    JsonOption,
    PositionFile,
    SeedOption,
    WeightsOption,
    print_json,
    print_warnings,
    read_named_position,
)
from azul_engine.cli.rollout_report import describe_progress, print_report
from azul_engine.cli.search_progress import status_line
from azul_engine.rollouts.results import Rollout
from azul_engine.rollouts.runner import DEFAULT_GAMES, DEFAULT_NODES, rollout
from azul_engine.search.checks import read_moves


def command(
    file: PositionFile,
    moves: Annotated[
        list[str] | None,
        typer.Option(
            "--moves", metavar="MOVES", help="Such as 4B5,4B1.", show_default="the three best"
        ),
    ] = None,
    goal: GoalOption = "win",
    games: Annotated[int, typer.Option(help="The most games for each move.")] = DEFAULT_GAMES,
    nodes: Annotated[int, typer.Option(help="Nodes for each move of a game.")] = DEFAULT_NODES,
    stop_early: Annotated[bool, typer.Option(help="Stop once the order is sure.")] = True,
    seed: SeedOption = None,
    jobs: Annotated[int, typer.Option(help="Processes to play on.")] = 1,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")
    ] = None,
    weights: WeightsOption = None,
    at: AtOption = None,
    game: GameOption = None,
    as_json: JsonOption = False,
) -> None:
    """Value moves by playing the game out many times. Ctrl-C prints the result so far."""
    position, names = read_named_position(file, at, game)
    print_warnings(position.warnings)
    latest: Rollout | None = None
    with status_line() as show:

        def progress(so_far: Rollout) -> None:
            nonlocal latest
            latest = so_far
            show(describe_progress(so_far, games))

        try:
            latest = rollout(
                position,
                moves=None if moves is None else read_moves(",".join(moves)),
                goal=goal.lower(),
                games=games,
                nodes=nodes,
                seed=seed,
                stop_early=stop_early,
                jobs=jobs,
                cluster=cluster,
                weights=weights,
                progress=progress,
            )
        except KeyboardInterrupt:
            if latest is None:
                raise
            latest = replace(latest, stop_reason="stopped")
    if as_json:
        print_json(latest.to_dict())
    else:
        print_report(position, latest, names)
