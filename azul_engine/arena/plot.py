"""An SVG plot of the first engine's Elo and its interval as the games mount up."""

import html
import math
from collections.abc import Iterator, Sequence

from azul_engine.arena.conditions import Conditions
from azul_engine.arena.report import elo_text, title
from azul_engine.arena.statistics import Outcomes, estimate
from azul_engine.formats.wording import counted

_WIDTH, _HEIGHT = 760, 420
_LEFT, _RIGHT, _TOP, _BOTTOM = 64, 736, 64, 370
_BLUE = "#1f66b3"
_TICKS = 7
_LONGEST_TITLE = 80


def plot_svg(conditions: Conditions, history: Sequence[Outcomes]) -> str:
    """Values that are unbounded, or too early to fit the scale, run off the plot's edge."""
    players = conditions.players
    points = [estimate(outcomes, players) for outcomes in history if outcomes]
    games = points[-1].deals * players if points else 0
    settled = points[len(points) // 10 :]
    finite = [0.0, *(elo for point in settled for elo in point.elo_interval if elo is not None)]
    padding = max(10.0, (max(finite) - min(finite)) / 10)
    low, high = min(finite) - padding, max(finite) + padding

    def x(game: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * game / max(games, 1), 1)

    def y(elo: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * (elo - low) / (high - low), 1)

    def trace(values: Sequence[tuple[float | None, float]]) -> list[str]:
        beyond = 10 * (high - low)
        return [
            f"{x(point.deals * players)},{y(math.copysign(beyond, side) if elo is None else elo)}"
            for point, (elo, side) in zip(points, values, strict=True)
        ]

    lower = trace([(point.elo_interval[0], -1) for point in points])
    upper = trace([(point.elo_interval[1], 1) for point in points])
    middle = trace([(point.elo, 1 if point.score else -1) for point in points])
    heading = title(conditions)
    heading = heading if len(heading) <= _LONGEST_TITLE else heading[:_LONGEST_TITLE] + "..."
    latest = elo_text(points[-1] if points else estimate({}))
    frame = f'x="{_LEFT}" y="{_TOP}" width="{_RIGHT - _LEFT}" height="{_BOTTOM - _TOP}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {_HEIGHT}" '
        f'width="{_WIDTH}" height="{_HEIGHT}" font-family="sans-serif" font-size="12" role="img">',
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="white"/>',
        f'<clipPath id="frame"><rect {frame}/></clipPath>',
        _text(_LEFT, 26, heading, 'font-size="15" font-weight="bold"'),
        _text(_LEFT, 48, f"Elo {latest} after {counted(games, 'game')}; 95% interval shaded"),
        _text((_LEFT + _RIGHT) / 2, _HEIGHT - 12, "Games", 'text-anchor="middle"'),
        _text(-(_TOP + _BOTTOM) / 2, 16, "Elo", 'text-anchor="middle" transform="rotate(-90)"'),
    ]
    for elo in _ticks(low, high):
        shade = "#ddd" if elo else "#555"
        parts.append(f'<path d="M{_LEFT} {y(elo)}H{_RIGHT}" stroke="{shade}"/>')
        parts.append(_text(_LEFT - 8, y(elo) + 4, f"{elo:+}" if elo else "0", 'text-anchor="end"'))
    for game in _ticks(0, max(games, 1)):
        parts.append(_text(x(game), _BOTTOM + 18, f"{game:,}", 'text-anchor="middle"'))
    parts += [
        '<g clip-path="url(#frame)">',
        f'<polygon points="{" ".join(lower + upper[::-1])}" fill="{_BLUE}" fill-opacity="0.2"/>',
        f'<polyline points="{" ".join(middle)}" fill="none" stroke="{_BLUE}" stroke-width="2"/>',
        f'</g><rect {frame} fill="none" stroke="#999"/></svg>',
    ]
    return "\n".join(parts)


def _text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{html.escape(words)}</text>'


def _ticks(low: float, high: float) -> Iterator[int]:
    """Round numbers across a range."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if step * _TICKS >= high - low)
    yield from range(math.ceil(low / step) * step, math.floor(high) + 1, step)
