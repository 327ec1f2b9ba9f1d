"""Whether bots end their games as people do. Run `python -m bench.endings` from the checkout.

Bots that bid for a loser's help finish within a point of each other, and throw points away to.
"""

import argparse
from statistics import fmean

from azul_engine import Engine, GameRecord, GameRecorder, IllegalMoveError, Position
from azul_engine.formats.confidence import Z_95

THROWN_POINTS = 4


def play(engine: Engine, options: argparse.Namespace, seed: int) -> GameRecord:
    game = GameRecorder(Position.new(options.players, first_player=seed % options.players))
    while game.position.phase != "over":
        if game.position.phase == "deal":
            game.deal(seed)
        else:
            game.play(engine.analyse(game.position, nodes=options.nodes, top=1, seed=seed).move)
    return game.record()


def final_score(position: Position, moves: list[str]) -> int | None:
    """The mover's, if these moves are legal and end the game."""
    mover = position.to_move
    try:
        for move in moves:
            position = position.play(move)
    except IllegalMoveError:
        return None
    return position.scores[mover] if position.phase == "over" else None


def throws_points_away(record: GameRecord) -> bool:
    """Whether a last-round move's tiles would score more on another line, all else unchanged."""
    steps = record.replay()
    last = [
        (step.before, step.move) for step in steps if step.move and step.round == steps[-1].round
    ]
    for index, (position, move) in enumerate(last):
        rest = [later.text for _, later in last[index + 1 :]]
        wanted = steps[-1].after.scores[position.to_move] + THROWN_POINTS
        for other in position.legal_moves():
            is_same_pile = (other.factory, other.color) == (move.factory, move.color)
            if is_same_pile and (final_score(position, [other.text, *rest]) or 0) >= wanted:
                return True
    return False


def is_close(record: GameRecord) -> bool:
    *_, second, first = sorted(record.last_position().scores)
    return first - second <= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=480)
    parser.add_argument("--nodes", type=int, default=20_000)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--seed", type=int, default=2_000_000_000)
    options = parser.parse_args()
    engine = Engine()
    records = [play(engine, options, options.seed + game) for game in range(options.games)]
    for words, holds in (
        ("the best two end within a point", is_close),
        (f"a last-round move throws {THROWN_POINTS} points away", throws_points_away),
    ):
        share = fmean(map(holds, records))
        error = Z_95 * (share * (1 - share) / len(records)) ** 0.5
        print(f"{words}: {share:.1%} ± {100 * error:.1f} of {len(records)} games")


if __name__ == "__main__":
    main()
