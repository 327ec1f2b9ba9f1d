"""`azul-engine new`."""

from typing import Annotated

import typer

from azul_engine.cli.options import PlayersOption, SeedOption, VariantOption
from azul_engine.game.position import Position


def command(
    players: PlayersOption = 2,
    variant: VariantOption = "standard",
    seed: SeedOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="A position is always JSON.")] = False,
) -> None:
    """Deal a new game and print its position file."""
    print(Position.new(players, variant).deal(seed).to_json())
