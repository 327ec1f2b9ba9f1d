"""The contract of an executor."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable
from typing import Self, TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


class Executor(ABC):
    """Runs tasks in other processes. As a context manager, it closes on exit."""

    @abstractmethod
    def map(
        self, function: Callable[[Task], Result], tasks: Iterable[Task]
    ) -> Generator[Result, None, None]:
        """Yield `function(task)` once for each task, in the order in which they finish.

        Tasks are drawn only as workers come free, so they may be endless; closing the generator
        abandons those under way. A task whose worker dies is run again, and an exception from a
        task is raised here. Everything travels by pickle, so `function` must be importable.

        Each worker keeps its own copy of `function` from task to task, so a callable object can
        hold what is slow to load. If it has a `close` method, that is called at the end,
        possibly from another thread while a task is still running.
        """

    def close(self) -> None:  # noqa: B027 (not every executor holds something)
        """Let go of the workers."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def close_function(function: object) -> None:
    close = getattr(function, "close", None)
    if close is not None:
        close()
