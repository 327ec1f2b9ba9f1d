import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from azul_engine import Position
from tests.game.games import SIX_GAMES, conformance_games
from tests.game.odd_positions import odd_positions
from tests.rules import oracle


def play_beside_oracle(position, seed, steps):
    chooser = random.Random(seed)
    game = position.to_dict()
    for _ in range(steps):
        if position.phase == "over":
            break
        if position.phase == "deal":
            position = position.deal(seed)
            game = oracle.deal(game, position.to_dict()["factories"])
        else:
            moves = sorted(move.text for move in position.legal_moves())
            assert moves == sorted(oracle.legal_moves(game))
            # Uniform play fills floors and little else, so most games favour the lines.
            move = chooser.choice([m for m in moves if seed % 4 and m[-1] != "F"] or moves)
            scores = list(position.scores)
            for event in position.scoring(move):
                scores[event.player] += event.points
            position, game = position.play(move), oracle.play(game, move)
            assert tuple(scores) == position.scores
        assert position.to_dict() == game
        assert position.winners == oracle.winners(game)
        assert oracle.count_tiles(game) == dict.fromkeys("BYRKW", 20)
    return position


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_whole_games_agree_and_conserve_the_tiles(players, variant):
    for seed in range(4):
        end = play_beside_oracle(Position.new(players, variant, seed % players), seed, 6000)
        assert end.phase == "over"
        assert end.legal_moves() == []


@given(odd_positions(), st.integers(0, 2**32 - 1))
def test_play_from_any_valid_position_agrees(position, seed):
    play_beside_oracle(position, seed, 30)


def test_the_oracle_itself_replays_conformance_games():
    for record in conformance_games()[::15]:
        game = Position.new(record["players"], record["variant"], record["first_player"]).to_dict()
        for entry in record["rounds"]:
            game = oracle.deal(game, entry["factories"])
            for move in entry["moves"]:
                game = oracle.play(game, move)
        assert [board["score"] for board in game["players"]] == record["final_scores"]
        assert list(oracle.winners(game)) == record["winners"]
