"""The exact end of a last round, by depth-first max^n with transpositions."""

from azul_engine.evaluation.evaluator cimport predict
from azul_engine.evaluation.outlook cimport Forecast, outlook_of, utility
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.moves cimport advance, distinct_moves, is_legal
from azul_engine.rules.state cimport MAX_MOVES, MAX_PLAYERS, Move
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.keys cimport state_key
from azul_engine.search.core.searcher cimport follow
from azul_engine.system.atomics cimport atomic_load, atomic_store

# A result is one word: each final score, then the winners, then the best move. 0 is none.
cdef enum:
    SCORE_BITS = 10
    WINNERS_SHIFT = MAX_PLAYERS * SCORE_BITS
    MOVE_SHIFT = WINNERS_SHIFT + MAX_PLAYERS


cdef inline uint64_t pack_result(const Forecast* forecast) noexcept nogil:
    cdef uint64_t result = <uint64_t>forecast.winners << WINNERS_SHIFT
    cdef int player
    for player in range(MAX_PLAYERS):
        result |= <uint64_t><int>forecast.scores[player] << (SCORE_BITS * player)
    return result if forecast.winners else 0


cdef inline void unpack_result(uint64_t result, int players, Outlook* outlook) noexcept nogil:
    cdef Forecast forecast
    cdef int player
    for player in range(MAX_PLAYERS):
        forecast.scores[player] = (result >> (SCORE_BITS * player)) & ((1 << SCORE_BITS) - 1)
    forecast.winners = (result >> WINNERS_SHIFT) & ((1 << MAX_PLAYERS) - 1)
    forecast.sharpness = 1
    outlook_of(&forecast, players, outlook)


cdef inline uint64_t look_up(const Solutions* solutions, uint64_t key) noexcept nogil:
    cdef const Solution* entry = &solutions.entries[key & solutions.mask]
    cdef int64_t data = atomic_load(&entry.data)
    return data if <uint64_t>(atomic_load(&entry.check) ^ data) == key ^ solutions.salt else 0


cdef uint64_t best_result(Solver* solver, const State* state) noexcept nogil:
    cdef Forecast forecast
    if is_between_rounds(state):
        predict(solver.evaluation, state, &forecast)
        return pack_result(&forecast)
    cdef uint64_t key = state_key(state), best = look_up(solver.solutions, key), result
    if best or solver.budget.nodes > solver.node_limit or is_spent(solver.budget):
        return best

    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef Outlook outlook
    cdef float best_utility = 0
    cdef int index
    for index in range(distinct_moves(state, moves)):
        advance(&child, state, moves[index])
        solver.budget.nodes += 1
        result = best_result(solver, &child) & ((1ULL << MOVE_SHIFT) - 1)
        if not result:
            return 0
        unpack_result(result, state.players, &outlook)
        if not best or utility(&outlook, state.to_move) > best_utility:
            best_utility = utility(&outlook, state.to_move)
            best = result | <uint64_t>moves[index] << MOVE_SHIFT
    cdef Solution* entry = &solver.solutions.entries[key & solver.solutions.mask]
    atomic_store(&entry.data, best)
    atomic_store(&entry.check, key ^ solver.solutions.salt ^ best)
    return best


cdef bint solve(Solver* solver, const State* state, int64_t nodes, Outlook* outlook) noexcept nogil:
    solver.node_limit = solver.budget.nodes + nodes
    cdef uint64_t result = best_result(solver, state)
    if result:
        unpack_result(result, state.players, outlook)
    return result != 0


cdef void extend_by_solutions(
    const Solutions* solutions, State* state, Variation* line
) noexcept nogil:
    cdef uint64_t result
    cdef Move move
    while not is_between_rounds(state):
        result = look_up(solutions, state_key(state))
        move = result >> MOVE_SHIFT
        if not result or not is_legal(state, move):  # keys leave out the order of the factories
            return
        line.moves[line.length] = move
        line.length += 1
        follow(state, &move, 1)
