"""The page's model, in Node and with no browser."""

import os
import subprocess
from pathlib import Path

import pytest

SUITES = sorted(Path(__file__).with_name("model").glob("*.test.mjs"))


@pytest.mark.parametrize("suite", SUITES, ids=lambda path: path.name)
def test_model(suite, url):
    environment = os.environ | {"BOARD_URL": url}
    run = subprocess.run(["node", suite], env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
