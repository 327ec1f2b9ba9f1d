"""Long work on the terminal."""

import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from azul_engine.formats.wording import counted

_LOG_SECONDS = 30
_PACE_SECONDS = 600  # long enough for the time left to span several slow deals
_STEPS = 1000


class ProgressBar:
    """A live bar on standard error, or a line now and then if that is a file."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._bar = Progress(
            BarColumn(bar_width=None),
            TextColumn("{task.description}", markup=False),
            TimeRemainingColumn(compact=True),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            speed_estimate_period=_PACE_SECONDS,
            disable=not self._console.is_terminal,
        )
        self._next_line = time.monotonic() + _LOG_SECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._bar.live.is_started:
            self._bar.stop()

    @property
    def has_begun(self) -> bool:
        return bool(self._bar.tasks)

    def update(self, share_done: float, line: str) -> None:
        if not self.has_begun:
            self._bar.add_task("", total=_STEPS, completed=int(_STEPS * share_done))
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=_STEPS * share_done, description=line)
        if self._bar.disable and time.monotonic() >= self._next_line:
            self.say(line)
            self._next_line = time.monotonic() + _LOG_SECONDS

    def say(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def introduce(self, games_kept: int, saved: bool) -> None:
        if games_kept:
            self.say(f"Resuming after {counted(games_kept, 'game')}.")
        elif not saved and self._console.is_terminal:
            self.say("Nothing is saved; --out DIR keeps the results and lets the run resume.")
