"""What a frontend is told about a move: its points, its sentences, and the rule that it breaks."""

import pickle
import re
from itertools import product

import pytest

from azul_engine import IllegalMoveError
from azul_engine.service.wire.positions import position_message
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import ROOT, random_game
from tests.service.mixed_calls import positions_to_move
from tests.service.requests import OPENING, best_move, refusal

PENALTIES = (1, 1, 2, 2, 2, 3, 3)


def tile_points(wall, row, column):
    def run(cells, place):
        return next(
            len(match[0])
            for match in re.finditer("[^.]+", "".join(cells))
            if match.start() <= place < match.end()
        )

    across, down = run(wall[row], column), run([cells[column] for cells in wall], row)
    return across + down if min(across, down) > 1 else max(across, down)


def score_at_round_end(position, move=None):
    """The mover's, on the standard wall, worked out from the position's document alone."""
    document = position.to_dict()
    board = document["players"][position.to_move]
    lines, wall = list(map(len, board["lines"])), list(map(list, board["wall"]))
    letters = [line[:1] for line in board["lines"]]
    floor = len(board["floor"]) + (document.get("marker") == position.to_move)
    if move is not None:
        floor += move.tiles_to_floor + move.takes_marker
        if move.HasField("line"):
            lines[move.line] += move.tiles - move.tiles_to_floor
            letters[move.line] = move.text[1]
    score = board["score"] - sum(PENALTIES[:floor])
    for row, letter in enumerate(letters):
        if lines[row] > row:
            column = ("BYRKW".index(letter) + row) % 5
            wall[row][column] = letter
            score += tile_points(wall, row, column)
    return max(score, 0)


def listed(server, position):
    return server.stub.ListMoves(pb.ListMovesRequest(position=position_message(position))).moves


def test_points_are_what_a_move_adds_if_the_round_ended_now(server):
    seen = set()
    for position in positions_to_move([(2, "standard"), (3, "standard"), (4, "standard")]):
        for move in listed(server, position):
            expected = score_at_round_end(position, move) - score_at_round_end(position)
            assert move.HasField("points") and move.points == expected, (position, move.text)
            seen.add(move.points)
    assert min(seen) < 0 and max(seen) > 4


def test_end_bonuses_are_not_a_moves_points(server):
    bonuses = []
    for seed in range(8):
        last = random_game(seed)[-2]
        for move in listed(server, last):
            assert move.points == score_at_round_end(last, move) - score_at_round_end(last)
            events = last.scoring(move.text)
            bonuses += [one for one in events if "bonus" in one.kind and one.player == last.to_move]
    assert bonuses


def test_a_gray_placements_points_are_its_tiles(server):
    placements = [each for each in random_game(1, 2, "gray") if each.phase == "tiling"]
    assert placements
    for position in placements:
        for move in listed(server, position):
            wall = list(map(list, position.to_dict()["players"][position.to_move]["wall"]))
            wall[move.line][move.column] = "x"
            assert move.points == tile_points(wall, move.line, move.column)


def test_a_turn_lists_its_moves_alike(server):
    turn = server.stub.PlayTurn(pb.PlayTurnRequest(position=position_message(OPENING)))
    assert turn.moves == listed(server, OPENING)


def test_play_move_explains_when_asked(server):
    text = OPENING.legal_moves()[0].text
    request = pb.PlayMoveRequest(position=position_message(OPENING), move=text)
    assert not server.stub.PlayMove(request).explanation
    request.explain = True
    assert server.stub.PlayMove(request).explanation == OPENING.explain(text) != []


def test_each_rule_has_its_code_on_the_wire_and_in_the_manual(server, client):
    texts = [*map("".join, product("19C", "BY", "135")), *map("@".join, product("123", "12"))]
    examples = {}
    for position, text in product(positions_to_move([(2, "standard"), (2, "gray")]), texts):
        try:
            position.move(text)
        except IllegalMoveError as error:
            examples[error.rule] = position, text, error
    manual = (ROOT / "docs/grpc.md").read_text("utf-8").partition("| `rule` |")[2]
    assert set(re.findall(r"^\| `(\w+)`", manual.partition("\n\n")[0], re.M)) == set(examples)
    words = {
        "no_such_factory": "there are only",
        "source_empty": "is empty",
        "color_absent": "has no",
        "line_full": "is full",
        "line_other_color": "holds",
        "color_in_row": "illegal: wall row",
        "not_gray_wall": "only on the gray",
        "tiles_remain": "still tiles",
        "placement_due": "placed now",
        "cell_taken": "is taken",
        "color_in_column": "wall column",
    }
    for rule, (position, text, error) in examples.items():
        assert words[rule] in str(error) and pickle.loads(pickle.dumps(error)).rule == rule
        at = {"position": position_message(position), "move": text}
        for refused in (
            refusal(server.stub.PlayMove, pb.PlayMoveRequest(**at)),
            refusal(server.stub.PlayTurn, pb.PlayTurnRequest(**at)),
            refusal(server.stub.BestMove, best_move(position, compare=[text])),
        ):
            assert (refused.reason, refused.metadata) == ("ILLEGAL_MOVE", {"rule": rule})
        with pytest.raises(IllegalMoveError) as remote:
            client.play_move(position, text)
        assert remote.value.rule == rule
