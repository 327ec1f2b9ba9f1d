# What both searchers are given, and what they give back.
from libc.stdint cimport int64_t, uint32_t

from azul_engine.evaluation.evaluator cimport Evaluator
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.rules.moves cimport play, take_tiles
from azul_engine.rules.state cimport MAX_MOVES, Move, State, copy_state
from azul_engine.search.core.budget cimport Budget

cdef enum:
    # No round is longer: 9 factories, 100 tiles taken from the centre a colour at a time (at
    # most 5 turns after each factory), and 20 placements.
    MAX_PLY = 80

cdef struct Variation:
    int length
    Move moves[MAX_PLY]

cdef struct Line:
    Move move
    float win
    float margin
    int64_t visits
    bint proven
    Variation continuation

cdef struct Task:
    State root
    int move_count
    Move moves[MAX_MOVES]
    int top  # how many moves need a value of their own
    uint32_t seed
    bint sampling
    bint forced
    bint repeatable  # the result may not depend on earlier searches
    bint helped  # by other threads
    int64_t expected_nodes  # for sizing tables


cdef inline void advance(State* child, const State* state, Move move) noexcept nogil:
    """Play a move, but leave a standard round unscored: the evaluation scores it faster."""
    copy_state(child, state)
    if state.gray:
        play(child, move)
    else:
        take_tiles(child, move)


cdef inline void follow(
    const State* root, Move move, const Variation* continuation, State* end
) noexcept nogil:
    cdef State before
    cdef int ply
    advance(end, root, move)
    for ply in range(continuation.length):
        copy_state(&before, end)
        advance(end, &before, continuation.moves[ply])


cdef class Searcher:
    cdef Evaluator evaluator
    cdef Task task
    cdef Budget budget
    cdef int line_count
    cdef Line lines[MAX_MOVES]  # best first
    cdef Outlook outlook  # after the best move
    cdef int depth
    cdef int64_t deals_sampled
    cdef tuple controls
    cdef object progress
    cdef object interruption

    cdef void set_task(self, const State* root, int64_t nodes, uint32_t seed) noexcept nogil
    cdef void begin(self) noexcept nogil
    cdef void run(self) noexcept nogil
    cdef void fill_lines(self) noexcept nogil
