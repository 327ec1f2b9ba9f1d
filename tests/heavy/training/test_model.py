import math

import numpy as np
import pytest
import torch

from azul_engine import Position
from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.network import Network, kernels
from azul_engine.evaluation.shape import Shape
from azul_engine.evaluation.weights import encode_weights, shipped_network
from azul_engine.game.position import position_of, state_of
from azul_engine.training.encoding import sample_state
from azul_engine.training.folder import TrainingFolder
from azul_engine.training.learner import encoded, losses
from azul_engine.training.model import Model
from azul_engine.training.samples import read_shards, split_by_part, unpack_shard
from azul_engine.training.settings import Seat, Teacher
from azul_engine.training.tables import sum_rows, sum_rows_anywhere
from azul_engine.training.tasks import Batch, Table
from tests.evaluation.networks import EVERY_LAYER
from tests.game.games import ROOT, SIX_GAMES, random_game


def samples_of(players, variant, games=3, ends=4):
    return unpack_shard(Table(players, variant, 100, None, ends).self_play(Batch(1, games)).shard)


def random_model(shape):
    torch.manual_seed(1)
    model = Model(shape)
    with torch.no_grad():
        for parameter in model.parameters():
            parameter += 2.5 / shape.hidden * torch.randn_like(parameter)
        for parameter in model.head.parameters():
            parameter[:, : shape.mix] *= 0.2  # a sharpness near zero would magnify every rounding
    model.inherit(model.export())  # rounds the weights, so that only the arithmetic differs
    return model


def margins(network, positions):
    evaluator = Evaluator(network)
    return [evaluator.outlook(state_of(position))[0][1] for position in positions]


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
@pytest.mark.parametrize("shape", [Shape(), EVERY_LAYER], ids=["smallest", "every layer"])
def test_every_kernel_agrees_with_the_trainer(players, variant, shape):
    model, samples = random_model(shape), samples_of(players, variant)
    rows = encoded(samples, shape)
    with torch.no_grad():
        predicted = model(rows, players)
    banked = rows["banked"][:, 0] - rows["banked"][:, 1:players].max(1)
    assert (predicted.margin[:, 0].numpy() - banked).std() > 0.3  # so the layers have a say

    for kernel in kernels():
        evaluator = Evaluator(Network(players, variant, [model.export()], kernel))
        for sample, log_wins, expected, placings, leads in zip(samples, *predicted, strict=True):
            state = sample_state(sample)
            outlook = evaluator.outlook(state)
            for seat in range(players):
                win, margin, placing, lead = outlook[(state.to_move + seat) % players]
                assert win == pytest.approx(math.exp(log_wins[seat]), abs=0.02)
                assert margin == pytest.approx(float(expected[seat]), abs=0.1, rel=0.02)
                assert placing == pytest.approx(float(placings[seat]), abs=0.02)
                assert lead == pytest.approx(float(leads[seat]), abs=0.1, rel=0.02)


def test_shipped_weights_can_be_trained_further():
    for shipped in shipped_network(3, "standard").parts:
        model = Model(shipped.shape)
        model.inherit(shipped)
        before, after = (
            np.frombuffer(part.weights, "<i2").astype(int) for part in (shipped, model.export())
        )
        assert np.abs(before - after).max() <= 1 < np.abs(before).mean()


def test_a_network_that_grows_keeps_its_values():
    small = random_model(Shape(color_tower=32, second=128)).export()
    large = Model(EVERY_LAYER._replace(mirrored=False))
    large.inherit(small)
    positions = random_game(1, 3)[:40]
    before, after = (
        margins(Network(3, "standard", [p]), positions) for p in (small, large.export())
    )
    assert after == pytest.approx(before, abs=0.03)


