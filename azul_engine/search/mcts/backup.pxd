# How MCTS chooses among children and backs their values up. Each player maximises their own
# utility. Call these with the node's lock held.
from libc.math cimport sqrtf

from azul_engine.evaluation.outlook cimport (
    Outlook, add_published, clear_outlook, publish_outlook, scale_outlook, utility, win_first,
)
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.mcts.choice cimport Choice, consider, value_of_choice
from azul_engine.search.mcts.tree cimport PENDING, PROVEN_EDGE, Edge, Node, Pool, next_block

cdef enum:
    LOWEST = -1_000_000_000


cdef inline float points_per_utility(
    const Node* node, const SearchParams* params, int player
) noexcept nogil:
    """Turns differences into points, so that the same constants fit close and lopsided games."""
    cdef float log_odds_per_point = params.last_log_odds if node.last_round else params.log_odds
    cdef float win = node.value.win[player]
    return <float>1 / win_first(log_odds_per_point * max(win * (1 - win), <float>0), 1)


cdef inline Edge* select_move(
    const Pool* pool, Node* node, const SearchParams* params, int player
) noexcept nogil:
    """PUCT over the unproven edges; NULL if there is none. A proven one has nothing to teach."""
    cdef float scale = points_per_utility(node, params, player), merit, best_merit = LOWEST
    cdef float exploration = params.last_exploration if node.last_round else params.exploration
    cdef float urge = exploration * sqrtf(<float>node.visits) / node.prior_total
    cdef float virtual_loss = 1  # in points, for each thread that is already there
    cdef Node* block = node
    cdef Edge* best = NULL
    cdef Edge* edge
    cdef int index, pending
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.flags & PROVEN_EDGE:
                continue
            pending = edge.flags & PENDING
            merit = scale * edge.utility + (
                urge * edge.prior - virtual_loss * pending
            ) / <float>(1 + <int>edge.visits + pending)
            best = edge if merit > best_merit else best
            best_merit = max(merit, best_merit)
        # Blocks are in order, so one that has not been tried to its end hides nothing better.
        if best != NULL and not block.edges[block.edge_count - 1].visits and block != node:
            break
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


cdef inline void back_up_choice(
    const Pool* pool, Node* node, const SearchParams* params, int player
) noexcept nogil:
    """A mean of the unproven children by visits, in which they fade as they trail the best.

    A proven child takes no part in it: the mover can count on the best of those instead.
    """
    cdef Choice assured
    cdef const Edge* edge
    cdef const Node* block = node
    cdef float best = LOWEST, total = 0, weight, gap
    cdef int proven = 0, index
    assured.count = 0
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.flags & PROVEN_EDGE:
                proven += 1
                consider(&assured, edge.utility, &pool.nodes[edge.child].value)
            else:
                best = max(best, edge.utility if edge.visits else <float>LOWEST)
        block = next_block(pool, block)

    cdef float scale = points_per_utility(node, params, player) / params.fading
    cdef Outlook mean
    clear_outlook(&mean)
    block = node
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            if edge.visits and not edge.flags & PROVEN_EDGE:
                gap = scale * (best - edge.utility)
                weight = <float>(1 + <int>edge.visits) / (1 + gap * (1 + gap))
                add_published(&mean, &pool.nodes[edge.child].value, weight)
                total += weight
        block = next_block(pool, block)
    if total:
        add_published(&mean, &node.value, params.inertia)
        scale_outlook(&mean, <float>1 / (total + params.inertia))
    if assured.count and (not total or assured.utility >= utility(&mean, player)):
        value_of_choice(&assured, &mean)
    elif not total:
        return
    publish_outlook(&node.value, &mean)
    node.proven = proven == node.move_count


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
                add_published(&mean, &pool.nodes[block.edges[index].child].value, 1)
                total += 1
        block = next_block(pool, block)
    scale_outlook(&mean, <float>1 / total)
    publish_outlook(&node.value, &mean)
