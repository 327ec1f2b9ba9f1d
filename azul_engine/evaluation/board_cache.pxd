# A move changes one board, so all work on a single board is cached.
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t

from azul_engine.evaluation.layout cimport BLOCK, Kernel, Weights
from azul_engine.evaluation.summary cimport BoardSummary, Standings, part_for, player_at
from azul_engine.evaluation.table_inputs cimport Supply
from azul_engine.rules.bits cimport CACHE_LINE, prefetch
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport State

cdef struct CachedBoard:
    uint64_t key
    BoardSummary summary
    float promise  # the hand-written evaluation's

cdef struct Evaluation:
    # One for each part. NULL for the hand-written evaluation.
    const Weights* weights
    const Kernel* kernel
    float tempering[2]  # a further factor on the network's log-odds: early, and from round 5 on
    uint64_t salt  # differs between evaluations, and belongs in any key for their values
    CachedBoard* boards
    int16_t* shares  # of the network's mixing layer, a row for each cached board
    int share_size
    int boards_cached
    Supply supply


cdef void cache_board(
    Evaluation* evaluation, const State* state, int player, int seat,
    const Standings* standings, uint32_t slot,
) noexcept nogil


cdef inline uint64_t board_key(const State* state, int player) noexcept nogil:
    cdef uint64_t key = state.boards[player].wall | <uint64_t>state.boards[player].lines << 25
    cdef const uint16_t* cells = state.cells[player]
    if state.gray:
        key ^= scramble(scramble(
            cells[0] | <uint64_t>cells[1] << 16 | <uint64_t>cells[2] << 32
            | <uint64_t>cells[3] << 48
        ) + cells[4] + 1)
    return key


cdef inline int16_t* share_at(const Evaluation* evaluation, uint32_t slot) noexcept nogil:
    return evaluation.shares + slot * evaluation.share_size


cdef inline uint64_t view_key(
    const Evaluation* evaluation, const State* state, const Standings* standings, int seat
) noexcept nogil:
    cdef uint64_t view = 1 + 2 * part_for(standings) + 8 * seat  # never 0, as an empty slot is
    return board_key(state, player_at(state, standings.mover, seat)) ^ evaluation.salt ^ view << 56


cdef inline uint32_t slot_for(
    const Evaluation* evaluation, uint64_t key, int seat, int players
) noexcept nogil:
    """It is prefetched. Each seat has its own, so one board of a position cannot evict another."""
    cdef uint32_t slot = <uint32_t>(
        ((key * 0x9E3779B97F4A7C15ULL) >> 32) * (evaluation.boards_cached // players) >> 32
    ) * players + seat
    cdef size_t line
    prefetch(&evaluation.boards[slot])
    for line in range(2 * BLOCK * sizeof(int16_t) // CACHE_LINE):  # a share and its reach
        prefetch(<const char*>share_at(evaluation, slot) + line * CACHE_LINE)
    return slot


cdef inline void fill_slot(
    Evaluation* evaluation, const State* state, const Standings* standings, int seat, uint64_t key,
    uint32_t slot,
) noexcept nogil:
    if evaluation.boards[slot].key != key:
        evaluation.boards[slot].key = key
        cache_board(
            evaluation, state, player_at(state, standings.mover, seat), seat, standings, slot
        )
