"""How bots below full strength err, and how they do not."""

from pathlib import Path

import pytest

from azul_engine import Position, analyse
from bench.beginner_moves import is_wasteful, wasteful_moves
from tests.game.games import SIX_GAMES, rows, table, wall

IDLE_FLOOR = Position.from_json((Path(__file__).parent / "cases/idle-floor.json").read_bytes())


def played(position, times=60, **options):
    return [analyse(position, seed=seed, **options).move for seed in range(1, times + 1)]


def share(moves, *texts):
    return sum(move.text in texts for move in moves) / len(moves)


@pytest.mark.parametrize("strength", [{"elo": 300}, *({"level": n} for n in (1, 2, 3, 4))], ids=str)
def test_no_tile_goes_to_the_floor_while_lines_stand_empty(strength):
    assert all(move.line is not None for move in played(IDLE_FLOOR, 100, **strength))


def test_what_counts_as_waste():
    position = table({"lines": rows("", "", "", "", "RRRR")}, factories=["BBBR", "YYYY"])
    moves = [move for move in position.legal_moves() if move.factory == 0]
    wasteful = {move.text for move in moves if is_wasteful(position, move)}
    assert wasteful == {"1B1", "1B2", "1BF", "1RF"}


@pytest.mark.parametrize("elo", [300, 600, 900])
@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_a_weak_bot_wastes_no_tiles(elo, players, variant):
    assert wasteful_moves(elo, players, variant, moves=100, seed=1) == 0


def test_it_floors_tiles_that_no_line_takes():
    position = table({"lines": rows("", "Y", "Y", "Y", "Y"), "wall": wall("B....")}, center="BB")
    assert {move.text for move in played(position, 5, elo=300)} == {"CBF"}


def test_it_plays_a_wasteful_move_if_it_is_given_no_other():
    assert analyse(IDLE_FLOOR, elo=300, moves=["CYF"]).move.text == "CYF"


def test_the_weaker_it_is_the_more_often_it_overlooks_the_best_pile():
    board = {
        "lines": rows("R", "YY", "", "", "B"),
        "wall": wall(".....", ".....", "....R", "....Y"),
    }
    position = table(board, factories=["BBBB", "YRKW", "YRKW"])
    seen = [share(played(position, 100, elo=elo), "1B5") for elo in (300, 600)]
    assert 0.3 < seen[0] < 0.7 < seen[1] < 1


def test_it_does_not_overlook_the_only_pile_that_costs_nothing():
    position = table(
        {"lines": rows("R", "RR", "RRR", "Y", "Y")}, factories=["BBBB", "KKKK", "YYYY"]
    )
    assert share(played(position, elo=300), "3Y5") == 1


def test_only_a_stronger_bot_takes_what_its_opponent_needs():
    needy = {"lines": rows("", "", "", "", "Y"), "wall": wall("BY...", "W....", "K....", "R....")}
    position = table({}, needy, factories=["YYYY", "KKKK"], round=4)
    denials = [
        sum(move.factory == 0 for move in played(position, elo=elo)) / 60 for elo in (300, 1400)
    ]
    assert denials[0] < 0.7
    assert denials[1] > 0.9


@pytest.mark.parametrize("elo", [300, 900, 1200])
def test_it_varies_between_games(elo):
    openings = [Position.new().deal(seed) for seed in range(5)]
    assert sum(len(set(played(opening, 10, elo=elo))) > 1 for opening in openings) >= 2


@pytest.mark.parametrize("elo", [300, 900, 1400, 1550])
@pytest.mark.parametrize("scores", [(20, 120), (120, 20)])
def test_it_plays_a_decided_game_out(elo, scores):
    position = table(*({"score": score} for score in scores), factories=["BBBB", "RRRR"])
    assert all(move.tiles_to_floor <= 2 for move in played(position, 30, elo=elo))  # of four