def recoloured_and_mirrored(position):
    document, letters = position.to_dict(), str.maketrans("BYRKW", "RBWYK")
    document["factories"] = [tiles.translate(letters) for tiles in document["factories"]]
    document["center"] = document["center"].translate(letters)
    names = {"blue": "red", "yellow": "blue", "red": "white", "black": "yellow", "white": "black"}
    for heap in ("bag", "lid"):
        document[heap] = {names[color]: count for color, count in document[heap].items()}
    for board in document["players"]:
        board["wall"] = [row.translate(letters)[::-1] for row in board["wall"]]
        board["lines"] = [line.translate(letters) for line in board["lines"]]
        board["floor"] = board["floor"].translate(letters)
    return Position.from_dict(document)


@pytest.mark.parametrize("mirrored", [True, False])
def test_a_gray_network_values_the_same_game_alike(mirrored):
    network = Network(2, "gray", [random_model(EVERY_LAYER._replace(mirrored=mirrored)).export()])
    positions = random_game(1, 2, "gray")[:90]
    images = [recoloured_and_mirrored(position) for position in positions]
    assert (margins(network, positions) == margins(network, images)) == mirrored


def test_the_network_sees_how_a_colour_is_split_among_factories():
    network = Network(2, "standard", [random_model(Shape()).export()])
    deals = "BBBR BRRR YYYK YKKK WWWW", "BBYY BBKK RRYY RRKK WWWW"
    first, second = margins(network, [Position.new().deal(factories=d.split()) for d in deals])
    assert first != second


@pytest.mark.parametrize("rectified", [False, True])
@pytest.mark.parametrize("width", [16, 80])
def test_the_fast_row_sums_match_those_that_a_gpu_would_use(width, rectified):
    indexes = np.array([[0, 2, 2], [3, -1, -1], [1, 0, -1]], np.int16)
    rows = (torch.arange(4.0 * width) % 7 - 3).view(4, width)
    results = []
    for method in (sum_rows, sum_rows_anywhere):
        table = rows.clone().requires_grad_()
        sums = method(table, indexes, rectified)
        (sums + 1).square().sum().backward()
        results.append((sums.tolist(), table.grad.tolist()))
    assert results[0] == results[1]
    assert results[0][0][1] == (rows[3].relu() if rectified else rows[3]).tolist()


def test_targets_predict_the_result_of_the_game():
    samples = samples_of(2, "standard", games=40)
    rows, states = encoded(samples, Shape()), [sample_state(sample) for sample in samples]
    assert np.allclose(rows["margin"][:, 0], -rows["margin"][:, 1], atol=1e-3)
    checked = 0
    for row, state in zip(rows, states, strict=True):
        moves = state.legal_moves()
        if len(moves) == 1 and (end := state.play(moves[0])).phase == "over":
            assert row["margin"][0] == end.scores[state.to_move] - end.scores[1 - state.to_move]
            checked += 1
    assert checked


def taught(games, **teacher):
    table = Table(4, "standard", 300, None, teacher=Teacher(exploration=0, **teacher))
    samples = unpack_shard(table.self_play(Batch(1, games)).shard)
    return encoded(samples, Shape()), [sample_state(sample) for sample in samples]


def test_targets_hold_every_players_lead_and_placing():
    checked = 0
    for row, state in zip(*taught(30), strict=True):
        moves = state.legal_moves()
        if len(moves) == 1 and (end := state.play(moves[0])).phase == "over":
            scores = np.roll(end.scores, -state.to_move)
            assert row["lead"] == pytest.approx(scores - (scores.sum() - scores) / 3, abs=1e-3)
            if len(set(scores)) == 4:
                assert row["placing"] == pytest.approx(scores.argsort().argsort() / 3, abs=1e-3)
                checked += 1
    assert checked


def test_a_seats_goal_and_effort_change_the_games():
    tables = [(Seat(),), (Seat(goal="points"),), (Seat(effort=0),), (Seat(), Seat(effort=0))]
    assert len({taught(2, seats=seats)[1][-1].scores for seats in tables}) == len(tables)


