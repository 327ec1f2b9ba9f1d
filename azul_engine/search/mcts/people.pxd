# How the others choose, with three or four players: as people, who err.
#
# A move's odds are a prior, from how good it looks at once, times a softmax of what it is really
# worth. That is piKL (Jacob et al., 2022) inside prob-max^n (Sturtevant, Zinkevich and Bowling,
# 2006). Values are then smooth, and none rests on one opponent's favour.
from azul_engine.evaluation.layout cimport LATE_ROUND
from azul_engine.evaluation.outlook cimport fast_exp
from azul_engine.rules.state cimport (
    CENTER, COLORS, MAX_MOVES, OFFER, Move, State, move_color, move_source, piles_left,
)
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport Task

cdef enum:
    PILES = COLORS * (CENTER + 1)


cdef inline bint may_err(const Task* task, const State* state) noexcept nogil:
    """Only in choosing a pile, so not when there is just one."""
    return (
        state.players > 2 and state.to_move != task.player and state.phase == OFFER
        and piles_left(state) > 1
    )


cdef inline float foresight_temperature(
    const SearchParams* params, const State* state
) noexcept nogil:
    """The end of a round is easier to foresee than its start."""
    cdef float least = params.late_foresight if state.round >= LATE_ROUND else params.foresight
    return least * (1 + params.haze_per_pile * piles_left(state))


cdef inline float instinct_prior(
    const SearchParams* params, const State* state, float shortfall
) noexcept nogil:
    """For a move that the evaluation puts this far behind the best."""
    cdef float temperature = params.late_instinct if state.round >= LATE_ROUND else params.instinct
    return fast_exp(-shortfall / temperature)


cdef inline void sure_odds(const float* utilities, int count, float* odds) noexcept nogil:
    """Equal moves are equally likely. They can decide which of the others wins, and supposing any
    one of them would promise what the player is free to give away."""
    cdef float rounding = 0.01, best = utilities[0]
    cdef int index
    for index in range(count):
        best = max(best, utilities[index])
    for index in range(count):
        odds[index] = utilities[index] >= best - rounding


cdef inline void people_odds(
    const Move* moves, const float* priors, const float* utilities, int count, float temperature,
    float least_prior, float* odds,
) noexcept nogil:
    """Up to a common factor. A pile has the odds of its likeliest move, which is the one played:
    people misjudge what to take, but not where to put it."""
    cdef float rounding = 0.999, top = utilities[0], top_prior = 0
    cdef float pile_odds[PILES]
    cdef int equals[PILES]
    cdef unsigned char piles[MAX_MOVES]
    cdef int index
    for index in range(count):
        piles[index] = COLORS * move_source(moves[index]) + move_color(moves[index])
        pile_odds[piles[index]] = 0
        equals[piles[index]] = 0
        top = max(top, utilities[index])
        top_prior = max(top_prior, priors[index])
    for index in range(count):
        odds[index] = priors[index] / top_prior
        if odds[index] < least_prior:
            odds[index] = 0
        odds[index] *= fast_exp(max((utilities[index] - top) / temperature, <float>-60))
        pile_odds[piles[index]] = max(pile_odds[piles[index]], odds[index])
    for index in range(count):
        odds[index] *= odds[index] >= rounding * pile_odds[piles[index]]
        equals[piles[index]] += odds[index] > 0
    for index in range(count):
        odds[index] /= max(equals[piles[index]], 1)
