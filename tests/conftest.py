import io
import json
import sys
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from azul_engine.cli.main import main
from azul_engine.rules import game_state

# Every run tries the same examples, however busy the machine is.
_REPEATABLE = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("repeatable", _REPEATABLE)
settings.register_profile("thorough", _REPEATABLE, max_examples=1500)
settings.load_profile("repeatable")


class CommandResult(NamedTuple):
    status: int
    stdout: str
    stderr: str

    def json(self):
        assert self.status == 0, self.stderr
        return json.loads(self.stdout)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run `azul-engine` in this process, on a plain terminal of 80 columns."""
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        capsys.readouterr()
        with pytest.raises(SystemExit) as exit_info:
            main([str(argument) for argument in arguments])
        return CommandResult(exit_info.value.code or 0, *capsys.readouterr())

    return run


def pytest_addoption(parser):
    parser.addoption("--require-build", type=Path, help="stop unless this build is the one tested")


def pytest_configure(config):
    build = config.getoption("--require-build")
    if build and not Path(game_state.__file__).is_relative_to(build.resolve()):
        raise pytest.UsageError(f"the tests would use {game_state.__file__}, not {build}")
