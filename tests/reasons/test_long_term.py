import pytest

from azul_engine import Position, analyse
from azul_engine.reasons import ScoreSheets, with_names
from azul_engine.reasons.long_term import long_term_differences
from azul_engine.reasons.score_sheets import Sheet
from azul_engine.reasons.sentences import worded
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.long_term_reasons import MIN_GAMES, open_playouts
from azul_engine.service.wire.messages import analysis_fields
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import SIX_GAMES, example_document
from tests.reasons.test_ranking import line
from tests.review.records import conformance_positions, last_choice

NONE = (0.0,) * 5
BLANK = Sheet(0, 0, NONE, NONE, NONE, NONE, (NONE,) * 2, (NONE,) * 5)
COLUMN = {"columns": (0, 0, 0.68, 0, 0)}, {"columns": (0, 0, 0.31, 0, 0)}


def told(better, worse, loss, *, errors=None, seat=0, players=2):
    """The worse move's reasons, where only one seat's sheets differ."""

    def sheets(fields):
        return tuple(BLANK._replace(**fields) if n == seat else BLANK for n in range(players))

    pair = ScoreSheets(sheets(better), sheets({})), ScoreSheets(sheets(worse), sheets(errors or {}))
    facts = [each.of_worse for each in long_term_differences(*pair, 0, 2, loss, 3)]
    return [worded(code, players, "4B2", **numbers) for code, numbers in facts]


def test_a_bonus_is_told_by_its_chances():
    (reason,) = told(*COLUMN, loss=3)
    assert (reason.code, reason.numbers["column"]) == ("column_chance", 2)
    assert reason.text == (
        "Earns the end bonus for column 3 in 31% of games, against 68% after 4B2: 2.6 points."
    )


def test_a_column_given_up_for_another_is_worth_only_the_difference():
    assert not told(COLUMN[0], {"columns": (0, 0.37, 0.31, 0, 0), "wall": -0.1}, loss=1)
    (reason,) = told(COLUMN[0], {"columns": (0, 0.2, 0.31, 0, 0)}, loss=2)
    assert reason.text.endswith(": 2.6 points, or 1.2 over all columns.")


def test_a_floor_is_put_down_to_a_line_that_stays_blocked():
    blocked = {"floor": -5.8, "blocked": ((0, 0, 0, 0, 1), (0, 0, 0, 0, 0.7))}
    assert told({"floor": -4}, blocked, loss=3)[0].text == (
        "Line 5 stays blocked into round 4 in 70% of games, against 0% after 4B2, "
        "and the floor costs 1.8 points more."
    )
    assert told({"floor": -4}, {"floor": -5.8}, loss=3)[0].code == "later_floor"


def test_nothing_is_cited_within_its_error_or_for_under_half_of_the_loss():
    assert told(*COLUMN, loss=3, errors={"columns": (0, 0, 0.1, 0, 0)})
    assert not told(*COLUMN, loss=3, errors={"columns": (0, 0, 0.2, 0, 0)})
    assert not told(*COLUMN, loss=6)
    both = told(COLUMN[0] | {"wall": 31}, COLUMN[1] | {"wall": 30}, loss=6)
    assert [each.code for each in both] == ["column_chance", "later_wall_points"]


def test_nothing_is_cited_if_the_playouts_prefer_the_other_move():
    assert not told(COLUMN[0], COLUMN[1] | {"wall": 3}, loss=3)


def test_one_opponent_of_three_counts_a_third_and_has_a_name():
    walls = {"wall": 30}, {"wall": 36, "line_points": (0, 0, 0, 5, 0)}
    assert not told(*walls, loss=5, seat=2, players=4)
    reasons = told(*walls, loss=3, seat=2, players=4)
    assert with_names(reasons, ["", "", "{ada}", ""])[0].text == (
        "{ada} scores 36.0 points on the wall by the end of the game, against 30.0 after 4B2; "
        "line 4 makes most of the difference."
    )
    assert with_names(reasons, ["", "", "You", ""])[0].text.startswith("Player 3 scores")


def played_out(position, lines, nodes):
    playouts = open_playouts(position, lines, seed=1)
    Engine(1).play_out(position, playouts, nodes, SearchControl())
    assert playouts.games >= MIN_GAMES and playouts.nodes < nodes + 1000
    return playouts.score_sheets()


def test_playouts_of_a_last_move_give_its_scoring():
    position = last_choice()
    lines = [line(position, move, 0, 0) for move in ("CR1", "CRF")]
    best, worse = (each.means[0] for each in played_out(position, lines, 1000))
    assert (best.wall, best.floor, best.rows, best.cells[0]) == (5, 0, (1, 0, 0, 0, 0), (1,) * 5)
    assert (worse.wall, worse.floor, worse.cells[0]) == (0, -1, (1, 1, 0, 1, 1))


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_playouts_share_their_deals_and_their_chances_agree(players, variant):
    position = next(each for each in conformance_positions(players, variant) if each.round == 4)
    one, other = (line(position, position.legal_moves()[n].text, 0, 0) for n in (0, -1))
    first, again, different = played_out(position, [one, one, other], 100_000 * players)
    assert first == again and first.errors[0] == BLANK
    assert different.errors[0].wall > 0
    for sheet in different.means:
        assert sheet.wall == pytest.approx(sum(sheet.line_points)) and sheet.floor <= 0
        for index in range(5):
            assert sheet.rows[index] <= min(sheet.cells[index])
            assert sheet.columns[index] <= min(row[index] for row in sheet.cells)
            assert sheet.blocked[1][index] <= sheet.blocked[0][index]


def test_an_analysis_pays_for_its_playouts_and_repeats():
    position = Position.from_dict(example_document())
    options = {"nodes": 800_000, "seed": 1, "moves": ["4B1", "4BF"], "explain": True}
    one, again = (analyse(position, **options) for _ in range(2))
    assert one.candidates == again.candidates
    assert 700_000 < one.statistics.nodes < 801_000
    best, worse = (each.reasons[0] for each in one.candidates)
    assert best.numbers["tenths"] == worse.numbers["versus_tenths"] != worse.numbers["tenths"]


def test_every_candidate_of_an_explained_search_gets_its_wall():
    position = Position.from_dict(example_document())
    options = {"nodes": 400_000, "seed": 1, "top": 2, "compare": ["4B1", "4BF"]}
    analysis = analyse(position, **options, explain=True)
    sent = pb.BestMoveResponse(**analysis_fields(analysis))
    walls = [tuple(each.wall_chances) for each in (*sent.candidates, *sent.compared)]
    assert [len(wall) for wall in walls] == [25] * 4 and walls[2] != walls[3]
    assert walls[2][0] == 1  # 4B1 fills the first cell
    assert not analyse(position, **options | {"nodes": 1000}).candidates[0].wall_chances
