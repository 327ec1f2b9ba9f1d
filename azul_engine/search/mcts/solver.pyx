"""The exact end of a last round, by depth-first max^n with transpositions."""

from libc.string cimport memcpy

from azul_engine.evaluation.evaluator cimport evaluate
from azul_engine.evaluation.outlook cimport add_published, clear_outlook, publish_outlook, utility
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.moves cimport advance, distinct_moves, is_legal
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport MAX_MOVES, Move
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.keys cimport state_key
from azul_engine.search.core.ordering cimport NO_MOVE
from azul_engine.search.core.searcher cimport follow
from azul_engine.search.mcts.choice cimport Choice, consider, value_of_choice
from azul_engine.system.atomics cimport atomic_load, atomic_store


cdef inline uint64_t seal(
    const Solutions* solutions, uint64_t key, const Outlook* value
) noexcept nogil:
    cdef uint64_t words[4]
    cdef int index
    memcpy(words, value, sizeof(words))
    key ^= solutions.salt
    for index in range(4):
        key = scramble(key + words[index])
    return key


cdef inline Move look_up(const Solutions* solutions, uint64_t key, Outlook* value) noexcept nogil:
    """One of the best moves, or NO_MOVE if the state is not stored."""
    cdef const Solution* entry = &solutions.entries[key & solutions.mask]
    clear_outlook(value)
    add_published(value, &entry.value, 1)
    return min(atomic_load(&entry.check) ^ seal(solutions, key, value), <uint64_t>NO_MOVE)


cdef bint solve_state(Solver* solver, const State* state, Outlook* value) noexcept nogil:
    if is_between_rounds(state):
        return evaluate(solver.evaluation, state, value)
    cdef uint64_t key = state_key(state)
    cdef Move best = look_up(solver.solutions, key, value)
    if best != NO_MOVE:
        return True
    if solver.budget.nodes > solver.node_limit or is_spent(solver.budget):
        return False

    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef Choice choice
    cdef int index
    choice.count = 0
    for index in range(distinct_moves(state, moves)):
        advance(&child, state, moves[index])
        solver.budget.nodes += 1
        if not solve_state(solver, &child, value):
            return False
        if consider(&choice, utility(value, state.to_move), value):
            best = moves[index]
    value_of_choice(&choice, value)
    cdef Solution* entry = &solver.solutions.entries[key & solver.solutions.mask]
    publish_outlook(&entry.value, value)
    atomic_store(&entry.check, seal(solver.solutions, key, value) ^ best)
    return True


cdef bint solve(Solver* solver, const State* state, int64_t nodes, Outlook* outlook) noexcept nogil:
    solver.node_limit = solver.budget.nodes + nodes
    return solve_state(solver, state, outlook)


cdef void extend_by_solutions(
    const Solutions* solutions, State* state, Variation* line
) noexcept nogil:
    cdef Outlook value
    cdef Move move
    while not is_between_rounds(state):
        move = look_up(solutions, state_key(state), &value)
        if move == NO_MOVE or not is_legal(state, move):  # keys leave out the factories' order
            return
        line.moves[line.length] = move
        line.length += 1
        follow(state, &move, 1)
