"""The example frontends, and the manual's lines, against a real server."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from azul_engine import GameRecord, Position
from tests.game.games import EXAMPLE, ROOT
from tests.service.manual import manual_block
from tests.service.servers import running_server

LAST_LINE = re.compile(r"Final scores: \[\d+(, \d+)+\], won by player \d")
RECORD = ROOT / "examples" / "game.json"


@pytest.fixture(scope="module")
def server():
    with running_server(http_port=0) as running:
        yield running


def run(*command, folder=ROOT):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=100)
    assert result.returncode == 0, result.stderr
    return result.stdout


def check_frontend(server, *command, folder=ROOT):
    def calls(method):
        return server.metric("azul_call_seconds_count", method=method) or 0

    before = calls("PlayTurn")
    played = run(*command, server.address, folder=folder)
    assert LAST_LINE.search(played)
    assert calls("PlayTurn") - before == played.count("Player 1:") + 1
    assert calls("PlayMove") == calls("Deal") == calls("ListMoves") == 0
    shown = run(*command, server.address, RECORD, folder=folder)
    assert len(shown.splitlines()) == len(GameRecord.from_file(RECORD).replay())


def test_the_python_frontend_plays_a_whole_game(server):
    check_frontend(server, sys.executable, "examples/frontend.py")


def test_the_node_frontend_plays_a_whole_game(server, tmp_path):
    folder = tmp_path / "examples" / "node_frontend"
    ignored = shutil.ignore_patterns("node_modules")
    shutil.copytree(ROOT / "examples" / "node_frontend", folder, ignore=ignored)
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", folder=folder)
    check_frontend(server, "node", "frontend.mjs", folder=folder)


def test_the_manuals_curl_line(server):
    line = manual_block("grpc.md", "sh", "curl -s").replace("http://127.0.0.1:8080", server.url)
    reply = json.loads(run("sh", "-c", line))
    assert Position.from_json(EXAMPLE.read_text()).move(reply["move"]["text"])


def test_the_manuals_python(server):
    code = manual_block("grpc.md", "python", "Client(").replace("127.0.0.1:50051", server.address)
    assert re.search(r"\d \w+ from factory \d", run(sys.executable, "-c", code))
