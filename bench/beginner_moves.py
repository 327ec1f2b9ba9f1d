"""Counts the moves of weak bots that no beginner would make, in all six games."""

import argparse
from itertools import product

from azul_engine import Move, Position, analyse
from azul_engine.rules.fields import PLAYER_COUNTS, VARIANTS, Variant


def is_wasteful(position: Position, move: Move) -> bool:
    """Straight to the floor while a line would take the tiles, or overflowing while another line
    would be completed exactly."""
    if not move.tiles_to_floor:
        return False
    held = position.to_dict()["players"][position.to_move]["lines"]
    rooms = [
        other.line + 1 - len(held[other.line])
        for other in position.legal_moves()
        if (other.factory, other.color) == (move.factory, move.color) and other.line is not None
    ]
    return bool(rooms) if move.line is None else move.tiles in rooms


def wasteful_moves(elo: int, players: int, variant: Variant, moves: int, seed: int) -> int:
    position, found = Position.new(players, variant), 0
    for turn_seed in range(seed, seed + moves):
        if position.phase == "over":
            position = Position.new(players, variant)
        if position.phase == "deal":
            position = position.deal(seed=turn_seed)
        move = analyse(position, elo=elo, seed=turn_seed, top=1).move
        found += is_wasteful(position, move)
        position = position.play(move)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--elo", type=int, nargs="+", default=[300, 600, 900])
    parser.add_argument("--moves", type=int, default=10_000, help="for each setting and game")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    for elo, players, variant in product(options.elo, PLAYER_COUNTS, VARIANTS):
        found = wasteful_moves(elo, players, variant, options.moves, options.seed)
        print(f"elo {elo}, {players} players, {variant}: {found} in {options.moves}", flush=True)


if __name__ == "__main__":
    main()
