import pytest

from azul_engine.search.core.findings import Findings, Line
from azul_engine.search.parallel.merging import join_divided_moves


def findings(margins, stop_reason="time"):
    lines = [
        Line(move, 0.5 + margin / 100, margin, 1, [], False) for move, margin in margins.items()
    ]
    return Findings(lines, [], 1, 0, stop_reason)


def margins(result):
    return [(line.move, pytest.approx(line.margin)) for line in result.lines]


def test_divided_moves_are_solved_only_when_all_are():
    solved = findings({1: 2, 3: 0}, stop_reason="solved")
    joined = join_divided_moves([solved, findings({2: 5, 4: 1})])
    assert margins(joined) == [(2, 5), (1, 2), (4, 1), (3, 0)]
    assert joined.stop_reason == "time"
    assert join_divided_moves([solved, solved]).stop_reason == "solved"
