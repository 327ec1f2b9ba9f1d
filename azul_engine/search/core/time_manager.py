"""How much of the clock a move may take.

The time in hand is shared among the moves that the player can expect, by weight. A round's first
moves weigh most, since its last are solved at once.
"""

from azul_engine.rules.game_state import GameState
from azul_engine.search.clock import Clock
from azul_engine.search.core.parameters import SearchParams

MIN_TIME_MS = 0.01
PILES_PER_FACTORY = 2.95  # the colours among four tiles, on average
PILES_PER_MOVE = 1.42  # more than one, since what is left on a factory merges with the centre
PLACEMENTS_PER_ROUND = 3


def allot_ms(clock: Clock, state: GameState, params: SearchParams) -> float:
    sure, possible = _move_weights(state, params)
    in_hand = max(clock.remaining_ms - params.reserve_ms, 0)
    allowance = in_hand + clock.increment_ms * (len(sure) - 1)
    if params.even_time:
        share = allowance / len(sure)
    else:
        expected = sum(sure) + params.overrun_chance * sum(possible)
        share = params.overspend * allowance * sure[0] / expected
    return max(min(share, params.most_clock_share * in_hand), MIN_TIME_MS)


def _move_weights(state: GameState, params: SearchParams) -> tuple[list[float], list[float]]:
    """Of the mover's moves in the shortest game, this one first; then of a further round."""
    step = PILES_PER_MOVE * state.players
    placements = [params.placement_piles] * PLACEMENTS_PER_ROUND * (state.variant == "gray")

    def weights(piles: float, rounds_ahead: int) -> list[float]:
        left = [piles - step * turn for turn in range(int(-(-piles // step)))]
        scale = params.time_per_round**rounds_ahead
        return [scale * count**params.time_per_pile for count in (*left, *placements)]

    # On average a player's first move of a round comes after half of the others have moved.
    first_piles = PILES_PER_FACTORY * (2 * state.players + 1) - (step - PILES_PER_MOVE) / 2
    rounds, may_go_on = state.rounds_to_come()
    sure = weights(state.piles(), 0)
    for ahead in range(1, rounds + 1):
        sure += weights(first_piles, ahead)
    return sure, weights(first_piles, rounds + 1) if may_go_on else []
