"""The time of a whole short command, from start to exit: pytest bench/test_startup.py"""

import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(sys.executable).with_name("azul-engine")
POSITION = Path(__file__).parents[1] / "examples" / "position.json"


@pytest.mark.parametrize("output", [[], ["--json"]], ids=["drawn", "json"])
def test_analyse_for_10_ms(benchmark, output):
    command = [PROGRAM, "analyse", POSITION, "--time", "10ms", *output]
    result = benchmark.pedantic(
        subprocess.run, [command], {"capture_output": True}, rounds=15, warmup_rounds=1
    )
    assert result.returncode == 0, result.stderr
