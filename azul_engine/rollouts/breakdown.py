"""Where a candidate's points go, over the games played so far."""

from collections import Counter

from azul_engine.game.position import Position, state_of
from azul_engine.reasons.outcome import BONUS_POINTS, play_line
from azul_engine.rollouts.first_round import Opening
from azul_engine.rollouts.playout import Playout, play_charging
from azul_engine.rollouts.results import Breakdown

_CELLS = [[(row, column) for column in range(5)] for row in range(5)]


class BreakdownTally:
    def __init__(self, position: Position, opening: Opening) -> None:
        self._scores = position.scores
        self._opening_floors = [0] * position.players
        for move in (opening.move.text, *opening.continuation):
            if position != opening.start:
                position = play_charging(position, move, self._opening_floors)
        self._games = 0
        self._points = [dict.fromkeys(("all", "floor", *BONUS_POINTS), 0.0) for _ in self._scores]
        self._filled = [Counter[tuple[int, int]]() for _ in self._scores]

    def add(self, playout: Playout) -> None:
        self._games += 1
        boards, outcomes = (
            state_of(playout.end).fields().players,
            play_line(playout.end, ()).players,
        )
        for seat, points in enumerate(self._points):
            points["all"] += boards[seat].score - self._scores[seat] - playout.score_luck[seat]
            points["floor"] += self._opening_floors[seat] + playout.floors[seat]
            for bonus in outcomes[seat].bonuses:
                points[bonus.kind] += BONUS_POINTS[bonus.kind]
            wall = boards[seat].wall
            self._filled[seat].update((r, c) for row in _CELLS for r, c in row if wall[r][c] != ".")

    def means(self) -> tuple[Breakdown, ...]:
        return tuple(map(self._mean, self._points, self._filled))

    def _mean(self, points: dict[str, float], filled: Counter[tuple[int, int]]) -> Breakdown:
        """Luck comes off the wall's points, so that the totals give the candidate's lead."""
        everything, *parts = (each / self._games for each in points.values())
        floor, rows, columns, colors = parts
        cells = tuple(tuple(filled[cell] / self._games for cell in row) for row in _CELLS)
        return Breakdown(everything - sum(parts), floor, rows, columns, colors, cells)
