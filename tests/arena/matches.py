"""What the tests of matches share."""

import json
import shlex
import sys
import time
from pathlib import Path

import psutil

AZUL_ENGINE = [sys.executable, "-m", "azul_engine"]


def program(*arguments, options=""):
    return f"cmd{options}:{shlex.join([sys.executable, *map(str, arguments)])}"


def faulty(how, log, options=""):
    return program(Path(__file__).with_name("faulty_engine.py"), how, log, options=options)


def json_lines(path):
    """The whole lines of a file that may still be being written."""
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


def logged(log, key):
    return [entry[key] for entry in json_lines(log) if key in entry]


def games_in(folder):
    return sorted(json_lines(folder / "games.jsonl"), key=lambda game: int(game["id"]))


def without_times(report):
    """A report as JSON, less what depends on the clock."""
    report = json.loads(json.dumps(report, allow_nan=False))
    for engine in report["engines"]:
        del engine["moves"], engine["mean_time_ms"], engine["worst_time_ms"]
    return report


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the condition never came true"
        time.sleep(0.01)
