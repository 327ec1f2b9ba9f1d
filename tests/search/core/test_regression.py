"""The Gaussian process against its textbook form, solved by elimination."""

from random import Random

import pytest

from azul_engine import Position
from azul_engine.game.position import state_of
from azul_engine.search.expectimax.regression import fitted_points

COMMON_VARIANCE = COMMON_LUCK = 2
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


def kernel(one, other, row_share):
    shared = [a == b for a, b in zip(terms(one), terms(other), strict=True)]
    return (
        COMMON_VARIANCE + row_share * sum(shared) / len(shared) + (1 - row_share) * (one is other)
    )


def solved(rows):
    for pivot, own in enumerate(rows):
        own[:] = [each / own[pivot] for each in own]
        for row in rows:
            if row is not own:
                row[:] = [a - row[pivot] * b for a, b in zip(row, own, strict=True)]
    return [row[-1] for row in rows]


@pytest.mark.parametrize(("players", "row_share"), [(2, 0.6), (2, 0), (4, 0.9)])
def test_corrections_are_the_posterior_mean(players, row_share):
    random, ends, samples = Random(2), ends_of_a_round(players, 20), []
    for _ in range(25):  # so some ends are sampled again, and some never
        tier = random.randrange(len(NOISE_BY_TIER))
        samples.append((random.choice(ends[:14]), tier, random.gauss(1, 2), NOISE_BY_TIER[tier]))
    latest = {id(sample[0]): sample for sample in samples}.values()
    equations = [
        [
            kernel(end, other, row_share) + noise * ((end is other) + COMMON_LUCK * (tier == its))
            for other, its, *_ in latest
        ]
        + [error]
        for end, tier, error, noise in latest
    ]
    weighted = list(zip(solved(equations), latest, strict=True))
    expected = [sum(w * kernel(end, one[0], row_share) for w, one in weighted) for end in ends]
    assert fitted_points(samples, ends, row_share) == pytest.approx(expected, abs=0.002)
