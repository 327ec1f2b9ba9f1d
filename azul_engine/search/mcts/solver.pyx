"""The exact end of a last round, by depth-first max^n with transpositions."""

from libc.string cimport memcpy

from azul_engine.evaluation.evaluator cimport evaluate, predict_moves
from azul_engine.evaluation.outlook cimport (
    ScoreEstimate, add_outlook, clear_outlook, outlook_of, publish_outlook, scale_outlook,
)
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.moves cimport advance, distinct_moves
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport MAX_MOVES, Move, piles_left
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.goals cimport utility_of
from azul_engine.search.core.keys cimport state_key
from azul_engine.search.core.searcher cimport follow
from azul_engine.search.mcts.people cimport (
    foresight_temperature, instinct_prior, may_err, people_odds, sure_odds,
)
from azul_engine.system.atomics cimport atomic_load, atomic_store

cdef enum:
    TIERS = 4


cdef inline uint64_t seal(
    const Solutions* solutions, uint64_t key, const Outlook* value
) noexcept nogil:
    cdef uint64_t words[8]
    cdef int index
    memcpy(words, value, sizeof(words))
    key ^= solutions.salt
    for index in range(8):
        key = (key ^ key >> 32) * 0x9E3779B97F4A7C15ULL + words[index]
    return scramble(key)


cdef inline Solution* entry_for(
    const Solutions* solutions, const State* state, uint64_t key
) noexcept nogil:
    """Tiers by the piles left keep the many cheap states from pushing out the few costly ones."""
    cdef int tier = min(max(piles_left(state) - 2, 0), TIERS - 1)
    return &solutions.entries[(key * TIERS + tier) & solutions.mask]


cdef inline bint look_up(
    const Solutions* solutions, const Solution* entry, uint64_t key, Outlook* value
) noexcept nogil:
    clear_outlook(value)
    add_outlook(value, &entry.value, 1)
    return <uint64_t>atomic_load(&entry.check) == seal(solutions, key, value)


cdef int keep_noticed(
    Solver* solver, const State* state, Move* moves, int count, float* priors
) noexcept nogil:
    """Drop the moves that a person overlooks, and give the rest priors. Returns how many."""
    cdef ScoreEstimate estimates[MAX_MOVES]
    cdef float looks[MAX_MOVES]
    cdef Outlook outlook
    cdef int player = state.to_move, kept = 0, best = 0, index
    solver.budget.nodes += count
    predict_moves(solver.evaluation, state, moves, count, estimates)
    for index in range(count):
        outlook_of(&estimates[index], state.players, &outlook)
        looks[index] = utility_of(&solver.task.utilities[player], &outlook, player)
        best = index if looks[index] > looks[best] else best
    for index in range(count):
        moves[kept] = moves[index]
        priors[kept] = instinct_prior(solver.params, state, looks[best] - looks[index])
        kept += priors[kept] >= solver.params.least_prior
    return kept


cdef bint solve_moves(
    Solver* solver, const State* state, Outlook* value, Move* likeliest
) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef Outlook values[MAX_MOVES]
    cdef float priors[MAX_MOVES]
    cdef float utilities[MAX_MOVES]
    cdef float odds[MAX_MOVES]
    cdef State child
    cdef bint errs = may_err(solver.task, state)
    cdef int count = distinct_moves(state, moves), player = state.to_move, best = 0, index
    if errs:
        count = keep_noticed(solver, state, moves, count, priors)
    for index in range(count):
        advance(&child, state, moves[index])
        solver.budget.nodes += 1
        if not solve_state(solver, &child, &values[index]):
            return False
        utilities[index] = utility_of(&solver.task.utilities[player], &values[index], player)
    if errs:
        people_odds(
            moves, priors, utilities, count, foresight_temperature(solver.params, state), 0, odds
        )
    else:
        sure_odds(utilities, count, odds)

    cdef float total = 0
    clear_outlook(value)
    for index in range(count):
        add_outlook(value, &values[index], odds[index])
        total += odds[index]
        best = index if odds[index] > odds[best] else best
    scale_outlook(value, <float>1 / total)
    likeliest[0] = moves[best]
    return True


cdef bint solve_state(Solver* solver, const State* state, Outlook* value) noexcept nogil:
    cdef Move unused
    if is_between_rounds(state):
        return evaluate(solver.evaluation, state, value)
    cdef uint64_t key = state_key(state)
    cdef Solution* entry = entry_for(solver.solutions, state, key)
    if look_up(solver.solutions, entry, key, value):
        return True
    if solver.budget.nodes > solver.node_limit or is_spent(solver.budget):
        return False
    if not solve_moves(solver, state, value, &unused):
        return False
    publish_outlook(&entry.value, value)
    atomic_store(&entry.check, seal(solver.solutions, key, value))
    return True


cdef bint solve(Solver* solver, const State* state, int64_t nodes, Outlook* outlook) noexcept nogil:
    solver.node_limit = solver.budget.nodes + nodes
    return solve_state(solver, state, outlook)


cdef void extend_by_solving(
    Solver* solver, State* state, int64_t nodes, Variation* line
) noexcept nogil:
    cdef Outlook unused
    solver.node_limit = solver.budget.nodes + nodes
    while not is_between_rounds(state):
        if not solve_moves(solver, state, &unused, &line.moves[line.length]):
            return
        follow(state, &line.moves[line.length], 1)
        line.length += 1
