"""A running match on the terminal."""

from azul_engine.arena.players.base import UNTIMED_LIMIT_MS
from azul_engine.arena.results.figures import MatchFigures
from azul_engine.arena.results.progress_bar import ProgressBar
from azul_engine.arena.results.report import elo_text
from azul_engine.arena.spec_options import duration_text
from azul_engine.formats.wording import counted


class MatchProgress(ProgressBar):
    def __init__(self, saved: bool) -> None:
        super().__init__()
        self._saved = saved

    def __call__(self, result: MatchFigures) -> None:
        if not self.has_begun:
            self.introduce(result.total_games, self._saved)
            self._warn_of_untimed_programs(result)
        # A sequential test has no known length, so its bar shows the way to the nearer bound.
        if (sprt := result.conditions.sprt) and result.llr is not None:
            self.update(max(result.llr / bound for bound in sprt.bounds), _line(result))
        else:
            self.update(result.total_games / result.planned_games, _line(result))

    def _warn_of_untimed_programs(self, result: MatchFigures) -> None:
        for spec in result.conditions.engines:
            if spec.kind == "cmd" and not (spec.search.time_ms or spec.search.clock):
                self.say(
                    f"{spec.shown_name} has only a node limit, so it may take "
                    f"{duration_text(UNTIMED_LIMIT_MS)} a move; if it ignores nodes, set a time."
                )


def _line(result: MatchFigures) -> str:
    sprt = result.conditions.sprt
    parts = [
        f"{result.total_games}{'' if sprt else f'/{result.planned_games}'} games",
        f"+{result.wins} ={result.draws} -{result.losses}",
        f"Elo {elo_text(result.estimate)}",
    ]
    if result.conditions.players > 2 and result.placing is not None:
        parts.append(f"placing {result.placing:.1%}")
    if sprt:
        parts.append(f"LLR {result.llr:z.2f}")
    if forfeits := sum(sum(engine.faults.values()) for engine in result.engines):
        parts.append(counted(forfeits, "forfeit"))
    return "  ".join(parts)
