import subprocess
import sys

import pytest

ENDLESS_COUNT = """
import signal, sys
from azul_engine.game.position import state_of
from azul_engine import Position
state = state_of(Position.new(4).deal(1))
signal.signal(signal.SIGALRM, lambda *_: sys.exit(42))
signal.setitimer(signal.ITIMER_REAL, 0.05)
state.perft(int(sys.argv[1]))
"""


@pytest.mark.parametrize("depth", [9, 100], ids=["inside the round", "beyond the round"])
def test_a_signal_interrupts_perft(depth):
    command = [sys.executable, "-c", ENDLESS_COUNT, str(depth)]
    assert subprocess.run(command, timeout=20).returncode == 42
