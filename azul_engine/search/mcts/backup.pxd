# How MCTS chooses among children and backs their values up. Call these with the node's lock held.
from libc.math cimport sqrtf

from azul_engine.evaluation.outlook cimport (
    Outlook, add_outlook, clear_outlook, fast_exp, publish_outlook, scale_outlook,
)
from azul_engine.rules.state cimport MAX_MOVES, Move
from azul_engine.search.core.goals cimport Utility, utility_of
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.mcts.people cimport people_odds, sure_odds
from azul_engine.search.mcts.tree cimport (
    PENDING, SHARPNESS_UNIT, SOLVED_EDGE, Edge, Node, Pool, next_block,
)

cdef enum:
    LOWEST = -1_000_000_000

# Some of a node's edges, and how likely its mover is to take each.
cdef struct Choice:
    int count
    const Edge* edges[MAX_MOVES]
    float odds[MAX_MOVES]


cdef inline float points_per_utility(
    const Node* node, const Utility* utility, int player
) noexcept nogil:
    """Turns differences into points, so that the same constants fit close and lopsided games."""
    cdef float log_odds_per_point = node.sharpness / <float>SHARPNESS_UNIT
    cdef float win = node.value.win[player], placing = node.value.placing[player]
    cdef float stake = (
        utility.win * (win - win * win) + utility.placing * (placing - placing * placing)
    )
    return <float>1 / (<float>1 + log_odds_per_point * max(stake, <float>0))


cdef inline bint follows_odds(const Node* node, const SearchParams* params) noexcept nogil:
    """A softmax of noisy values is noisier still, so until then a mean by visits stands in."""
    cdef float enough = params.last_odds_visits if node.last_round else params.odds_visits
    return node.temperature != 0 and node.visits >= enough


cdef inline Edge* select_move(
    const Pool* pool, Node* node, const SearchParams* params, const Utility* utility, int player
) noexcept nogil:
    """PUCT over the unsolved edges; NULL if there is none. A solved one has nothing to teach."""
    cdef float scale = points_per_utility(node, utility, player), merit, best_merit = LOWEST
    cdef float exploration = params.last_exploration if node.last_round else params.exploration
    cdef float urge = exploration * sqrtf(<float>node.visits) / node.prior_total
    cdef Node* block = node
    cdef Edge* best = NULL
    cdef Edge* edge
    cdef int index, pending
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.flags & SOLVED_EDGE:
                continue
            pending = edge.flags & PENDING
            merit = scale * edge.utility + (
                urge * edge.prior - params.virtual_loss * pending
            ) / <float>(1 + <int>edge.visits + pending)
            best = edge if merit > best_merit else best
            best_merit = max(merit, best_merit)
        # Blocks are in order, so one that has not been tried to its end hides nothing better.
        if best != NULL and not block.edges[block.edge_count - 1].visits and block != node:
            break
        block = next_block(pool, block)
    return best


cdef inline Edge* select_likely_move(
    const Pool* pool, Node* node, const SearchParams* params, const Utility* utility, int player
) noexcept nogil:
    """Where the mover may err, each move gets visits in proportion to its say in the value."""
    cdef float typical = utility_of(utility, &node.value, player), best_merit = -1
    cdef float coldness = 1 / node.temperature, visits, merit
    cdef Node* block = node
    cdef Edge* best = NULL
    cdef Edge* edge
    cdef int index
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.flags & SOLVED_EDGE:
                continue
            visits = 1 + <int>edge.visits + (edge.flags & PENDING)
            merit = edge.prior / visits * fast_exp(
                coldness * (edge.utility - typical + params.optimism / sqrtf(visits))
            )
            best = edge if merit > best_merit else best
            best_merit = max(merit, best_merit)
        block = next_block(pool, block)
    return best


cdef inline Edge* select_deal(const Pool* pool, Node* block) noexcept nogil:
    """The least visited."""
    cdef Edge* best = &block.edges[0]
    cdef Edge* edge
    cdef int index
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.visits + (edge.flags & PENDING) < best.visits + (best.flags & PENDING):
                best = edge
        block = next_block(pool, block)
    return best


