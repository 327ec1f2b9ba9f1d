import functools
import json

import pytest

from azul_engine import Engine, Position
from azul_engine.arena.suite.positions import SHIPPED, read_suite
from azul_engine.arena.suite.proof import prove_margins
from tests.arena.matches import faulty


@pytest.fixture(scope="module")
def shipped():
    return read_suite(SHIPPED)


@pytest.fixture
def three(tmp_path):
    path = tmp_path / "three.jsonl"
    path.write_text("\n".join(SHIPPED.read_text().splitlines()[:3]))
    return path


def test_the_shipped_positions_are_distinct_labelled_and_can_be_failed(shipped):
    assert len({entry.position for entry in shipped}) == len(shipped) == 300
    assert all(min(entry.margins.values()) < max(entry.margins.values()) for entry in shipped)
    assert SHIPPED.read_text().count('"source":"computed by azul-engine') == len(shipped)


def test_the_loss_is_that_of_the_moves_played(cli, log, three, shipped):
    report = cli("suite", faulty("behave", log), three, "--time", "1min", "--json").json()
    losses = [
        max(margins.values()) - margins[position.legal_moves()[0].text]
        for _, position, margins in shipped[:3]
    ]
    assert (report["positions"], report["solved"]) == (3, losses.count(0))
    assert report["mean_loss"] == pytest.approx(sum(losses) / 3)
    assert [miss["loss"] for miss in report["misses"]] == sorted(filter(None, losses), reverse=True)


def test_a_long_search_solves_them_and_the_default_repeats(cli, three):
    assert "3 (100.0%)" in cli("suite", "expectimax", three, "--nodes", 20_000_000).stdout
    assert cli("suite", "mcts", three, "--json") == cli("suite", "mcts", three, "--json")


def test_a_forfeit_loses_the_most_and_many_stop_the_run(cli, log, three, shipped):
    (miss,) = (
        miss
        for miss in cli("suite", faulty("illegal", log, ",time=1min"), three, "--json").json()[
            "misses"
        ]
        if miss["fault"]
    )
    margins = shipped[0].margins.values()
    assert (miss["line"], miss["move"], miss["loss"]) == (1, None, max(margins) - min(margins))
    failed = cli("suite", faulty("always-error", log))
    assert failed.status == 1 and "8 of its last 8 positions" in failed.stderr


def test_a_bare_position_is_proven_as_plain_minimax_would(cli, tmp_path, shipped):
    @functools.cache
    def margin(position, seat):
        if position.phase == "over":
            return position.scores[seat] - position.scores[1 - seat]
        best = max if position.to_move == seat else min
        return best(margin(position.play(move), seat) for move in position.legal_moves())

    position = shipped[0].position
    engine = Engine(memory_mb=8)
    while len(position.legal_moves()) > 10:
        position = position.play(engine.analyse(position, nodes=10**7, top=1).move)
    values = {m.text: margin(position.play(m), position.to_move) for m in position.legal_moves()}
    assert prove_margins(engine, position) == values
    (tmp_path / "own").write_text(position.to_text())
    assert cli("suite", "expectimax", tmp_path / "own", "--json").json()["solved"] == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "version 2 is newer"),
        ({"margins": {}}, "every legal move needs one"),
        ({"margins": {"9R1": 1}}, "9R1 is illegal"),
        ({"margins": [1]}, "must be an object"),
        ({"position": Position.new().to_text()}, "no move to make"),
        ({"position": Position.new(3).deal(1).to_dict(), "margins": None}, "cannot be proven"),
    ],
)
def test_a_bad_line_is_refused_by_its_number(cli, three, change, message):
    first, second, _ = three.read_text().splitlines()
    three.write_text(f"{first}\n{json.dumps({**json.loads(second), **change})}")
    refused = cli("suite", "greedy", three)
    assert refused.status == 2 and "line 2" in refused.stderr and message in refused.stderr
