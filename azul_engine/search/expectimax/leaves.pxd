# Valuing a state without searching it. Deepening meets most states again, so values are cached.
from libc.stdint cimport int16_t, int64_t, uint16_t, uint64_t

from azul_engine.evaluation.evaluator cimport Evaluation, predict
from azul_engine.evaluation.outlook cimport ScoreEstimate, Outlook, outlook_of
from azul_engine.rules.state cimport State
from azul_engine.search.core.goals cimport PLACE, POINTS, WIN, Goal
from azul_engine.search.expectimax.corrections cimport Correction, Corrections, correction_at
from azul_engine.search.expectimax.table cimport TableView
from azul_engine.search.expectimax.value cimport (
    CERTAIN, CHANCE_UNIT, MARGIN_UNIT, MAX_MARGIN, POINTS_PER_ODDS, Value, bounded, chance_at,
    corrected, pack_value, uncertain_chance,
)
from azul_engine.system.atomics cimport atomic_load, atomic_store

# A cached word holds the margin, the chance, whether the round is the last, and part of the key.
cdef enum:
    LAST_ROUND_BIT = 32
    CHECK_SHIFT = 33

# Everything that a leaf's value depends on.
cdef struct Leaves:
    Evaluation* evaluation
    const Corrections* corrections  # NULL for the evaluation alone
    int player  # whose values they are, and against whom all the others play
    Goal goal


cdef inline int64_t* cached_word(const TableView* table, uint64_t key) noexcept nogil:
    return table.evaluations + (key & table.evaluation_mask)


cdef inline float points_in(const Leaves* leaves, const Outlook* outlook) noexcept nogil:
    return outlook.margin[leaves.player] if leaves.goal == WIN else outlook.lead[leaves.player]


cdef inline float implied_chance(
    const Leaves* leaves, const ScoreEstimate* estimate, float margin
) noexcept nogil:
    if leaves.goal == POINTS:
        return chance_at(margin / POINTS_PER_ODDS)
    return chance_at(margin * estimate.sharpness)


cdef inline Value final_value(
    const Leaves* leaves, const ScoreEstimate* estimate, int players
) noexcept nogil:
    cdef Outlook outlook
    outlook_of(estimate, players, &outlook)
    cdef float margin = points_in(leaves, &outlook), win = outlook.win[leaves.player]
    cdef float share = outlook.placing[leaves.player] if leaves.goal == PLACE else win
    cdef int chance = <int>(share * CHANCE_UNIT) - CERTAIN
    if leaves.goal == POINTS:  # a tie on points is still better won
        chance = uncertain_chance(implied_chance(leaves, estimate, margin)) + <int>(2 * win) - 1
    return pack_value(chance, <int>(margin * MARGIN_UNIT))


cdef inline uint64_t pack_estimate(
    const Leaves* leaves, const ScoreEstimate* estimate, int players
) noexcept nogil:
    cdef Outlook outlook
    cdef float margin, chance
    if players == 2:
        margin = estimate.scores[leaves.player] - estimate.scores[1 - leaves.player]
    else:
        outlook_of(estimate, players, &outlook)
        margin = points_in(leaves, &outlook)
    if leaves.goal == PLACE:
        chance = outlook.placing[leaves.player]
    else:
        chance = implied_chance(leaves, estimate, margin)
    return (
        <uint16_t>bounded(margin * MARGIN_UNIT, MAX_MARGIN)
        | <uint64_t><uint16_t>uncertain_chance(chance) << 16
        | <uint64_t>estimate.last_round << LAST_ROUND_BIT
    )


cdef inline Value judge(
    const Leaves* leaves, const TableView* table, const State* state, uint64_t key, bint* over
) noexcept nogil:
    cdef uint64_t word = atomic_load(cached_word(table, key))
    cdef uint64_t check = (key ^ table.salt) >> CHECK_SHIFT
    cdef ScoreEstimate estimate
    cdef Correction correction
    over[0] = False
    if word >> CHECK_SHIFT != check:
        predict(leaves.evaluation, state, &estimate)
        if estimate.winners:  # never cached, so that no clash of keys can fake a proof
            over[0] = True
            return final_value(leaves, &estimate, state.players)
        word = check << CHECK_SHIFT | pack_estimate(leaves, &estimate, state.players)
        atomic_store(cached_word(table, key), word)
    if leaves.corrections == NULL or (word >> LAST_ROUND_BIT) & 1:
        return pack_value(<int16_t>(word >> 16), <int16_t>word)
    correction = correction_at(leaves.corrections, state)
    correction.odds += leaves.corrections.sharpening * <int16_t>word / MARGIN_UNIT
    return corrected(<int16_t>(word >> 16), <int16_t>word, correction.odds, correction.margin)
