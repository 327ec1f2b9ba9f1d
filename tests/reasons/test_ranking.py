from random import Random
from typing import NamedTuple

import pytest

from azul_engine import GameRecord, Move, Position, reasons
from azul_engine.search.core.goals import goal_of
from tests.game.games import SIX_GAMES, example_document
from tests.review.records import conformance_record, last_choice

EMPTY = "....."


class Line(NamedTuple):
    move: Move
    continuation: list[str]
    win_probability: float
    margin: float
    proven: bool = False

    @property
    def placing(self):
        return self.win_probability

    @property
    def lead(self):
        return self.margin


def explain_ranking(position, lines):
    return reasons.explain_ranking(position, lines, goal_of("win", position.players))


def line(position, moves, win_probability, margin, proven=False):
    first, *rest = moves.split()
    return Line(position.move(first), rest, win_probability, margin, proven)


def explained(position, better, worse, gap=2.0):
    lines = [line(position, better, 0.6, gap), line(position, worse, 0.4, 0)]
    return [{each.code: each for each in told} for told in explain_ranking(position, lines)]


def centre(tiles, own, other, marker=1):
    boards = [{"score": 20, **own}, {"score": 20, **other}]
    table = {"factories": [""] * 5, "center": tiles, "marker": marker}
    return Position.from_dict({"round": 4, "to_move": 0, "players": boards, **table})


def test_a_move_that_scores_less_this_round_is_not_credited_with_points():
    example = Position.from_dict(example_document())
    best, worse = explained(
        example, "4B5 CR5 2K1 1B1 CW3 CK4 CRF CYF CB4", "4B1 CK4 1B5 2R5 CB4 CR5 CKF CW1 CY3"
    )
    assert best["gains_later"].text == (
        "It is 4 points behind 4B1 once this round is scored; "
        "its main advantage lies beyond the round."
    )
    assert worse["loses_later"].numbers == {"lead": 4}
    assert not any("points" in each.numbers for each in best.values())


def test_a_denied_line_and_its_bonus_are_named():
    column = ["B....", "W....", "K....", "R....", EMPTY]
    position = centre("YK", {}, {"wall": column, "lines": ["", "", "", "", "YYYY"]})
    best, worse = explained(position, "CY1 CK4", "CK1 CY5")
    assert best["denies_line"].text == (
        "The opponent does not fill line 5 with yellow, and scores 0 points on the wall, "
        "against 5 after CK1."
    )
    assert next(iter(worse)) == "allows_bonus"
    assert worse["allows_bonus"].numbers == {"player": 1, "column": 0, "points": 7}


def test_tiles_forced_to_the_opponents_floor():
    position = centre(
        "RRRB", {}, {"lines": ["", "K", "K", "K", "K"], "wall": ["..R..", *[EMPTY] * 4]}
    )
    best, _ = explained(position, "CB1 CRF", "CR3 CB1")
    assert best["opponent_floor"].numbers == {"player": 1, "points": 6, "versus_points": 1}


def test_the_marker_an_opened_bonus_and_a_prepared_line():
    table = centre("B", {}, {}, marker=None).to_dict() | {"bag": None, "lid": None}
    table["factories"][0] = "RRRR"
    table["players"][0] |= {"wall": [EMPTY, "W....", "K....", "R....", EMPTY]}
    best, worse = explained(Position.from_dict(table), "CB1 1R4", "1R5 CB1", gap=0.6)
    assert best["opens_bonus"].numbers == {"column": 0, "points": 7}
    assert worse["gives_up_start"].text == "The opponent starts the next round; not so after CB1."
    best, _ = explained(Position.from_dict(table), "1R5 CB1", "CB1 1R4")
    assert best["prepares_line"].numbers == {"line": 4, "color": 2}


def test_the_result_and_whether_the_game_ends():
    best, worse = explained(last_choice(), "CR1", "CRF")
    assert best["wins_game"].numbers == {"score": 27, "opponent_score": 22}
    assert worse["loses_game"].text == "The game ends in a loss, 19 to 22 with end bonuses."
    position = centre("R", {"wall": ["BY.KW", *[EMPTY] * 4]}, {"score": 60})
    best, worse = explained(position, "CR2", "CR1")
    assert list(best) == ["prolongs_game"] and list(worse) == ["ends_game"]


def test_lines_that_stop_short_are_compared_at_one_length():
    example = Position.from_dict(example_document())
    best, _ = explained(example, "4B5 CR5 2K1 1B1", "4BF CR5")
    assert (
        best["wall_points"].text
        == "Scores 6 points on the wall within 2 moves, against 5 after 4BF."
    )


@pytest.mark.parametrize(
    ("values", "code"),
    [((0.51, 0.2), "too_close"), ((0.535, 0.7), "too_close"), ((0.5, 0, True), "equal")],
)
def test_moves_of_one_value_get_no_story(values, code):
    position = last_choice()
    lines = [line(position, "CR2", *values), line(position, "CR3", 0.5, 0, True)]
    assert [[each.code for each in told] for told in explain_ranking(position, lines)] == [
        [code]
    ] * 2


def test_a_compared_move_that_beats_the_first_is_told_as_the_better():
    position = last_choice()
    first, compared = explain_ranking(
        position, [line(position, "CRF", 0, -3), line(position, "CR1", 1, 5)]
    )
    assert (first[0].code, compared[0].code) == ("loses_game", "wins_game")
    assert compared[1].numbers == {"points": 5, "versus_points": 0}


def test_the_best_move_may_be_listed_again_or_alone():
    position = last_choice()
    best, worse = line(position, "CR1", 1, 5), line(position, "CRF", 0, -3)
    first, again, _ = explain_ranking(position, [best, best, worse])
    assert first == again and first[0].versus == "CRF"
    ((alone,),) = explain_ranking(position, [best])
    assert alone.to_dict() == {
        "code": "round_score",
        "text": "Scores 5 points on the wall this round.",
        "versus": "",
        "numbers": {"points": 5, "floor_points": 0},
    }


@pytest.mark.parametrize(("players", "variant"), SIX_GAMES)
def test_any_two_lines_get_reasons_that_favour_the_better(players, variant):
    random = Random(1)
    signs = {"wall_points": 1, "opponent_floor": 1, "floor": -1, "denies_line": -1}

    def random_line(position, move, *value):
        moves, after = [move.text], position.play(move)
        while after.legal_moves() and random.random() < 0.95:
            moves.append(random.choice(after.legal_moves()).text)
            after = after.play(moves[-1])
        return line(position, " ".join(moves), *value)

    for step in GameRecord.from_dict(conformance_record(players, variant)).replay():
        if len(legal := step.before.legal_moves()) > 1:
            one, other = random.sample(legal, 2)
            lines = [random_line(step.before, one, 0.6, 2), random_line(step.before, other, 0.4, 0)]
            best, worse = explain_ranking(step.before, lines)
            assert len(best) == len(worse) > 0
            for reason in (each for each in best if each.code in signs):
                gain = reason.numbers["points"] - reason.numbers["versus_points"]
                assert gain * signs[reason.code] > 0
