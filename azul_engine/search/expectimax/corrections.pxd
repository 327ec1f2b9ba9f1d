# What sampling has shown about the evaluation's errors at the ends of this round.
#
# A round has far too many ends to sample, but ends that have a pattern line in common tend to have
# an error in common. So a correction is a sum: of one term for all ends, one for the next starter,
# one for each row of each board, and one for the end itself if it was sampled.
from libc.stdint cimport int8_t, uint16_t, uint64_t

from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport MAX_PLAYERS, ROWS, State, next_starter
from azul_engine.rules.wall cimport row_bits
from azul_engine.search.core.keys cimport boards_key
from azul_engine.search.expectimax.value cimport POINTS_PER_ODDS

cdef enum:
    ROW_STATES = 128
    STARTER_TERMS = MAX_PLAYERS * ROWS * ROW_STATES  # where they begin, after the rows'
    TERMS = STARTER_TERMS + MAX_PLAYERS
    MAX_ENDS = 128
    END_SLOTS = 4 * MAX_ENDS

# For the player at the root: log-odds and points.
cdef struct Correction:
    float odds
    float margin

cdef struct Corrections:
    float sharpening  # more log-odds, for each point of the evaluation's margin
    Correction common
    Correction terms[TERMS]
    uint64_t end_keys[END_SLOTS]  # 0 in an empty slot
    Correction ends[END_SLOTS]
    # In a probe, an end that was not sampled gets an error of up to this many points, at random.
    float unknown_points
    uint64_t unknown_seed


cdef inline void add_correction(Correction* total, Correction part, float weight) noexcept nogil:
    total.odds += weight * part.odds
    total.margin += weight * part.margin


cdef inline Correction correction_of(float points) noexcept nogil:
    return Correction(points / POINTS_PER_ODDS, points)


cdef inline uint16_t row_term(const State* state, int player, int row) noexcept nogil:
    cdef int row_state = (state.boards[player].lines >> (6 * row)) & 63
    if state.gray:  # its rounds end after tiling, and the column matters
        row_state = (row_state + 37 * row_bits(state.boards[player].wall, row)) % ROW_STATES
    return (player * ROWS + row) * ROW_STATES + row_state


cdef inline uint64_t end_key(const State* state) noexcept nogil:
    """Scores and floors are left out: they hardly change what the boards will bring."""
    return scramble(boards_key(state, state.players) + next_starter(state)) | 1


cdef inline int end_slot(const Corrections* corrections, uint64_t key) noexcept nogil:
    """The slot with this key, or the empty one for it."""
    cdef uint64_t index = key >> 1
    while corrections.end_keys[index % END_SLOTS] not in (key, 0):
        index += 1
    return index % END_SLOTS


cdef inline Correction correction_at(
    const Corrections* corrections, const State* state
) noexcept nogil:
    """Inside the round the rows' terms are a guess, which keeps pruning in step with the ends."""
    cdef Correction total = corrections.common
    cdef int player, row, slot
    cdef uint64_t key
    for player in range(state.players):
        for row in range(ROWS):
            add_correction(&total, corrections.terms[row_term(state, player, row)], 1)
    if not is_between_rounds(state):
        return total
    add_correction(&total, corrections.terms[STARTER_TERMS + next_starter(state)], 1)
    key = end_key(state)
    slot = end_slot(corrections, key)
    if corrections.end_keys[slot]:
        add_correction(&total, corrections.ends[slot], 1)
    elif corrections.unknown_points:
        add_correction(
            &total, correction_of(corrections.unknown_points),
            <int8_t>scramble(key + corrections.unknown_seed) / <float>128,
        )
    return total
