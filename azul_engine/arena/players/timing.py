"""Fitting a clock to an engine: one that is slow to reach, or one that knows only a time a move."""

from collections import deque
from statistics import fmean

from azul_engine.arena.players.base import MoveRequest
from azul_engine.game.position import Position
from azul_engine.search.clock import Clock

_ROUNDS = 5  # the fewest that a game can have, and the usual number
_MOVES_PER_ROUND = {"standard": 6, "gray": 9}  # for one seat; a little over the mean
_DELAYS_KEPT = 16


def even_share_ms(clock: Clock, position: Position) -> int:
    """A safe time for one move, in whole milliseconds."""
    share = clock.remaining_ms / _moves_left(position) + clock.increment_ms
    return max(1, int(min(share, clock.remaining_ms / 2)))


class DelayAllowance:
    """Learns what each move costs beyond its search, in pipes, queues or the network.

    That is how much lower the clock is at a seat's next turn than the search's own time explains.
    """

    def __init__(self) -> None:
        self._delays_ms = deque[float](maxlen=_DELAYS_KEPT)
        self._game_id = ""
        self._expected_ms: dict[int, float] = {}

    def clock_for_search(self, request: MoveRequest) -> Clock | None:
        if not (clock := request.clock):
            return None
        expected_ms = self._expected_ms.pop(request.position.to_move, None)
        if expected_ms is not None and request.game_id == self._game_id != "":
            self._delays_ms.append(max(0.0, expected_ms - clock.remaining_ms))
        if not self._delays_ms:
            return clock
        gain_ms = clock.increment_ms - fmean(self._delays_ms)
        reserve_ms = max(self._delays_ms) + max(0.0, -gain_ms) * _moves_left(request.position)
        return Clock(max(0.0, clock.remaining_ms - reserve_ms), max(0.0, gain_ms))

    def note_search(self, request: MoveRequest, elapsed_ms: float) -> None:
        if request.game_id != self._game_id:
            self._game_id, self._expected_ms = request.game_id, {}
        if clock := request.clock:
            left_ms = clock.remaining_ms - elapsed_ms + clock.increment_ms
            self._expected_ms[request.position.to_move] = left_ms


def _moves_left(position: Position) -> int:
    return _MOVES_PER_ROUND[position.variant] * max(1, _ROUNDS + 1 - position.round)
