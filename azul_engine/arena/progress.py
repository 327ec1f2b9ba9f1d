"""A running match on the terminal."""

import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from azul_engine.arena.players.base import UNTIMED_LIMIT_MS
from azul_engine.arena.report import elo_text
from azul_engine.arena.results import MatchResult
from azul_engine.arena.spec import duration_text
from azul_engine.formats.wording import counted

_LOG_SECONDS = 30
_PACE_SECONDS = 600  # long enough for the time left to span several slow deals


class MatchProgress:
    """A live bar on standard error, or a line now and then if that is a file."""

    def __init__(self, saved: bool) -> None:
        self._saved = saved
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

    def __call__(self, result: MatchResult) -> None:
        sprt = result.conditions.sprt
        # A sequential test has no known length, so its bar shows the way to the nearer bound.
        if sprt and result.llr is not None:
            done = max(result.llr / bound for bound in sprt.bounds)
        else:
            done = result.total_games / result.planned_games
        if not self._bar.tasks:
            self._introduce(result)
            self._bar.add_task("", total=1000, completed=int(1000 * done))
            self._bar.start()
        self._bar.update(self._bar.task_ids[0], completed=1000 * done, description=_line(result))
        if self._bar.disable and time.monotonic() >= self._next_line:
            self._say(_line(result))
            self._next_line = time.monotonic() + _LOG_SECONDS

    def _introduce(self, result: MatchResult) -> None:
        if result.total_games:
            self._say(f"Resuming after {counted(result.total_games, 'game')}.")
        elif not self._saved and self._console.is_terminal:
            self._say("Nothing is saved; --out DIR keeps the games and lets the match resume.")
        for spec in result.conditions.engines:
            if spec.kind == "cmd" and not spec.time_ms:
                self._say(
                    f"{spec.name} has only a node limit, so it may take "
                    f"{duration_text(UNTIMED_LIMIT_MS)} a move; if it ignores nodes, set a time."
                )

    def _say(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)


def _line(result: MatchResult) -> str:
    sprt = result.conditions.sprt
    parts = [
        f"{result.total_games}{'' if sprt else f'/{result.planned_games}'} games",
        f"+{result.wins} ={result.draws} -{result.losses}",
        f"Elo {elo_text(result.estimate)}",
    ]
    if sprt:
        parts.append(f"LLR {result.llr:z.2f}")
    if forfeits := sum(sum(engine.faults.values()) for engine in result.engines):
        parts.append(counted(forfeits, "forfeit"))
    return "  ".join(parts)
