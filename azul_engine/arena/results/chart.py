"""Line charts over games, in plain SVG, so that a match needs no plotting library."""

import html
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

WIDTH = 760
LEFT, RIGHT = 64, 736
_BLUE = "#1f66b3"
_MAX_HEADING_LENGTH = 80
_GAME_TICKS = 7
_PIXELS_PER_TICK = 40

Point = tuple[float, float]  # games, and a value


@dataclass(frozen=True)
class Panel:
    """A frame from pixel `top` to `bottom`, for values from `low` to `high`."""

    top: int
    bottom: int
    games: int
    low: float
    high: float

    def axes(self, tick_format: str = "g") -> Iterator[str]:
        for value in _ticks(self.low, self.high, (self.bottom - self.top) // _PIXELS_PER_TICK):
            y, shade = self._y(value), "#ddd" if value else "#555"
            yield f'<path d="M{LEFT} {y}H{RIGHT}" stroke="{shade}"/>'
            label = format(value, tick_format) if value else "0"
            yield text(LEFT - 8, y + 4, label, 'text-anchor="end"')
        for game in _ticks(0, max(self.games, 1), min(_GAME_TICKS, max(self.games, 1))):
            yield text(self._x(game), self.bottom + 18, f"{game:,.0f}", 'text-anchor="middle"')

    def framed(self, *shapes: str) -> str:
        """The shapes, cut off at the frame."""
        box = f'x="{LEFT}" y="{self.top}" width="{RIGHT - LEFT}" height="{self.bottom - self.top}"'
        return (
            f'<clipPath id="frame{self.top}"><rect {box}/></clipPath>'
            f'<g clip-path="url(#frame{self.top})">{"".join(shapes)}</g>'
            f'<rect {box} fill="none" stroke="#999"/>'
        )

    def line(self, points: Iterable[Point], dashed: bool = False) -> str:
        style = 'stroke-dasharray="6 4"' if dashed else 'stroke-width="2"'
        return f'<polyline points="{self._trace(points)}" fill="none" stroke="{_BLUE}" {style}/>'

    def band(self, lower: Sequence[Point], upper: Sequence[Point]) -> str:
        outline = self._trace([*lower, *reversed(upper)])
        return f'<polygon points="{outline}" fill="{_BLUE}" fill-opacity="0.2"/>'

    def _trace(self, points: Iterable[Point]) -> str:
        return " ".join(f"{self._x(games)},{self._y(value)}" for games, value in points)

    def _x(self, games: float) -> float:
        return round(LEFT + (RIGHT - LEFT) * games / max(self.games, 1), 1)

    def _y(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(self.bottom - (self.bottom - self.top) * share, 1)


def chart_svg(heading: str, caption: str, height: int, parts: Iterable[str]) -> str:
    if len(heading) > _MAX_HEADING_LENGTH:
        heading = heading[:_MAX_HEADING_LENGTH] + "..."
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" role="img" '
            f'width="{WIDTH}" height="{height}" font-family="sans-serif" font-size="12">',
            f'<rect width="{WIDTH}" height="{height}" fill="white"/>',
            text(LEFT, 26, heading, 'font-size="15" font-weight="bold"'),
            text(LEFT, 48, caption),
            text((LEFT + RIGHT) / 2, height - 12, "Games", 'text-anchor="middle"'),
            *parts,
            "</svg>",
        ]
    )


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{html.escape(words)}</text>'


def _ticks(low: float, high: float, count: int) -> list[float]:
    """Round numbers across a range, with at most `count` steps between its ends."""
    smallest = (high - low) / count
    unit: float = 10 ** math.floor(math.log10(smallest))
    step = next(digit * unit for digit in (1, 2, 5, 10) if digit * unit >= smallest)
    return [n * step for n in range(math.ceil(low / step), math.floor(high / step + 1e-9) + 1)]
