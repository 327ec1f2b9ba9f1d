"""Games and positions that tests share."""

import json
import random
from itertools import product
from pathlib import Path

from azul_engine import Position
from azul_engine.game.position import position_of, state_of

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "examples" / "position.json"
SIX_GAMES = list(product((2, 3, 4), ("standard", "gray")))


def conformance_games():
    return _json_lines("games.jsonl")


def conformance_perft():
    return _json_lines("perft.jsonl")


def example_document():
    return json.loads(EXAMPLE.read_text())


def random_game(seed, players=2, variant="standard"):
    """Every position of a uniformly random game, in all phases, from the first to the last."""
    return list(play_on(Position.new(players, variant, seed % players), seed))


def play_on(position, seed):
    chooser = random.Random(seed)
    yield position
    while position.phase != "over":
        if position.phase == "deal":
            position = position.deal(seed)
        else:
            state = state_of(position)
            position = position_of(state.play(chooser.choice(state.legal_moves())))
        yield position


def _json_lines(name):
    lines = (ROOT / "tests" / "conformance" / name).read_text().splitlines()
    return [json.loads(line) for line in lines]


def table(*boards, center="", factories=(), **fields):
    """A position from the fields that matter. Unless told, unseen tiles are in the bag."""
    boards = [*boards, {}, {}][: max(2, len(boards))]
    factories = [*factories, *[""] * 9][: 2 * len(boards) + 1]
    document = {"to_move": 0, "players": boards, "center": center, "factories": factories}
    return Position.from_dict(document | fields)


def rows(*first, empty=""):
    """Five lines, or five wall rows, of which only the first are given."""
    return [*first, *[empty] * (5 - len(first))]


def wall(*first):
    return rows(*first, empty=".....")
