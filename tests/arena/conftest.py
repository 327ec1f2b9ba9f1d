import pytest

from azul_engine import executors
from tests.arena.matches import InProcess


@pytest.fixture
def log(tmp_path):
    """Where faulty_engine.py notes what it is sent."""
    return tmp_path / "engine.log"


@pytest.fixture(autouse=True)
def executor(monkeypatch):
    """One job runs in this process, since starting a worker would be most of a test's time."""
    in_process, local = InProcess(), executors.LocalExecutor
    monkeypatch.setattr(executors, "LocalExecutor", lambda n: in_process if n == 1 else local(n))
    return in_process
