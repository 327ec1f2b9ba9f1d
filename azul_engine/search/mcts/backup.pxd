# How MCTS compares children and backs their values up. Each player maximises their own utility.
from libc.math cimport sqrtf
from libc.stdint cimport uint32_t
from libc.string cimport memset

from azul_engine.evaluation.outlook cimport (
    Outlook, add_outlook, fast_exp, scale_outlook, utility, win_first,
)
from azul_engine.search.mcts.tree cimport NO_NODE, Node, Pool


cdef inline float points_a_utility(const Node* node, int player) noexcept nogil:
    """Turns differences into points, so that the same constants fit close and lopsided games."""
    cdef float log_odds_a_point = 0.2
    cdef float win = node.value.win[player]
    return <float>1 / win_first(log_odds_a_point * max(win * (1 - win), <float>0), 1)


cdef inline float assured_merit(const Node* child, int player, float scale) noexcept nogil:
    """A child's utility in points, less an allowance for having been searched little."""
    cdef float doubt_in_points = 3
    return scale * utility(&child.value, player) - (
        <float>0 if child.proven else doubt_in_points / sqrtf(<float>child.visits)
    )


cdef inline bint is_as_good(
    const Node* child, const Node* other, int player, float scale
) noexcept nogil:
    return assured_merit(child, player, scale) >= assured_merit(other, player, scale)


cdef inline void back_up_choice(const Pool* pool, Node* node, int player) noexcept nogil:
    """A mean weighted by visits, in which children fade with every point they trail the best."""
    cdef float fading_points = 10  # so slow because averaging cancels the evaluation's noise
    cdef float scale = points_a_utility(node, player) / fading_points, total = 0, weight
    cdef const Node* best = &pool.nodes[node.first_child]
    cdef const Node* child
    cdef uint32_t index = node.first_child
    cdef bint all_proven = node.child_count == node.move_count
    while index != NO_NODE:
        child = &pool.nodes[index]
        all_proven &= child.proven
        # Later in the list is earlier by the evaluation, which settles ties.
        if utility(&child.value, player) >= utility(&best.value, player):
            best = child
        index = child.sibling
    node.proven = all_proven
    if all_proven or node.child_count == 1:
        node.value = best.value
        return
    memset(&node.value, 0, sizeof(Outlook))
    index = node.first_child
    while index != NO_NODE:
        child = &pool.nodes[index]
        weight = child.visits * fast_exp(
            max(scale * (utility(&child.value, player) - utility(&best.value, player)), <float>-30)
        )
        add_outlook(&node.value, &child.value, weight)
        total += weight
        index = child.sibling
    scale_outlook(&node.value, <float>1 / total)


cdef inline void back_up_chance(
    const Pool* pool, Node* node, const Outlook* evaluation, float evaluation_weight
) noexcept nogil:
    """Deals are sampled with their true chances, so each counts once, however often visited."""
    cdef uint32_t index = node.first_child
    node.value = evaluation[0]
    scale_outlook(&node.value, evaluation_weight)
    while index != NO_NODE:
        add_outlook(&node.value, &pool.nodes[index].value, 1)
        index = pool.nodes[index].sibling
    scale_outlook(&node.value, <float>1 / (evaluation_weight + node.child_count))
