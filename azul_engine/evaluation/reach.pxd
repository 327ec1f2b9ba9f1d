# What each player could complete with the tiles that are to be had, colour by colour.
#
# A line that could take a colour is a "goal": the tiles that it needs, and what its cell is worth.
# The network is told a board's best goal within reach of the colour's largest pile, and its best
# other goal within reach of all the colour's tiles. Between rounds those are the next deal's.
from libc.stdint cimport uint8_t

from azul_engine.evaluation.board_inputs cimport LINE_EMPTY, LINE_FULL
from azul_engine.evaluation.layout cimport (
    CELL_AT, LINE_STATES, NEED_STEPS, OWN_GOAL, REACH_LANES, WORTH_STEPS, BoardInputs, Reach,
)
from azul_engine.rules.state cimport COLORS, ROWS


cdef inline void describe_reach(const BoardInputs* inputs, Reach* reach) noexcept nogil:
    """Goals are numbered so that the better is the greater, and 0 is none."""
    cdef uint8_t best[REACH_LANES]  # by the tiles to be had
    cdef uint8_t second[REACH_LANES]
    cdef uint8_t need, goal, within_reach, first, tiles
    cdef unsigned int cell, state
    cdef int color, row, pile
    for color in range(COLORS):
        for tiles in range(REACH_LANES):
            best[tiles] = second[tiles] = 0
        for row in range(ROWS):
            cell = inputs.colors[color][row] - CELL_AT - row * LINE_STATES * WORTH_STEPS
            state = cell // WORTH_STEPS
            need = row + 1 - (state - LINE_FULL) * (state > LINE_FULL)
            goal = (cell % WORTH_STEPS * NEED_STEPS + NEED_STEPS - need) * (
                (state == LINE_EMPTY) | (state > LINE_FULL)
            )
            for tiles in range(REACH_LANES):
                within_reach = goal & -(tiles >= need)
                second[tiles] = max(second[tiles], min(best[tiles], within_reach))
                best[tiles] = max(best[tiles], within_reach)
        for pile in range(NEED_STEPS):
            first = best[pile]
            for tiles in range(REACH_LANES):
                reach.goals[color][pile][tiles] = (
                    second[tiles] if best[tiles] == first else best[tiles]
                )
            reach.goals[color][pile][OWN_GOAL] = first
