import math

import pytest

from azul_engine import Engine, Position
from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network, kernels
from azul_engine.evaluation.weights import encode_weights, shipped_network
from azul_engine.game.position import state_of
from tests.evaluation.networks import random_parts
from tests.game.games import SIX_GAMES, random_game, rows, table, wall

MODERATE, SATURATING = random_parts(1, 600), random_parts(2, 32767)


def outlooks(evaluator, positions):
    return [evaluator.outlook(state_of(position)) for position in positions]


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("weights", [MODERATE, SATURATING], ids=["moderate", "saturating"])
def test_kernels_agree_exactly(game, weights):
    positions = random_game(1, *game)
    portable = outlooks(Evaluator(Network(*game, weights, "portable")), positions)
    assert len({tuple(outlook) for outlook in portable}) > len(positions) / 2
    for kernel in kernels():
        assert outlooks(Evaluator(Network(*game, weights, kernel)), positions) == portable


@pytest.mark.parametrize("game", SIX_GAMES)
def test_the_cache_never_changes_a_value(game):
    positions = random_game(2, *game)[:60]
    used = Evaluator()
    for network in (shipped_network(*game), None, Network(*game, MODERATE)):
        used.use(network)
        outlooks(used, random_game(3, *game))
        assert outlooks(used, positions) == [
            outlooks(Evaluator(network), [p])[0] for p in positions
        ]


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("learned", [True, False])
def test_the_moves_of_a_position_have_the_same_values_together_as_alone(game, learned):
    evaluator = Evaluator(shipped_network(*game) if learned else None)
    for state in map(state_of, random_game(7, *game)[::3]):
        alone = {move: evaluator.outlook(state.play(move)) for move in state.legal_moves()}
        assert evaluator.outlooks_after_moves(state) == alone


def test_each_part_judges_its_own_positions():
    small, large = MODERATE
    positions = [p for p in random_game(8, 2) if p.phase != "over"]
    usual = outlooks(Evaluator(Network(2, "standard", [small])), positions)
    for part, kind in enumerate(
        [(False, "offer"), (False, "deal"), (True, "offer"), (True, "deal")]
    ):
        parts = [large if index == part else small for index in range(4)]
        changed = outlooks(Evaluator(Network(2, "standard", parts)), positions)
        kinds = {
            (position.round >= 5, position.phase)
            for position, before, after in zip(positions, usual, changed, strict=True)
            if before != after
        }
        assert kinds == {kind}


@pytest.mark.parametrize("game", SIX_GAMES)
@pytest.mark.parametrize("learned", [True, False])
def test_chances_add_up_and_a_finished_game_is_exact(game, learned):
    positions = random_game(4, *game)
    values = outlooks(Evaluator(shipped_network(*game) if learned else None), positions)
    for outlook in values:
        wins, _, placings, leads = zip(*outlook, strict=True)
        assert (sum(wins), sum(leads)) == pytest.approx((1, 0), abs=1e-4)
        assert sum(placings) == pytest.approx(len(outlook) / 2, abs=1e-4)
    scores, winners = positions[-1].scores, positions[-1].winners
    for seat, (win, margin, *_) in enumerate(values[-1]):
        assert win == pytest.approx((seat in winners) / len(winners))
        assert margin == scores[seat] - max(scores[:seat] + scores[seat + 1 :])


@pytest.mark.parametrize("game", SIX_GAMES)
def test_values_follow_the_player_and_not_the_seat_number(game):
    evaluator = Evaluator(shipped_network(*game))
    position = next(p for p in random_game(5, *game)[20:] if p.phase == "offer")
    turned = position.to_dict()
    turned["players"].insert(0, turned["players"].pop())
    for field in ("to_move", "first_player", "marker"):
        turned[field] = None if turned[field] is None else (turned[field] + 1) % game[0]
    before, after = outlooks(evaluator, [position, Position.from_dict(turned)])
    for value, moved in zip(before, after[1:] + after[:1], strict=True):
        assert moved == pytest.approx(value, abs=1e-4)


def test_the_network_sees_what_the_bag_will_bring():
    needs_blue = {
        "score": 30,
        "wall": wall(".YRKW", "W.YRK", "KW.YR"),
        "lines": rows("", "B", "BB", "BBB"),
    }
    opponent = {"score": 36, "wall": wall("BYR..", ".BYR.", "..BY.", "...B.")}

    def margin(blue):
        bag = {"blue": blue, "yellow": 5, "red": 5, "black": 5, "white": 5 - blue}
        position = table(needs_blue, opponent, round=5, phase="deal", bag=bag)
        return Evaluator(shipped_network(2, "standard")).outlook(state_of(position))[0][1]

    assert margin(blue=5) > margin(blue=0) + 3


@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
@pytest.mark.parametrize("game", SIX_GAMES)
def test_absurd_weights_still_give_legal_moves_and_finite_values(tmp_path, game, searcher):
    (tmp_path / "wild.azn").write_bytes(encode_weights(*game, SATURATING))
    engine = Engine(weights=tmp_path / "wild.azn")
    for position in [p for p in random_game(6, *game) if p.legal_moves()][:60:5]:
        analysis = engine.analyse(position, nodes=3000, searcher=searcher)
        assert analysis.move in position.legal_moves()
        assert all(math.isfinite(c.margin + c.win_probability) for c in analysis.candidates)
