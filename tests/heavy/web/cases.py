"""What the browser tests share."""

import json

import pytest

from tests.game.games import ROOT
from tests.review.records import conformance_record

in_both_browsers = pytest.mark.parametrize("open_tab", ["chromium", "firefox"], indirect=True)

EXAMPLE = json.loads((ROOT / "examples" / "position.json").read_text())
SAMPLES = ROOT / "tests" / "samples"


def opening(players=2, variant="standard", moves=4):
    """A record of a game's first moves."""
    record = conformance_record(players, variant, rounds=1)
    [entry] = record["rounds"]
    return record | {"rounds": [{"factories": entry["factories"], "moves": entry["moves"][:moves]}]}


def play_from(board, document):
    board.load(document, "position.json")
    board.press("Play")
