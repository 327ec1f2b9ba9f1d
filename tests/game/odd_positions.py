"""Positions that pass validation but that few games, or none, would reach."""

from hypothesis import strategies as st

from azul_engine import Position, PositionError
from tests.rules.oracle import LETTERS, NAMES


def odd_positions():
    return st.randoms(use_true_random=True).map(odd_position)


def odd_position(chooser):
    while True:
        try:
            return Position.from_dict(_scatter(chooser))
        except PositionError:
            continue


def _scatter(chooser):
    """Spread the 100 tiles, with a taste for crowded boards, empty bags and extreme numbers."""
    pool = dict.fromkeys(LETTERS, 20)

    def draw(count, letters=LETTERS):
        tiles = ""
        for _ in range(count):
            if choices := [letter for letter in letters if pool[letter]]:
                tiles += chooser.choice(choices)
                pool[tiles[-1]] -= 1
        return tiles

    players = chooser.randint(2, 4)
    variant = chooser.choice(["standard", "gray"])
    phase = chooser.choice(["offer"] * 4 + ["tiling", "deal"])
    palette = chooser.choice([LETTERS, LETTERS, "BY", "W"])
    factories, center = [""] * (2 * players + 1), ""
    if phase == "offer":
        for index in chooser.sample(range(len(factories)), chooser.randint(0, len(factories))):
            factories[index] = draw(chooser.choice([4] * 30 + [1, 3]), palette)
        center = draw(chooser.randint(0, 3 * factories.count("")), palette)
    boards = [_board(chooser, draw, variant, phase) for _ in range(players)]
    bag_share = chooser.choice([0, 0.1, 0.5, 1])
    return {
        "variant": variant,
        "phase": phase,
        "round": chooser.choice([1, 5, 6, 99, 100]),
        "to_move": chooser.randrange(players),
        "marker": chooser.choice([None, chooser.randrange(players)]),
        "factories": factories,
        "center": center,
        "players": boards,
        "bag": {NAMES[letter]: int(left * bag_share) for letter, left in pool.items()},
    }


def _board(chooser, draw, variant, phase):
    crowding = chooser.choice([0, 0.5, 0.9, 1])
    wall = [["."] * 5 for _ in range(5)]
    for row in range(5):
        for column in chooser.sample(range(5), 4):
            taken = wall[row] + [cells[column] for cells in wall]
            letters = [letter for letter in LETTERS if letter not in taken]
            if chooser.random() < crowding:
                printed = LETTERS[(column - row) % 5]
                wall[row][column] = draw(1, letters if variant == "gray" else printed) or "."
    lines = []
    for row in range(5):
        longest = row if phase == "deal" else row + 1
        letter = chooser.choice([letter for letter in LETTERS if letter not in wall[row]])
        lines.append(draw(chooser.choice([0, longest, chooser.randint(0, longest)]), letter))
    tiles = sum(cell != "." for cells in wall for cell in cells)
    return {
        "score": chooser.choice([0, 1, 50, 127, 255, 345, 345 + 10 * tiles]),
        "lines": lines,
        "wall": ["".join(cells) for cells in wall],
        "floor": "" if phase == "deal" else draw(chooser.choice([0, 0, 3, 6, 7])),
    }
