"""MCTS's simulations: down by PUCT, a new node valued by its best move, and back up.

There are no random playouts. A much visited child gets a batch of simulations at one selection, so
the top of the tree costs little, and threads seldom meet there.
"""

from libc.math cimport sqrtf
from libc.stdint cimport INT32_MAX, uint8_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport evaluate, predict_moves
from azul_engine.evaluation.outlook cimport (
    ScoreEstimate, Outlook, fast_exp, outlook_of, publish_outlook,
)
from azul_engine.evaluation.summary cimport is_between_rounds, is_unscored
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.moves cimport advance, distinct_moves, distinct_sources
from azul_engine.rules.random cimport random_stream
from azul_engine.rules.state cimport MAX_MOVES, OFFER, Move, State, copy_state, piles_left
from azul_engine.rules.tiling cimport resume_tiling
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport NODES
from azul_engine.search.core.goals cimport Utility, utility_of
from azul_engine.search.core.guesses cimport (
    GuessedMoves, guess_moves, learn_guesses, open_guesses, shortlist,
)
from azul_engine.search.core.ordering cimport move_part, pick_best, with_merit
from azul_engine.search.mcts.backup cimport (
    back_up_chance, back_up_choice, follows_odds, select_deal, select_likely_move, select_move,
)
from azul_engine.search.mcts.people cimport foresight_temperature, instinct_prior, may_err
from azul_engine.search.mcts.recycling cimport prune_a_subtree
from azul_engine.search.mcts.solver cimport solve
from azul_engine.search.mcts.tree cimport (
    EDGES, NO_NODE, ROOT, SHARPNESS_UNIT, SOLVED_EDGE, Node, add_edge, clear_node, hold, let_go,
    new_node, next_block, prefetch_children, prefetch_node, take_fresh_nodes,
)
from azul_engine.system.atomics cimport atomic_add

cdef enum:
    MAX_TREE_PLY = 200  # over several rounds; it bounds the stack
    MAX_DEALS = 256

cdef float MAX_SHARPNESS = 63  # what a node can hold


cdef void open_walk(Walk* walk, Tree* tree, Evaluation* evaluation, Budget* budget) noexcept nogil:
    memset(walk, 0, sizeof(Walk))
    walk.tree = tree
    walk.pool = &tree.pool
    walk.params = tree.params
    walk.evaluation = evaluation
    walk.budget = budget
    walk.random = random_stream(tree.task.seed, 0)
    walk.depth = 1
    open_guesses(&walk.guesses, tree.params)
    walk.solver = Solver(tree.task, tree.params, &tree.solutions, evaluation, budget, 0)


cdef inline const Utility* utility_for(const Walk* walk, int player) noexcept nogil:
    return &walk.tree.task.utilities[player]


cdef void add_moves(
    Walk* walk, Node* node, const State* state, const GuessedMoves* guessed, const Move* moves,
    int count, int kept,
) noexcept nogil:
    """Evaluate the moves, and add edges for the best. A new node takes the best one's value."""
    cdef ScoreEstimate estimates[MAX_MOVES]
    cdef Outlook outlooks[MAX_MOVES]
    cdef float points[MAX_MOVES]
    cdef float utilities[MAX_MOVES]
    cdef int ranked[MAX_MOVES]
    cdef int player = state.to_move, place, index
    cdef const SearchParams* params = walk.params
    cdef bint errs = may_err(walk.tree.task, state), is_root = node == &walk.pool.nodes[ROOT]
    cdef bint has_the_rest = node.children + count == node.move_count
    cdef float merit, prior
    walk.budget.nodes += count
    predict_moves(walk.evaluation, state, moves, count, estimates)
    for index in range(count):  # apart, so that these long chains of arithmetic overlap
        outlook_of(&estimates[index], state.players, &outlooks[index])
        points[index] = outlooks[index].lead[player]
        utilities[index] = utility_of(utility_for(walk, player), &outlooks[index], player)
        ranked[index] = with_merit(index, <int>(utilities[index] * <float>1024))
    learn_guesses(&walk.guesses, state, guessed, moves, points, count)

    for place in range(min(count, kept)):
        pick_best(ranked, place, count)
        index = move_part(ranked[place])
        merit = utilities[index] if errs else points[index]
        if not node.children:
            publish_outlook(&node.value, &outlooks[index])
            node.best_merit = merit
            node.sharpness = <int>(SHARPNESS_UNIT * min(estimates[index].sharpness, MAX_SHARPNESS))
            node.last_round = estimates[index].last_round
            node.temperature = foresight_temperature(params, state) if errs else 0
        if errs:
            prior = instinct_prior(params, state, node.best_merit - merit)
        else:
            prior = params.prior_floor + fast_exp(
                -max(node.best_merit - merit, <float>-3) / params.prior_temperature
            )
        if errs and prior < params.least_prior and not is_root:
            if has_the_rest:
                node.move_count = node.children
            return
        add_edge(walk.pool, &walk.free, node, moves[index], utilities[index], prior)


