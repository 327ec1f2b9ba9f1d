"""Reusing the nodes that the search needs least, so that it goes on in a full pool."""

from libc.stdint cimport INT32_MAX, uint32_t

from azul_engine.rules.random cimport random_below
from azul_engine.search.mcts.tree cimport (
    NO_NODE, PENDING, ROOT, Edge, Node, hold, let_go, next_block, release_node,
)

cdef enum:
    SMALLEST_CUT = 32  # visits

# They balance when one try in five frees a node.
cdef float CUT_GROWTH = 1.016, CUT_DECAY = 0.94


cdef Edge* random_branch(const Pool* pool, Node* block, Random* random) noexcept nogil:
    """One of the edges that may have grandchildren, or NULL."""
    cdef Edge* chosen = NULL
    cdef int branches = 0, index
    while block != NULL:
        for index in range(block.edge_count):
            if block.edges[index].visits > 1:
                branches += 1
                if random_below(random, branches) == 0:
                    chosen = &block.edges[index]
        block = next_block(pool, block)
    return chosen


cdef bint is_in_use(const Pool* pool, const Node* block) noexcept nogil:
    cdef int index
    while block != NULL:
        for index in range(block.edge_count):
            if block.edges[index].flags & PENDING:
                return True
        block = next_block(pool, block)
    return False


cdef void release_children(Pool* pool, FreeList* free, Node* block) noexcept nogil:
    """The edges stay, with what they had come to be worth, as if they had not been visited."""
    cdef Edge* edge
    cdef uint32_t released, following
    cdef int index
    while block != NULL:
        for index in range(block.edge_count):
            edge = &block.edges[index]
            released = edge.child
            if released != NO_NODE:
                release_children(pool, free, &pool.nodes[released])
            while released != NO_NODE:
                following = pool.nodes[released].next
                release_node(pool, free, released)
                released = following
            edge.child = NO_NODE
            edge.visits = 0
            edge.flags = 0
        block = next_block(pool, block)


cdef void prune_below(Pool* pool, FreeList* free, Node* node, Random* random) noexcept nogil:
    """A walk that picks evenly among children mostly ends under moves that were given up."""
    cdef bint is_root = node == &pool.nodes[ROOT]
    cdef Edge* branch = NULL
    hold(pool, node)
    if is_root or node.visits > free.largest_cut:
        branch = random_branch(pool, node, random)
    if branch != NULL:
        branch.flags += 1
        let_go(pool, node)
        prune_below(pool, free, &pool.nodes[branch.child], random)
        hold(pool, node)
        branch.flags -= 1
    elif not is_root and not is_in_use(pool, node):
        release_children(pool, free, node)
    let_go(pool, node)


cdef void prune_a_subtree(Pool* pool, FreeList* free, Random* random) noexcept nogil:
    cdef int before = free.count
    free.largest_cut = min(max(free.largest_cut, <float>SMALLEST_CUT), <float>INT32_MAX)
    prune_below(pool, free, &pool.nodes[ROOT], random)
    # In time the pool holds only nodes too much visited to cut, and the stumps of earlier cuts.
    free.largest_cut *= CUT_DECAY if free.count > before else CUT_GROWTH
