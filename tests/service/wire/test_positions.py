"""The quick reading of a complete position, against the reader of files."""

import random
from collections import Counter

from azul_engine import PositionError
from azul_engine.service.wire.positions import (
    position_message,
    read_any_position,
    read_complete_position,
)
from tests.service.mixed_calls import positions_to_move

POSITIONS = [position for position in positions_to_move() if position.phase == "offer"]


def move_a_tile(message, chance):
    """From the bag to anywhere, which keeps every colour at twenty."""
    color, letter = chance.choice([("blue", "B"), ("red", "R"), ("white", "W")])
    setattr(message.bag, color, getattr(message.bag, color) - 1)
    board, row = chance.choice(message.players), chance.randrange(5)
    match chance.randrange(5):
        case 0:
            message.center += letter
        case 1:
            message.factories[row] += letter
        case 2:
            board.floor += letter
        case 3:
            board.lines[row] += letter
        case 4:
            board.wall[row] = board.wall[row].replace(".", letter, 1)


def fill_a_wall_row(message, chance):
    board = chance.choice(message.players)
    for color, letter in zip(("blue", "yellow", "red", "black", "white"), "BYRKW", strict=True):
        taken = (letter not in board.wall[0]) - (board.lines[0] == letter)
        setattr(message.bag, color, getattr(message.bag, color) - taken)
    board.wall[0], board.lines[0] = "BYRKW", ""


def change_a_value(message, chance):
    board, number = (
        chance.choice(message.players),
        chance.choice([-1, 0, 1, 3, 101, 346, 2**31 - 1]),
    )
    text = chance.choice(["", "gray", "standard", "deal", "b", "1", "X....", "....", "é"])
    match chance.randrange(6):
        case 0:
            name = chance.choice(["version", "round", "first_player", "to_move", "marker"])
            setattr(message, name, number)
        case 1:
            board.score = number
        case 2:
            setattr(message, chance.choice(["variant", "phase", "center"]), text)
        case 3:
            chance.choice([board.wall, board.lines, message.factories])[0] = text
        case 4:
            del chance.choice([board.wall, board.lines, message.factories, message.players])[0]
        case 5:
            message.ClearField(chance.choice(message.DESCRIPTOR.fields).name)


def test_every_position_that_we_write_is_read_quickly():
    assert all(read_complete_position(position_message(each)) == each for each in POSITIONS)


def test_it_takes_nothing_that_the_reader_of_files_refuses_or_reads_otherwise():
    chance, outcomes = random.Random(1), Counter()
    for _ in range(2500):
        message = position_message(chance.choice(POSITIONS))
        chance.choice([move_a_tile, fill_a_wall_row, change_a_value, change_a_value])(
            message, chance
        )
        quick = read_complete_position(message)
        try:
            slow = read_any_position(message)
        except PositionError:
            slow = None
        assert quick is None or (quick, quick.warnings) == (slow, slow and slow.warnings), message
        outcomes[quick is not None, slow is not None] += 1
    assert min(outcomes[True, True], outcomes[False, True], outcomes[False, False]) > 50
