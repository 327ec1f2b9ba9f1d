"""What the tests of matches share."""

import json
import pickle
import shlex
import sys
import time
from pathlib import Path

import psutil

from azul_engine.arena import run_match
from azul_engine.arena.executors import Executor

AZUL_ENGINE = [sys.executable, "-m", "azul_engine"]
SAMPLES = Path(__file__).parents[1] / "samples"
SIMPLE_ENGINE = Path(__file__).parents[2] / "examples" / "simple_engine.py"


def program(*arguments, options=""):
    return f"cmd{options}:{shlex.join([sys.executable, *map(str, arguments)])}"


def faulty(how, log, options="", **ready):
    announcement = [json.dumps({"ready": True, **ready})] if ready else []
    script = Path(__file__).with_name("faulty_engine.py")
    return program(script, how, log, *announcement, options=f",output={log}{options}")


class InProcess(Executor):
    """Spares a test the start of a worker. `before_task` is given each task's index."""

    def __init__(self, before_task=lambda index: None, restarts=False):
        self.before_task, self.restarts = before_task, restarts

    def map(self, function, tasks):
        pickled = pickle.dumps(function)
        function = pickle.loads(pickled)
        try:
            for index, task in enumerate(tasks):
                self.before_task(index)
                if self.restarts:
                    function.close()
                    function = pickle.loads(pickled)
                yield function(task)
        finally:
            function.close()


def quick_match(engines, **options):
    return run_match(engines, **{"executor": InProcess(), "games": 2, "seed": 1, **options})


def json_lines(path):
    """The whole lines of a file that may still be being written."""
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


def logged(log, key):
    return [entry[key] for entry in json_lines(log) if key in entry]


def games_in(folder):
    return sorted(json_lines(folder / "games.jsonl"), key=lambda game: int(game["id"]))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def without_times(report):
    """A report as JSON, less what depends on the clock."""
    report = json.loads(json.dumps(report, allow_nan=False))
    for engine in report["engines"]:
        del engine["mean_time_ms"], engine["worst_time_ms"]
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
