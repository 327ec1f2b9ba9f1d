# MCTS's nodes, and the pool of fixed size that they live in.
from libc.stdint cimport uint8_t, uint16_t, uint32_t

from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.rules.random cimport Random, random_below
from azul_engine.rules.state cimport Move

cdef enum:
    WAITING_MOVES = 5
    NO_NODE = 0
    ROOT = 1
    SMALL_SUBTREE = 32  # visits

cdef struct Waiting:
    Move move
    float prior
    float utility

# A node's children are added one at a time, best first by the evaluation, so most of its moves
# never take any memory. The children of a chance node are sampled deals.
cdef struct Node:
    Outlook value
    uint32_t visits
    uint32_t first_child
    uint32_t sibling
    float prior
    uint16_t move  # or the number of a sampled deal
    uint16_t child_count
    uint8_t move_count  # 0 until the node is expanded
    uint8_t proven
    uint8_t waiting_from  # how many children there were when the moves below were lined up
    Waiting waiting[WAITING_MOVES]

cdef struct Pool:
    Node* nodes
    uint32_t capacity
    uint32_t fresh  # nodes from here on have never been used in this search
    uint32_t released  # a list, by `sibling`, of subtrees to reuse


cdef inline bint has_two_spare(const Pool* pool) noexcept nogil:
    """A simulation adds two nodes at most."""
    cdef const Node* next_reused = &pool.nodes[pool.released]
    return pool.fresh + 2 <= pool.capacity or (
        pool.released != NO_NODE and (next_reused.sibling or next_reused.first_child)
    )


cdef inline void release_children(Pool* pool, Node* node) noexcept nogil:
    """Give back a node's subtrees. Their own children follow when they are reused."""
    cdef uint32_t last = node.first_child
    if last == NO_NODE:
        return
    while pool.nodes[last].sibling != NO_NODE:
        last = pool.nodes[last].sibling
    pool.nodes[last].sibling = pool.released
    pool.released = node.first_child
    node.first_child = NO_NODE
    node.child_count = 0
    node.move_count = 0


cdef inline uint32_t new_node(Pool* pool, uint16_t move, float prior) noexcept nogil:
    cdef uint32_t index = pool.released
    if index == NO_NODE:
        index = pool.fresh
        pool.fresh += 1
    else:
        pool.released = pool.nodes[index].sibling
        release_children(pool, &pool.nodes[index])
    cdef Node* node = &pool.nodes[index]
    node.visits = 0
    node.first_child = NO_NODE
    node.sibling = NO_NODE
    node.prior = prior
    node.move = move
    node.child_count = 0
    node.move_count = 0
    node.proven = False
    return index


cdef inline Node* add_child(Pool* pool, Node* parent, uint16_t move, float prior) noexcept nogil:
    cdef uint32_t index = new_node(pool, move, prior)
    pool.nodes[index].sibling = parent.first_child
    parent.first_child = index
    parent.child_count += 1
    return &pool.nodes[index]


cdef inline bint has_child(const Pool* pool, const Node* parent, Move move) noexcept nogil:
    cdef uint32_t index = parent.first_child
    while index != NO_NODE and pool.nodes[index].move != move:
        index = pool.nodes[index].sibling
    return index != NO_NODE


cdef inline void prune_a_subtree(Pool* pool, Random* random) noexcept nogil:
    """Cut a small subtree back to its top node, which keeps its value.

    A walk that picks evenly among children mostly ends under moves that the search has given up.
    """
    cdef Node* node = &pool.nodes[ROOT]
    cdef uint32_t child, chosen, branches
    while node == &pool.nodes[ROOT] or node.visits > SMALL_SUBTREE:
        branches = 0
        child = node.first_child
        while child != NO_NODE:
            if pool.nodes[child].first_child != NO_NODE:
                branches += 1
                if random_below(random, branches) == 0:
                    chosen = child
            child = pool.nodes[child].sibling
        if not branches:
            break
        node = &pool.nodes[chosen]
    release_children(pool, node)
