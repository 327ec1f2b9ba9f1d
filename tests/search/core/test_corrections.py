"""Partial pooling against the posterior mean of a multivariate normal, solved by elimination."""

from random import Random

import pytest

from azul_engine import Position
from azul_engine.game.position import state_of
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.expectimax.corrections import fitted_points

NOISE_BY_TIER = (0.5, 0.2, 0.05)


def ends_of_a_round(players, count):
    random, ends = Random(1), {}
    while len(ends) < count:
        position = Position.new(players).deal(1)
        while position.phase != "deal":
            position = position.play(random.choice(position.legal_moves()))
        ends[terms(state_of(position))] = state_of(position)
    return list(ends.values())


def terms(end):
    fields = end.fields()
    return (fields.first_player, *(line for board in fields.players for line in board.lines))


def solved(rows):
    for pivot, own in enumerate(rows):
        own[:] = [each / own[pivot] for each in own]
        for row in rows:
            if row is not own:
                row[:] = [a - row[pivot] * b for a, b in zip(row, own, strict=True)]
    return [row[-1] for row in rows]


@pytest.mark.parametrize(("players", "common", "luck"), [(2, 2, 2), (2, 0.5, 0), (4, 3, 7)])
def test_corrections_are_the_posterior_mean(players, common, luck):
    random, ends, samples = Random(2), ends_of_a_round(players, 20), []
    for _ in range(25):  # so some ends are sampled again, and some never
        tier = random.randrange(len(NOISE_BY_TIER))
        samples.append((random.choice(ends[:14]), tier, random.gauss(1, 2), NOISE_BY_TIER[tier]))
    latest = {id(sample[0]): sample for sample in samples}.values()
    equations = [
        [
            common + (end is other) * (1 + noise) + luck * noise * (tier == its)
            for other, its, *_ in latest
        ]
        + [error]
        for end, tier, error, noise in latest
    ]
    weighted = list(zip(solved(equations), latest, strict=True))
    expected = [sum(w * (common + (end is one[0])) for w, one in weighted) for end in ends]
    params = SearchParams(common_variance=common, common_luck=luck)
    assert fitted_points(samples, ends, params) == pytest.approx(expected, abs=0.002)


def test_when_there_is_no_room_a_sample_of_the_lowest_tier_is_forgotten():
    first, *rest = ends = ends_of_a_round(2, 300)
    samples = [
        (first, 2, 9, 0.05),
        *((end, 0, 0, 0.5) for end in rest[:-1]),
        (rest[-1], 0, -9, 0.5),
    ]
    fitted = fitted_points(samples, ends, SearchParams())
    assert fitted[-1] + 4 < fitted[-2] < fitted[0] - 4