cdef void expand(Walk* walk, Node* node, const State* state) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef GuessedMoves guessed
    cdef Outlook outlook
    cdef int count
    node.visits = 1
    if is_between_rounds(state):
        node.solved = evaluate(walk.evaluation, state, &outlook)
        publish_outlook(&node.value, &outlook)
        return
    if state.phase == OFFER:
        guess_moves(&walk.guesses, state, distinct_sources(state), &guessed)
        node.move_count = guessed.count
        count = shortlist(&guessed, <int>walk.params.shortlist, moves)
    else:
        node.move_count = count = distinct_moves(state, moves)
    add_moves(walk, node, state, &guessed, moves, count, EDGES)


cdef void expand_root(Walk* walk) noexcept nogil:
    cdef const Task* task = walk.tree.task
    cdef Node* root = &walk.pool.nodes[ROOT]
    cdef GuessedMoves guessed
    guess_moves(&walk.guesses, &task.root, task.root.stocked, &guessed)
    clear_node(root)
    root.visits = 1
    root.move_count = task.move_count
    add_moves(walk, root, &task.root, &guessed, task.moves, task.move_count, task.move_count)


cdef void widen(Walk* walk, Node* node, const State* state) noexcept nogil:
    """Add a block of the best moves that have no edge yet."""
    cdef Move moves[MAX_MOVES]
    cdef uint8_t has_edge[512]
    cdef GuessedMoves guessed
    cdef const Node* block = node
    cdef int count = 0, index
    memset(has_edge, 0, sizeof(has_edge))
    while block != NULL:
        for index in range(block.edge_count):
            has_edge[block.edges[index].move] = True
        block = next_block(walk.pool, block)
    for index in range(distinct_moves(state, moves)):
        moves[count] = moves[index]
        count += not has_edge[moves[index]]
    guess_moves(&walk.guesses, state, state.stocked, &guessed)
    add_moves(walk, node, state, &guessed, moves, count, EDGES)


cdef inline Edge* select_edge(const Walk* walk, Node* node, int player) noexcept nogil:
    if follows_odds(node, walk.params):
        return select_likely_move(walk.pool, node, walk.params, utility_for(walk, player), player)
    return select_move(walk.pool, node, walk.params, utility_for(walk, player), player)


cdef inline Edge* next_move(Walk* walk, Node* node, const State* state) noexcept nogil:
    cdef float blocks = (node.children + EDGES - 1) // EDGES
    cdef bint can_widen = node.children < node.move_count
    cdef Edge* edge = NULL
    if not can_widen or node.visits < walk.params.widening_visits * blocks * blocks * blocks:
        edge = select_edge(walk, node, state.to_move)
    if edge == NULL and can_widen:
        widen(walk, node, state)
        edge = select_edge(walk, node, state.to_move)
    return edge


cdef inline Edge* next_deal(Walk* walk, Node* node) noexcept nogil:
    """Progressive widening: a new deal as visits grow, or else an old one to deepen."""
    cdef float later_visits = node.visits - walk.params.sampling_visits
    # A few deals are noisier than the evaluation, so only a line in favour is worth sampling.
    if not walk.tree.task.sampling or later_visits <= 0:
        return NULL
    if node.children >= min(walk.params.deal_widening * sqrtf(later_visits), <float>MAX_DEALS):
        return select_deal(walk.pool, node)
    atomic_add(&walk.tree.deals_sampled, 1)
    return add_edge(walk.pool, &walk.free, node, node.children, 0, 0)


cdef inline void step(
    const Walk* walk, const State* state, const Edge* edge, State* after
) noexcept nogil:
    if not is_between_rounds(state):
        advance(after, state, edge.move)
        return
    copy_state(after, state)
    if is_unscored(after):
        resume_tiling(after, NULL)
    deal_sample(after, walk.tree.task.seed, edge.move)