cdef inline void weigh_choice(
    const Pool* pool, const Node* node, const SearchParams* params, bint errs, Choice* choice
) noexcept nogil:
    """Among the visited moves, or for a mover who does not err, among the solved ones."""
    cdef Move moves[MAX_MOVES]
    cdef float priors[MAX_MOVES]
    cdef float utilities[MAX_MOVES]
    cdef const Node* block = node
    cdef const Edge* edge
    cdef int count = 0, index
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            choice.edges[count] = edge
            moves[count] = edge.move
            priors[count] = edge.prior
            utilities[count] = edge.utility
            count += (edge.visits if errs else edge.flags & SOLVED_EDGE) != 0
        block = next_block(pool, block)
    choice.count = count
    if count and errs:
        people_odds(
            moves, priors, utilities, count, node.temperature, params.least_prior, choice.odds
        )
    elif count:
        sure_odds(utilities, count, choice.odds)


cdef inline void value_of_choice(
    const Pool* pool, const Choice* choice, Outlook* value
) noexcept nogil:
    cdef float total = 0
    cdef int index
    clear_outlook(value)
    for index in range(choice.count):
        if choice.odds[index]:
            add_outlook(value, &pool.nodes[choice.edges[index].child].value, choice.odds[index])
            total += choice.odds[index]
    scale_outlook(value, <float>1 / total)


cdef inline int solved_edges(const Pool* pool, const Node* block) noexcept nogil:
    cdef int count = 0, index
    while block != NULL:
        for index in range(block.edge_count):
            count += block.edges[index].flags & SOLVED_EDGE != 0
        block = next_block(pool, block)
    return count


cdef inline bint mean_of_unsolved(
    const Pool* pool, const Node* node, const SearchParams* params, const Utility* utility,
    int player, Outlook* mean,
) noexcept nogil:
    """By visits, with less weight on children that trail the best. False if there is none."""
    cdef float scale = points_per_utility(node, utility, player) / params.value_weighting
    cdef float best = LOWEST, total = 0, weight, gap
    cdef const Node* block = node
    cdef const Edge* edge
    cdef int index
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.visits and not edge.flags & SOLVED_EDGE:
                best = max(best, edge.utility)
        block = next_block(pool, block)
    clear_outlook(mean)
    block = node
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.visits and not edge.flags & SOLVED_EDGE:
                gap = scale * (best - edge.utility)
                weight = <float>(1 + <int>edge.visits) / (<float>1 + gap * (<float>1 + gap))
                add_outlook(mean, &pool.nodes[edge.child].value, weight)
                total += weight
        block = next_block(pool, block)
    if total:
        scale_outlook(mean, <float>1 / total)
    return total != 0


cdef inline void back_up_choice(
    const Pool* pool, Node* node, const SearchParams* params, const Utility* utility, int player
) noexcept nogil:
    """One who may err gets the mean by the moves' odds. One who does not gets the better of the
    unsolved children's mean and the best solved child, which they can count on."""
    cdef Choice choice
    cdef Outlook chosen, searched
    cdef int solved = solved_edges(pool, node)
    node.solved = solved == node.move_count
    cdef bint errs = follows_odds(node, params) or (node.solved and node.temperature != 0)
    cdef bint has_searched = not errs and mean_of_unsolved(
        pool, node, params, utility, player, &searched
    )
    if errs or solved:
        weigh_choice(pool, node, params, errs, &choice)
        value_of_choice(pool, &choice, &chosen)
        if not has_searched or (
            utility_of(utility, &chosen, player) >= utility_of(utility, &searched, player)
        ):
            publish_outlook(&node.value, &chosen)
            return
    if has_searched:
        publish_outlook(&node.value, &searched)


cdef inline void back_up_chance(
    const Pool* pool, Node* node, const Outlook* evaluation, float evaluation_weight
) noexcept nogil:
    """Deals are sampled with their true chances, so each counts once, however often visited."""
    cdef Outlook mean = evaluation[0]
    cdef const Node* block = node
    cdef float total = evaluation_weight
    cdef int index
    scale_outlook(&mean, evaluation_weight)
    while block != NULL:
        for index in range(block.edge_count):
            if block.edges[index].visits:
                add_outlook(&mean, &pool.nodes[block.edges[index].child].value, 1)
                total += 1
        block = next_block(pool, block)
    scale_outlook(&mean, <float>1 / total)
    publish_outlook(&node.value, &mean)
