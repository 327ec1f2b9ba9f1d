"""`azul-engine train`: learn a network by self-play."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli.options import JsonOption, PlayersOption, VariantOption, print_json
from azul_engine.formats.errors import EngineFailure
from azul_engine.game.position import Position
from azul_engine.training.settings import Generation, Settings

_DEFAULT = Settings()


def command(
    folder: Annotated[Path, typer.Argument(help="The run's folder. An existing run is resumed.")],
    players: PlayersOption = _DEFAULT.players,
    variant: VariantOption = _DEFAULT.variant,
    generations: Annotated[
        int, typer.Option(help="Stop when the run has this many generations.")
    ] = _DEFAULT.generations,
    games: Annotated[int, typer.Option(help="Self-play games a generation.")] = _DEFAULT.games,
    nodes: Annotated[int, typer.Option(help="Nodes a move, in all games.")] = _DEFAULT.nodes,
    ends: Annotated[
        int, typer.Option(help="Further ends of a round that each game branches to.")
    ] = _DEFAULT.ends,
    end_nodes: Annotated[
        int, typer.Option(help="Nodes a move in the round that follows each of those ends.")
    ] = _DEFAULT.end_nodes,
    learning_rate: Annotated[
        float, typer.Option(help="Lower it when generations stop gaining.")
    ] = _DEFAULT.learning_rate,
    window: Annotated[
        int, typer.Option(help="How many generations of games are kept and fitted.")
    ] = _DEFAULT.window,
    promotion_games: Annotated[
        int, typer.Option(help="Games between each candidate and the champion; 0 for none.")
    ] = _DEFAULT.promotion_games,
    start_from: Annotated[
        Path | None, typer.Option(help="Begin a new run from a weights file or run, of any game.")
    ] = None,
    seed: Annotated[int, typer.Option(help="A 32-bit seed for the whole run.")] = _DEFAULT.seed,
    jobs: Annotated[int, typer.Option(min=1, help="Local processes that play games.")] = 1,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to play games on.")
    ] = None,
    json: JsonOption = False,
) -> None:
    """Train a network by self-play. The weights are written to FOLDER/best.azn."""
    settings = Settings(
        players=players,
        variant=Position.new(players, variant).variant,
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
    try:
        from azul_engine.training.trainer import train
    except ModuleNotFoundError as error:
        raise EngineFailure(
            f'training needs {error.name}: run pip install ".[train]" in the azul-engine checkout'
        ) from None
    from azul_engine.executors import open_executor

    with open_executor(jobs, cluster) as executor:
        outcome = train(folder, settings, executor, start_from, _print_generation)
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