cdef int descend(
    Walk* walk, Node* node, const State* state, Edge* edge, int batch, int ply
) noexcept nogil:
    """Simulate through an edge, letting go of the node meanwhile. Returns how many times."""
    cdef Pool* pool = walk.pool
    cdef bint is_new = edge.child == NO_NODE
    cdef State after
    if is_new:
        edge.child = new_node(pool, &walk.free)
        if edge.child == NO_NODE:
            return 0
    cdef Node* child = &pool.nodes[edge.child]
    prefetch_node(child)
    batch = min(batch, 1 + <int>(walk.params.batch_share * edge.visits))
    edge.flags += 1
    if is_new:
        hold(pool, child)  # before any other thread can find it
    let_go(pool, node)

    step(walk, state, edge, &after)
    walk.budget.nodes += 1
    walk.depth = max(walk.depth, ply + 1)
    if is_new:
        expand(walk, child, &after)
    else:
        hold(pool, child)
        batch = visit(walk, child, &after, batch, ply + 1)
    cdef int player = state.to_move
    cdef float value = utility_of(utility_for(walk, player), &child.value, player)
    cdef bint solved = child.solved
    let_go(pool, child)

    hold(pool, node)
    if not edge.flags & SOLVED_EDGE:
        edge.utility = value
    edge.flags = (edge.flags - 1) | SOLVED_EDGE * solved
    edge.visits += batch
    node.visits += batch
    return batch


cdef inline bint is_worth_solving(
    const SearchParams* params, const Node* node, const State* state
) noexcept nogil:
    """Attempts come at every fourfold of visits, each of which affords about one pile more."""
    return (
        node.last_round and not node.solved and params.solver_effort
        and node.visits >= <int64_t>params.solver_visits << (2 * node.solver_attempts)
        and 1LL << (2 * min(piles_left(state), 30)) <= 16 * <int64_t>node.visits
    )


cdef void attempt_to_solve(Walk* walk, Node* node, const State* state) noexcept nogil:
    cdef int64_t nodes = <int64_t>(walk.params.solver_effort * node.visits)
    cdef Outlook outlook
    node.solver_attempts += 1
    let_go(walk.pool, node)
    cdef bint solved = solve(&walk.solver, state, nodes, &outlook)
    hold(walk.pool, node)
    if solved and not node.solved:
        publish_outlook(&node.value, &outlook)
        node.solved = True
        node.solved_apart = True


cdef inline bint must_stop(Walk* walk, Node* node) noexcept nogil:
    """A poll may report progress, which reads the tree, so it needs the node let go."""
    cdef bint spent
    if walk.budget.nodes < walk.budget.next_poll:
        return is_spent(walk.budget)
    let_go(walk.pool, node)
    spent = is_spent(walk.budget)
    hold(walk.pool, node)
    return spent


cdef int visit(Walk* walk, Node* node, const State* state, int batch, int ply) noexcept nogil:
    """Up to `batch` simulations, and at least one, through a node that is held."""
    cdef Outlook evaluation
    cdef Edge* edge
    cdef int player = state.to_move, done = 0, simulated
    if ply and is_worth_solving(walk.params, node, state):
        attempt_to_solve(walk, node, state)
    prefetch_children(walk.pool, node)
    while done < batch and not node.solved:
        edge = NULL
        if ply < MAX_TREE_PLY:
            edge = next_move(walk, node, state) if node.move_count else next_deal(walk, node)
        simulated = 0 if edge == NULL else descend(walk, node, state, edge, batch - done, ply)
        if not simulated:
            break
        done += simulated
        if done < batch and must_stop(walk, node):
            break
    if not done:
        node.visits += batch
        return batch
    if node.solved:
        return done
    if node.move_count:
        back_up_choice(walk.pool, node, walk.params, utility_for(walk, player), player)
    else:
        evaluate(walk.evaluation, state, &evaluation)
        back_up_chance(walk.pool, node, &evaluation, walk.params.tree_evaluation_deals)
    return done


cdef bint simulate(Walk* walk, Edge* through) noexcept nogil:
    cdef Pool* pool = walk.pool
    cdef Node* root = &pool.nodes[ROOT]
    cdef const State* state = &walk.tree.task.root
    cdef int64_t nodes = walk.budget.nodes
    cdef int most = <int>walk.params.most_batch, spare_nodes = 2 * most
    for _ in range(spare_nodes):
        if walk.free.count >= spare_nodes:
            break
        if not take_fresh_nodes(pool, &walk.free):
            prune_a_subtree(pool, &walk.free, &walk.random)

    hold(pool, root)
    cdef int batch = min(1 + <int>(walk.params.batch_share * root.visits), most)
    if through == NULL:
        visit(walk, root, state, batch, 0)
    elif not through.flags & SOLVED_EDGE:
        descend(walk, root, state, through, batch, 0)
        back_up_choice(pool, root, walk.params, utility_for(walk, state.to_move), state.to_move)
    cdef bint solved = root.solved
    if root.visits >= INT32_MAX // 2:
        walk.budget.stop_reason = NODES  # the counters are full, after some hours
    let_go(pool, root)
    walk.budget.nodes = max(walk.budget.nodes, nodes + 1)  # or the budget might never be polled
    return not solved
