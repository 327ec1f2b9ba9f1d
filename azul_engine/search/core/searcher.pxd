# What both searchers are given, and what they give back.
from libc.stdint cimport int64_t, uint32_t

from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.rules.moves cimport advance
from azul_engine.rules.state cimport MAX_MOVES, MAX_PLAYERS, Move, State, copy_state
from azul_engine.search.core.goals cimport Goal, Utility
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.thread cimport SearchThread

cdef enum:
    # No round is longer: 9 factories, 100 tiles taken from the centre a colour at a time (at
    # most 5 turns after each factory), and 20 placements.
    MAX_PLY = 80

cdef struct Variation:
    int length
    Move moves[MAX_PLY]

cdef struct Line:
    Move move
    Outlook outlook
    int64_t visits
    bint solved  # to the end of the game, under the searcher's model of the others
    bint proven  # the chance of winning needs no model
    Variation continuation

cdef struct Counts:
    int depth
    int64_t deals_sampled

cdef struct Task:
    State root
    int player  # who is advised: the mover, unless it is asked what another would do
    Goal goal
    Utility utilities[MAX_PLAYERS]
    int move_count
    Move moves[MAX_MOVES]
    bint compared[MAX_MOVES]  # the moves that need as good a value as the best one's
    int top  # how many moves are listed
    int full_top  # how many of those are searched in full, whatever it costs the best
    uint32_t seed
    bint sampling
    bint forced
    bint repeatable  # the result may not depend on earlier searches
    bint helped  # by other threads
    int64_t expected_nodes  # sizes tables, and caps the tier of sampling


cdef inline void follow(State* state, const Move* moves, int count) noexcept nogil:
    cdef State before
    cdef int ply
    for ply in range(count):
        copy_state(&before, state)
        advance(state, &before, moves[ply])


cdef class Searcher(SearchThread):
    cdef SearchParams params
    cdef Task task
    cdef int line_count
    cdef Line lines[MAX_MOVES]  # best first
    cdef Counts counts
    cdef int64_t pausable_from  # this many nodes
    cdef object progress
    cdef object interruption

    cdef void set_task(self, const State* root, int64_t nodes, uint32_t seed) noexcept nogil
    cdef void set_goal(self, Goal goal, int player) noexcept nogil
    cdef void fill_lines(self) noexcept nogil