def test_a_teacher_does_not_temper_its_champions_odds():
    champion = encode_weights(3, "standard", shipped_network(3, "standard").parts)
    default, plain, tempered = (
        Table(3, "standard", 20, champion, teacher=Teacher(parameters=changes))
        .self_play(Batch(1, 1))
        .shard
        for changes in ({}, {"tempering": 1, "late_tempering": 1}, {"tempering": 0.7})
    )
    assert default == plain != tempered


def test_a_seat_that_makes_mistakes_scores_less_but_not_in_calibration():
    def last_scores(teacher):
        table = Table(2, "standard", 300, None, teacher=teacher)
        ends = [unpack_shard(table.self_play(Batch(seed, 1)).shard)[-1] for seed in range(20)]
        return sum(sum(sample_state(end).scores) for end in ends)

    careful, weak = (Teacher(exploration=0, seats=(Seat(mistakes=share),)) for share in (0, 1))
    assert last_scores(weak) < 0.9 * last_scores(careful)
    assert last_scores(weak.for_results()) == last_scores(careful)


def test_the_ends_of_rounds_may_have_a_decay_of_their_own():
    (short, states), (long, _) = (taught(2, decay=decay) for decay in (0.5, 1))
    mixed, _ = taught(2, decay=1, end_decay=0.5)
    ends = np.array([[state.phase == "deal"] for state in states])
    assert np.array_equal(mixed["lead"], np.where(ends, short["lead"], long["lead"]))
    assert not np.array_equal(mixed["lead"], long["lead"])


def test_branches_add_ends_of_rounds():
    plain, branched = (split_by_part(samples_of(2, "standard", 10, n)) for n in (0, 20))
    phases = [{sample_state(sample).phase for sample in own} for own in branched]
    assert phases == [{"offer"}, {"deal"}, {"offer"}, {"deal"}]
    assert len(branched[1]) + len(branched[3]) > len(plain[1]) + len(plain[3]) + 10 * 10
    assert len(branched[2]) > 3 * len(plain[2])  # the round after each is played out


def test_goals_are_the_best_lines_that_the_tiles_could_complete():
    samples = np.concatenate(split_by_part(samples_of(2, "standard"))[::2])
    for sample, row in zip(samples, encoded(samples, Shape()), strict=True):
        document = position_of(sample_state(sample)).to_dict()
        board = document["players"][document["to_move"]]
        for color, letter in enumerate("BYRKW"):
            piles = [min(tiles.count(letter), 3) for tiles in document["factories"]]
            largest = min(max(*piles, document["center"].count(letter)), 5)
            total = min("".join([*document["factories"], document["center"]]).count(letter), 11)
            worths = row["boards"]["colors"][0, color] % 11
            goals = [
                (6 * worths[line] + 6 - need, need)
                for line, held in enumerate(board["lines"])
                if letter not in board["wall"][line]
                and set(held) <= {letter}
                and (need := line + 1 - len(held))
            ]
            first = max((goal for goal, need in goals if need <= largest), default=0)
            others = [goal for goal, need in goals if need <= total]
            if first:
                others.remove(first)
            expected = [66 * largest + first, 66 * (6 + total) + max(others, default=0)]
            assert row["reach"][color, 0].tolist() == expected


@pytest.mark.parametrize(
    ("version", "count", "scores", "margin"),
    [(1, 61, (23, 28), -15), (3, 37, (22, 31), -10)],
)
def test_stored_samples_keep_their_meaning(version, count, scores, margin):
    run = TrainingFolder(ROOT / "tests" / "samples" / f"training-v{version}")
    samples = read_shards(run.shards(range(1, 2)))
    states = [sample_state(sample) for sample in samples]
    assert all(type(state).from_fields(state.fields()) == state for state in states)
    assert (len(states), states[-1].scores, states[-1].round) == (count, scores, 5)
    assert encoded(samples, Shape())["margin"][-1, 0] == margin
    unlabelled = losses(Model(Shape()), samples, 2)
    assert unlabelled.lead == unlabelled.placing == 0 < unlabelled.total()
