"""The manual's bot that adapts, and its table of levels."""

import random
from statistics import mean

import pytest

from azul_engine.search.levels import LEVEL_ELO
from azul_engine.search.options import SearchOptions
from tests.game.games import ROOT
from tests.test_manual import blocks


@pytest.mark.parametrize("strength", [100, 450, 900, 1700, 2600])
def test_the_manuals_bot_finds_a_players_strength(strength):
    manual = {}
    exec("".join(blocks("docs/bots.md", "python")), manual)
    chance, reached = random.Random(1), []
    for _ in range(20):
        player = {"rating": 700, "games": 0}
        for _ in range(80):
            bot = manual["next_bot"](player)
            odds = 10 ** ((SearchOptions(**bot).elo - strength) / 400)
            manual["record_game"](player, bot, float(chance.random() < 1 / (1 + odds)))
        reached.append(bot["elo"])
    assert mean(reached) == pytest.approx(min(max(strength, 300), 2200), abs=75)


def test_the_manual_gives_each_levels_rating():
    row = " | ".join(map(str, LEVEL_ELO.values()))
    assert f"| `elo` | {row} |" in (ROOT / "docs/bots.md").read_text("utf-8")
