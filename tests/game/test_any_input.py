"""Input is refused with a clear error, or else nothing in the engine fails on it.

`make sanitize` runs these, with many more examples, under AddressSanitizer and UBSan.
"""

import contextlib
import json
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import azul_engine
from azul_engine import GameRecord, InputError, Position
from azul_engine.game.position import state_of
from azul_engine.search.options import EVALUATIONS, NoMoveError
from tests.game.damage import damaged
from tests.game.games import EXAMPLE, ROOT, play_on
from tests.game.odd_positions import odd_positions

SEEDS = st.integers(0, 2**32 - 1)
RECORDS = (ROOT / "tests/samples/records_v1.jsonl").read_text().splitlines()


@pytest.fixture(scope="module")
def engine():
    return azul_engine.Engine(memory_mb=8)


@given(odd_positions(), SEEDS)
def test_a_valid_position_plays_to_the_end(position, seed):
    assert Position.from_json(position.to_json()) == position
    assert state_of(position).perft(1) == len(position.legal_moves())
    assert str(position).startswith("Round") and position.to_svg().endswith("</svg>")
    for move in position.legal_moves()[::7]:
        assert position.explain(move)
    game = list(islice(play_on(position, seed), 6000))
    assert game[-1].winners
    for later in [*game[:20], *game[-3:]]:
        assert Position.from_json(later.to_json()) == later == Position.from_text(later.to_text())


@pytest.mark.parametrize("evaluation", EVALUATIONS)
@pytest.mark.parametrize("searcher", ["expectimax", "mcts"])
@given(position=odd_positions(), seed=SEEDS, nodes=st.sampled_from([1, 50, 3000]))
def test_a_valid_position_is_searched(engine, searcher, evaluation, position, seed, nodes):
    options = {"searcher": searcher, "evaluation": evaluation, "nodes": nodes, "seed": seed}
    if not position.legal_moves():
        with pytest.raises(NoMoveError):
            engine.analyse(position, **options)
        return
    analysis = engine.analyse(position, **options)
    assert analysis.move in position.legal_moves()
    json.dumps(analysis.to_dict(), allow_nan=False)
    for candidate in analysis.candidates:
        assert 0 <= candidate.win_probability <= 1
        after = position.play(candidate.move)
        for move in candidate.continuation:
            after = after.play(move)


@given(odd_positions(), st.data(), st.booleans())
def test_a_damaged_position_is_refused_or_sound(position, data, strict):
    try:
        read = Position.from_dict(damaged(data, position.to_dict() | {"lid": None}), strict=strict)
    except azul_engine.PositionError as error:
        assert all(fault.message for fault in error.faults)
    else:
        assert Position.from_dict(read.to_dict(), strict=True) == read


@given(st.sampled_from(RECORDS), st.data(), st.booleans())
def test_a_damaged_record_is_refused_or_sound(text, data, strict):
    try:
        read = GameRecord.from_dict(damaged(data, json.loads(text)), strict=strict)
    except azul_engine.RecordError as error:
        assert all(fault.message for fault in error.faults)
    else:
        assert GameRecord.from_json(read.to_json()) == read


@given(st.integers(0, 700), st.integers(0, 20), st.binary(max_size=6))
def test_damaged_bytes_are_refused_or_sound(start, length, noise):
    data = EXAMPLE.read_bytes()
    with contextlib.suppress(InputError):
        assert Position.from_json(data[:start] + noise + data[start + length :]).players == 2
