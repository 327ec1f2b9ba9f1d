"""What a tuning run has found: as JSON, in words, and as a plot."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.results.chart import LEFT, Panel, chart_svg, text
from azul_engine.arena.results.figures import Status
from azul_engine.arena.results.report import columns, game_text, labelled
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.tuning.history import History
from azul_engine.arena.tuning.settings import TuningSettings
from azul_engine.formats.wording import counted, listed

_TOP, _PANEL_HEIGHT, _PANEL_PITCH = 84, 160, 216
_PLOTTED_POINTS = 400


@dataclass(frozen=True)
class TuningResult:
    """`engine` is as it was given, without the run's limits."""

    engine: EngineSpec
    conditions: Conditions
    against_field: bool
    settings: TuningSettings
    history: History
    status: Status = "running"
    failure: str | None = None

    @property
    def games_an_iteration(self) -> int:
        return self.conditions.players * (2 if self.against_field else 1)

    @property
    def iterations(self) -> int:
        return math.ceil(self.settings.games / self.games_an_iteration)

    @property
    def games(self) -> int:
        return len(self.history.done) * self.games_an_iteration

    @property
    def planned_games(self) -> int:
        return self.iterations * self.games_an_iteration

    @property
    def tuned_engine(self) -> str:
        own = {**dict(self.engine.own), **self.history.tuned()}
        return str(replace(self.engine, own=tuple(sorted(own.items()))))

    def to_dict(self) -> dict[str, Any]:
        history = self.history
        return {
            "version": 1,
            "status": self.status,
            "options": history.tuned(),
            "engine": self.tuned_engine,
            "games": self.games,
            "planned_games": self.planned_games,
            "forfeits": history.forfeits,
            "ranges": [
                {**option._asdict(), "last": last}
                for option, last in zip(history.ranges, history.values, strict=True)
            ],
            "against_field": self.against_field,
            "signal": self.settings.signal,
            "learning_rate": self.settings.learning_rate,
            "perturbation": self.settings.perturbation,
            "conditions": self.conditions.to_dict(),
            "failure": self.failure,
        }

    def __str__(self) -> str:
        played = counted(self.games, "game")
        if self.status != "finished":
            played += f" of {self.planned_games} ({self.status})"
        if forfeits := self.history.forfeits:
            played += f", {forfeits} of them forfeited"
        field = [spec.shown_name for spec in self.conditions.engines[1:]]
        rate, perturbation = self.settings.learning_rate, self.settings.perturbation
        sizes = f"learning rate {rate:g}, perturbation {perturbation:.3g}"
        set_up = [
            ("Engine", str(self.conditions.engines[0])),
            ("Against", listed(field) if self.against_field else "itself"),
            ("Steps", f"by {self.settings.signal}; {sizes}"),
            ("Game", game_text(self.conditions)),
            ("Played", f"{played}; seed {self.conditions.seed}"),
        ]
        table = [["Option", "Low", "High", "Start", "Tuned"]]
        for option, tuned in zip(self.history.ranges, self.history.tuned().values(), strict=True):
            numbers = (option.low, option.high, option.start, tuned)
            table.append([option.name, *(f"{number:.10g}" for number in numbers)])
        advice = "Test it against the old values, on another seed, before you keep it:"
        lines = [
            f"Tuning {self.engine.shown_name}",
            *labelled(set_up),
            "",
            *columns(table),
            "",
            advice,
        ]
        return "\n".join([*lines, f"  {self.tuned_engine}"])

    def plot_svg(self) -> str:
        caption = f"Each option over {counted(self.games, 'game')}; the tuned value is dashed"
        height = _TOP + _PANEL_PITCH * len(self.history.ranges)
        return chart_svg(f"Tuning {self.engine.shown_name}", caption, height, self._panels())

    def _panels(self) -> Iterator[str]:
        history, tuned = self.history, self.history.tuned()
        for number, (option, path) in enumerate(zip(history.ranges, history.paths, strict=True)):
            top, value = _TOP + _PANEL_PITCH * number, tuned[option.name]
            panel = Panel(top, top + _PANEL_HEIGHT, self.games, option.low, option.high)
            last = len(path) - 1
            shown = (*range(0, last, last // _PLOTTED_POINTS + 1), last)
            walk = panel.line((step * self.games_an_iteration, path[step]) for step in shown)
            yield text(LEFT, top - 8, f"{option.name} = {value:.10g}", 'font-weight="bold"')
            yield from panel.axes()
            yield panel.framed(walk, panel.line([(0, value), (self.games, value)], dashed=True))
