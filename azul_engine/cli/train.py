"""`azul-engine train`: learn a network by self-play."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from azul_engine.cli.match_options import given
from azul_engine.cli.options import JsonOption, print_json
from azul_engine.formats.errors import EngineFailure, InputError
from azul_engine.game.position import Position
from azul_engine.training.recipe import read_recipe
from azul_engine.training.settings import Generation, Settings


def _setting(name: str, text: str) -> Any:
    return typer.Option(help=text, show_default=f"the run's, or {getattr(Settings(), name)}")


def command(
    folder: Annotated[Path, typer.Argument(help="The run's folder. An existing run is resumed.")],
    recipe: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Follow this recipe, which sets the rest.")
    ] = None,
    scale: Annotated[
        float | None,
        typer.Option(help="Multiply the recipe's numbers of games, for a trial.", show_default="1"),
    ] = None,
    players: Annotated[int | None, _setting("players", "The number of players, 2 to 4.")] = None,
    variant: Annotated[str | None, _setting("variant", "The wall: standard or gray.")] = None,
    generations: Annotated[
        int | None, _setting("generations", "Stop when the run has this many generations.")
    ] = None,
    games: Annotated[int | None, _setting("games", "Self-play games a generation.")] = None,
    nodes: Annotated[int | None, _setting("nodes", "Nodes a move, in all games.")] = None,
    ends: Annotated[
        int | None, _setting("ends", "Further ends of a round that each game branches to.")
    ] = None,
    end_nodes: Annotated[
        int | None, _setting("end_nodes", "Nodes a move in the round after each of those ends.")
    ] = None,
    learning_rate: Annotated[
        float | None, _setting("learning_rate", "Lower it when generations stop gaining.")
    ] = None,
    window: Annotated[
        int | None, _setting("window", "How many generations of games are kept and fitted.")
    ] = None,
    promotion_games: Annotated[
        int | None,
        _setting("promotion_games", "Games between each candidate and the champion; 0 for none."),
    ] = None,
    start_from: Annotated[
        Path | None, typer.Option(help="Begin a new run from a weights file or run, of any game.")
    ] = None,
    seed: Annotated[int | None, _setting("seed", "A 32-bit seed for the whole run.")] = None,
    jobs: Annotated[int, typer.Option(min=1, help="Local processes that play games.")] = 1,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to play games on.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Train a network by self-play. The weights are written to FOLDER/best.azn."""
    settings = given(
        players=players,
        variant=None if variant is None else Position.new(variant=variant).variant,
        seed=seed,
        generations=generations,
        games=games,
        nodes=nodes,
        ends=ends,
        end_nodes=end_nodes,
        learning_rate=learning_rate,
        window=window,
        promotion_games=promotion_games,
    )
    Settings(**settings)  # refuses a bad one before PyTorch loads
    if recipe is None and scale is not None:
        raise InputError("--scale needs --recipe")
    if recipe is not None and settings:
        option = next(iter(settings)).replace("_", "-")
        raise InputError(f"--{option} cannot go with --recipe: set it in a copy of the recipe")
    followed = None if recipe is None else read_recipe(recipe, 1 if scale is None else scale)
    try:
        from azul_engine.training.opening import Order
        from azul_engine.training.trainer import train
    except ModuleNotFoundError as error:
        raise EngineFailure(
            f'training needs {error.name}: run pip install ".[train]" in the azul-engine checkout'
        ) from None
    from azul_engine.executors import open_executor

    order = Order(settings, start_from, followed, recipe.parent if recipe else Path())
    with open_executor(jobs, cluster) as executor:
        outcome = train(folder, order, executor, _print_generation)
    if factors := outcome["calibration"]:
        print(f"calibrated: log-odds times {', '.join(map(str, factors))}", file=sys.stderr)
    if json:
        print_json(outcome)
    elif outcome["weights"]:
        print(f"{len(outcome['generations'])} generations; the weights are in {outcome['weights']}")
    else:
        print("No network has matched the hand-written evaluation yet: train more generations.")


def _print_generation(generation: Generation) -> None:
    parts = [f"error {generation.error:.3f} points, {generation.round_end_error:.3f} at round ends"]
    if generation.score is not None:
        parts.append(f"scored {generation.score:.1%} of {generation.promotion_games} games")
        parts.append("promoted" if generation.promoted else "not promoted")
        parts.append(f"Elo {generation.elo:+.0f}")
    parts.append(f"{generation.cpu_seconds:.0f} CPU s")
    print(f"generation {generation.number}: {', '.join(parts)}", file=sys.stderr)
