"""An SVG plot of the first engine's Elo and its interval as the games mount up."""

from collections.abc import Sequence

from azul_engine.arena.games.conditions import Conditions
from azul_engine.arena.results.chart import Panel, Point, chart_svg, text
from azul_engine.arena.results.report import elo_text, title
from azul_engine.arena.statistics import Estimate, Outcomes, estimate
from azul_engine.formats.wording import counted

_TOP, _BOTTOM, _HEIGHT = 64, 370, 420


def plot_svg(conditions: Conditions, history: Sequence[Outcomes]) -> str:
    """Values that are unbounded, or too early to fit the scale, run off the plot's edge."""
    players, games_a_deal = conditions.players, conditions.schedule.first_engines_games_a_deal
    found = [estimate(outcomes, players) for outcomes in history if outcomes]
    latest = found[-1] if found else Estimate()
    settled = found[len(found) // 10 :]
    finite = [0.0, *(elo for each in settled for elo in each.elo_interval if elo is not None)]
    padding = max(10.0, (max(finite) - min(finite)) / 10)
    panel = Panel(
        _TOP, _BOTTOM, latest.deals * games_a_deal, min(finite) - padding, max(finite) + padding
    )

    def point(each: Estimate, elo: float | None, side: int) -> Point:
        beyond = side * 10 * (panel.high - panel.low)
        return each.deals * games_a_deal, beyond if elo is None else elo

    lower = [point(each, each.elo_interval[0], -1) for each in found]
    upper = [point(each, each.elo_interval[1], 1) for each in found]
    middle = [point(each, each.elo, 1 if each.score else -1) for each in found]
    caption = f"Elo {elo_text(latest)} after {counted(panel.games, 'game')}; 95% interval shaded"
    parts = [
        text(-(_TOP + _BOTTOM) / 2, 16, "Elo", 'text-anchor="middle" transform="rotate(-90)"'),
        *panel.axes("+g"),
        panel.framed(panel.band(lower, upper), panel.line(middle)),
    ]
    return chart_svg(title(conditions), caption, _HEIGHT, parts)
