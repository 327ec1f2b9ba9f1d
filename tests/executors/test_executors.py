import contextlib
import itertools
import os

import pytest

from azul_engine.arena.executors import open_executor
from azul_engine.formats.errors import EngineFailure, InputError
from tests.executors import tasks


def test_every_task_gives_one_result():
    with open_executor(jobs=2) as executor:
        assert sorted(executor.map(tasks.square, range(50))) == [n * n for n in range(50)]
        assert list(executor.map(tasks.square, [])) == []


def test_results_come_as_they_finish_and_closing_ends_the_workers():
    endless = itertools.chain([600], itertools.repeat(0))
    with contextlib.closing(open_executor(jobs=2).map(tasks.sleep, endless)) as results:
        worker = next(results)
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)


def test_a_function_keeps_its_state_and_is_closed(tmp_path):
    assert list(open_executor().map(tasks.Counting(tmp_path / "calls"), "abc")) == [1, 2, 3]
    assert (tmp_path / "calls").read_text() == "3"


def test_a_task_whose_worker_dies_is_run_again(tmp_path):
    assert list(open_executor().map(tasks.die_once, [tmp_path / "died"])) == ["survived"]


def test_a_task_that_ends_every_worker_is_a_failure():
    with pytest.raises(EngineFailure, match="exited with status 7"):
        list(open_executor().map(os._exit, [7]))


def test_a_tasks_exception_reaches_the_caller():
    with pytest.raises(ValueError, match="invalid literal"):
        list(open_executor().map(int, ["x"]))


def test_no_jobs_is_refused():
    with pytest.raises(InputError, match="jobs"):
        open_executor(jobs=0)
