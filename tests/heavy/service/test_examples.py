"""The example frontends, and the manual's lines, against a real server."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from azul_engine import Position
from tests.game.games import EXAMPLE, ROOT
from tests.service.servers import running_server

LAST_LINE = re.compile(r"Final scores: \[\d+(, \d+)+\], won by player \d")
MANUAL = (ROOT / "docs" / "grpc.md").read_text("utf-8")


@pytest.fixture(scope="module")
def server():
    with running_server(http_port=0) as running:
        yield running


def run(*command, folder=ROOT):
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=100)
    assert result.returncode == 0, result.stderr
    return result.stdout


def manual_block(language, containing):
    blocks = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    [block] = [block for block in blocks if containing in block]
    return block


def test_the_python_frontend_plays_a_whole_game(server):
    assert LAST_LINE.search(run(sys.executable, "examples/frontend.py", server.address))


def test_the_node_frontend_plays_a_whole_game(server, tmp_path):
    folder = tmp_path / "examples" / "node_frontend"
    ignored = shutil.ignore_patterns("node_modules")
    shutil.copytree(ROOT / "examples" / "node_frontend", folder, ignore=ignored)
    shutil.copytree(ROOT / "proto", tmp_path / "proto")
    run("npm", "install", "--no-audit", "--no-fund", "--ignore-scripts", folder=folder)
    assert LAST_LINE.search(run("node", "frontend.mjs", server.address, folder=folder))


def test_the_manuals_curl_line(server):
    line = manual_block("sh", "curl -s").replace("http://127.0.0.1:8080", server.url)
    reply = json.loads(run("sh", "-c", line))
    assert Position.from_json(EXAMPLE.read_text()).move(reply["move"]["text"])


def test_the_manuals_python(server):
    code = manual_block("python", "Client(").replace("127.0.0.1:50051", server.address)
    assert re.search(r"\d \w+ from factory \d", run(sys.executable, "-c", code))
