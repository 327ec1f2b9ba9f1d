# Valuing a state without searching it. Deepening meets most states again, so values are cached.
from libc.stdint cimport int16_t, int64_t, uint16_t, uint64_t

from azul_engine.evaluation.evaluator cimport Evaluation, predict
from azul_engine.evaluation.outlook cimport Forecast, Outlook, outlook_of
from azul_engine.rules.state cimport State
from azul_engine.search.expectimax.corrections cimport Correction, Corrections, correction_at
from azul_engine.search.expectimax.table cimport TableView
from azul_engine.search.expectimax.value cimport (
    CERTAIN, CHANCE_UNIT, MARGIN_UNIT, MAX_MARGIN, Value, bounded, chance_at, corrected, pack_value,
    uncertain_chance,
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


cdef inline int64_t* cached_word(const TableView* table, uint64_t key) noexcept nogil:
    return table.evaluations + (key & table.evaluation_mask)


cdef inline Value final_value(const Forecast* forecast, int players, int player) noexcept nogil:
    cdef Outlook outlook
    outlook_of(forecast, players, &outlook)
    return pack_value(
        <int>(outlook.win[player] * CHANCE_UNIT) - CERTAIN,
        <int>outlook.margin[player] * MARGIN_UNIT,
    )


cdef inline uint64_t pack_forecast(
    const Forecast* forecast, int players, int player
) noexcept nogil:
    cdef Outlook outlook
    cdef float margin
    if players == 2:
        margin = forecast.scores[player] - forecast.scores[1 - player]
    else:
        outlook_of(forecast, players, &outlook)
        margin = outlook.margin[player]
    return (
        <uint16_t>bounded(margin * MARGIN_UNIT, MAX_MARGIN)
        | <uint64_t><uint16_t>uncertain_chance(chance_at(margin * forecast.sharpness)) << 16
        | <uint64_t>forecast.last_round << LAST_ROUND_BIT
    )


cdef inline Value judge(
    const Leaves* leaves, const TableView* table, const State* state, uint64_t key, bint* over
) noexcept nogil:
    cdef uint64_t word = atomic_load(cached_word(table, key))
    cdef uint64_t check = (key ^ table.salt) >> CHECK_SHIFT
    cdef Forecast forecast
    cdef Correction correction
    over[0] = False
    if word >> CHECK_SHIFT != check:
        predict(leaves.evaluation, state, &forecast)
        if forecast.winners:  # never cached, so that no clash of keys can fake a proof
            over[0] = True
            return final_value(&forecast, state.players, leaves.player)
        word = check << CHECK_SHIFT | pack_forecast(&forecast, state.players, leaves.player)
        atomic_store(cached_word(table, key), word)
    if leaves.corrections == NULL or (word >> LAST_ROUND_BIT) & 1:
        return pack_value(<int16_t>(word >> 16), <int16_t>word)
    correction = correction_at(leaves.corrections, state)
    correction.odds += leaves.corrections.sharpening * <int16_t>word / MARGIN_UNIT
    return corrected(<int16_t>(word >> 16), <int16_t>word, correction.odds, correction.margin)
