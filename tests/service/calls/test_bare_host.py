import json
import subprocess
import sys

from azul_engine import Engine, Position
from tests.game.games import ROOT


def test_every_call_works_without_grpc_or_threads():
    command = [sys.executable, "-m", "tests.service.calls.bare_host", "examples/game.json"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=100)
    assert result.returncode == 0, result.stderr
    last = json.loads(result.stdout)
    assert last.pop("refused") == 3  # INVALID_ARGUMENT
    last = {name: responses[-1] for name, responses in last.items()}
    best = Engine(memory_mb=16).analyse(Position.new().deal(seed=1), nodes=1000, seed=1).move
    assert last["BestMove"]["move"]["text"] == last["Analyse"]["move"]["text"] == best.text
    assert last["NewGame"] == last["Deal"]
    assert last["PlayTurn"]["winners"] and last["ReviewGame"]["summary"]["players"]
