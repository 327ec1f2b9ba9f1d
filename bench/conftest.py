import importlib
import sys
from pathlib import Path

import pytest


def pytest_addoption(parser):
    parser.addoption("--yardstick", type=Path, help="the reference engine's folder, to time it too")


@pytest.fixture(scope="session")
def yardstick(request):
    folder = request.config.getoption("--yardstick")
    if folder is None:
        return None
    sys.dont_write_bytecode = True
    sys.path.insert(0, str(folder))
    return importlib.import_module("yardstick")
