# Hash keys of states. Each field has a multiplier of its own, so the products need not wait for
# each other.
from libc.stdint cimport uint64_t

from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport CENTER, TILING, Board, State


cdef inline uint64_t fold(uint64_t bits, uint64_t multiplier) noexcept nogil:
    bits *= multiplier
    return bits ^ (bits >> 29)


cdef inline uint64_t boards_key(const State* state, int players) noexcept nogil:
    """Of the walls and the pattern lines alone."""
    cdef uint64_t key = 0
    cdef const Board* board
    cdef int player, row
    for player in range(players):
        board = &state.boards[player]
        key = key * 0xD1342543DE82EF95ULL + fold(
            board.lines | <uint64_t>board.wall << 30, 0xA0761D6478BD642FULL
        )
        if state.gray:
            for row in range(5):
                key = (key + state.cells[player][row]) * 0x9E3779B97F4A7C15ULL
    return key


cdef inline uint64_t key_for(const State* state, int players) noexcept nogil:
    cdef uint64_t factories = 0, mixed, scores = 0
    cdef int index
    for index in range(2 * players + 1):
        mixed = fold(state.sources[index], 0xE7037ED1A0B428DBULL)
        factories += mixed * mixed
    for index in range(players):
        scores = scores << 13 | state.boards[index].score << 3 | state.boards[index].floor_slots
    # Once the table is empty it no longer matters who would have moved.
    cdef uint64_t turn = state.to_move * ((state.offered != 0) | (state.phase == TILING))
    turn |= (
        state.marker << 2 | (state.first_player & 3) << 10 | state.round << 12 | state.phase << 20
        | state.gray << 22
    )
    return scramble(
        factories
        + fold(state.sources[CENTER] | <uint64_t>state.bag << 30, 0x8EBC6AF09C88C6E3ULL)
        + fold(scores, 0x589965CC75374CC3ULL)
        + turn * 0x1D8E4E27C47D124FULL
        + boards_key(state, players)
    )


cdef inline uint64_t state_key(const State* state) noexcept nogil:
    """The order of factories is left out, and so is the lid, which the rest determines."""
    return key_for(state, 2) if state.players == 2 else key_for(state, state.players)
