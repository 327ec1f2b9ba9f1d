"""Seeded walks over the controls, after which every game must be legal, saved and whole."""

import json
import random

import pytest

from azul_engine import GameRecord, Position
from tests.heavy.web.cases import opening
from tests.heavy.web.driver import ALERT, DESKTOP, PHONE, SOURCES, TARGETS, Board

STEPS = 120
MAX_OPTIONS = 4  # of a list, so that bots stay quick
CONTROLS = {
    SOURCES: 5,
    TARGETS: 30,
    "nav button": 2,
    ".controls button": 4,
    ".files button": 1,
    "aside :is(button, label.check, .graph)": 5,
    "button.spot": 1,
    "button, label.check": 1,
}
KEYS = [*"hui?bkw1f ", "Enter", "Escape", "Backspace", "Home", "End", "ArrowLeft", "ArrowRight"]
AIMS = """Object.fromEntries(%s.map(selector => [selector, probe.all(selector).filter(
    each => !each.disabled && !/^Load|^Import|for good/.test(each.textContent))]))"""


def choose_from_a_list(board, rng):
    sizes = board.evaluate("probe.all('select').map(each => each.length)")
    if sizes:
        which = rng.randrange(len(sizes))
        option = rng.randrange(min(sizes[which], MAX_OPTIONS))
        listed = f"probe.all('select')[{which}]"  # a bot's move may have taken it away since
        board.evaluate(f"{listed} && probe.setValue({listed}, {option})")


def take_step(board, rng):
    chance = rng.random()
    if chance < 0.02:
        return board.reload()
    if chance < 0.12:
        return board.type(rng.choice(KEYS))
    if chance < 0.17:
        return choose_from_a_list(board, rng)
    found = f"(probe.found = {AIMS % json.dumps(list(CONTROLS))})"
    counts = board.evaluate(f"Object.values({found}).map(each => each.length)")
    weights = [
        weight * bool(count) for weight, count in zip(CONTROLS.values(), counts, strict=True)
    ]
    [kind] = rng.choices(range(len(counts)), weights)
    point = board.evaluate(
        f"probe.aim(Object.values(probe.found)[{kind}][{rng.randrange(counts[kind])}])"
    )
    if point:
        board.tab.click(*point, rng.choice([1, 1, 1, 2]))


def replay(header, line):
    """The library's own rules, which refuse an illegal line."""
    position = Position.new(header["players"], header["variant"], header["first_player"])
    position = Position.from_dict(header["start"]) if "start" in header else position
    for key in line.split():
        position = position.deal(factories=key.split("/")) if "/" in key else position.play(key)
    return position


def beginnings(games):
    return {
        (game, *keys[:length])
        for game, saved in games.items()
        for keys in map(str.split, saved["lines"])
        for length in range(len(keys) + 1)
    }


@pytest.mark.parametrize(
    ("open_tab", "players", "variant", "size"),
    [
        ("chromium", 2, "standard", DESKTOP),
        ("chromium", 3, "gray", PHONE),
        ("firefox", 4, "standard", DESKTOP),
    ],
    indirect=["open_tab"],
)
def test_a_random_walk_in_two_tabs_loses_nothing(open_tab, url, players, variant, size):
    rng = random.Random(players)
    board = Board(open_tab, url, size)
    board.tick("Quick bots")
    board.load(opening(players, variant, moves=6))
    board.press("Play")
    tabs, seen = [board, board.another_tab()], set()
    for step in range(STEPS):
        if step % 30 == 0:
            board = tabs[step // 30 % 2]
            board.tab.show()
        take_step(board, rng)
        seen |= beginnings(board.saved_games())

    board.tab.resize(*DESKTOP)
    for tab in tabs:
        tab.tab.show()
        tab.reload()
        assert "Could not open" not in tab.text(ALERT)
        tab.press("Set up")  # where no bot moves
    games = board.until("probe.waiting === 0") and board.saved_games()
    assert seen <= beginnings(games)
    for saved in games.values():
        for line in saved["lines"]:
            replay(saved["header"], line)
    board.tab.show()
    board.reload()
    saved = board.saved_games()[board.game_id()]
    record = GameRecord.from_dict(board.save("game"))
    assert record.last_position() == replay(saved["header"], saved["played"]["head"])
