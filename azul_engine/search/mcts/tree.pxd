# MCTS's nodes, and the pool of fixed size that they live in. Several threads may share a tree.
#
# A node's lock guards its edges and its further blocks. An edge that a thread has gone down is
# `pending`, which steers the others elsewhere and keeps what is below it from being pruned.
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.rules.bits cimport CACHE_LINE, prefetch
from azul_engine.system.atomics cimport atomic_add, atomic_load, lock, unlock

cdef enum:
    EDGES = 8  # in a block
    NO_NODE = 0
    ROOT = 1
    FRESH_AT_ONCE = 32
    SHARPNESS_UNIT = 1024

cdef enum EdgeFlag:
    PENDING = 0x3FFF  # a count of threads
    PROVEN_EDGE = 0x4000  # only at the root, and with three or four players
    SOLVED_EDGE = 0x8000

cdef struct Edge:
    float utility  # for the mover: the evaluation's, until the child has been visited
    float prior  # not normalised
    uint32_t visits
    uint32_t child
    uint16_t move  # or the number of a sampled deal
    uint16_t flags

# A node has edges for its best few moves, in order, and gains blocks of more as its visits grow. A
# further block is a Node too, of which only `edges`, `edge_count` and `next` are used.
cdef struct Node:
    Outlook value  # read without the lock
    uint32_t visits
    uint32_t next  # block; or, once released, free node
    float temperature  # of the mover's choice; 0 if they find their best move
    float best_merit  # by the evaluation, which priors are measured from
    float prior_total
    uint16_t sharpness  # the evaluation's log-odds for a point, in SHARPNESS_UNITs
    uint16_t children  # edges in all blocks
    uint8_t edge_count  # in this block
    uint8_t move_count  # that its mover may make; 0 at a chance node, or if the game is over
    uint8_t lock
    uint8_t solved
    uint8_t last_round
    uint8_t solver_attempts
    uint8_t solved_apart  # by the solver, so its edges are out of date
    Edge edges[EDGES]

cdef struct Pool:
    Node* nodes
    int64_t capacity
    int64_t fresh  # nodes from here on have not been used in this search
    bint shared  # between threads

# The nodes that one thread may use next.
cdef struct FreeList:
    uint32_t first
    int count
    float largest_cut  # the visits of a subtree that may be cut back to make room


cdef inline void hold(const Pool* pool, Node* node) noexcept nogil:
    if pool.shared:
        lock(&node.lock)


cdef inline void let_go(const Pool* pool, Node* node) noexcept nogil:
    if pool.shared:
        unlock(&node.lock)


cdef inline Node* next_block(const Pool* pool, const Node* block) noexcept nogil:
    return NULL if block.next == NO_NODE else &pool.nodes[block.next]


cdef inline void prefetch_node(const Node* node) noexcept nogil:
    cdef size_t line
    for line in range(sizeof(Node) // CACHE_LINE):
        prefetch(<const char*>node + line * CACHE_LINE)


cdef inline void prefetch_children(const Pool* pool, const Node* node) noexcept nogil:
    """Their values, which the backup will read."""
    cdef int index
    for index in range(node.edge_count):
        prefetch(&pool.nodes[node.edges[index].child].value)


cdef inline void release_node(Pool* pool, FreeList* free, uint32_t index) noexcept nogil:
    pool.nodes[index].next = free.first
    free.first = index
    free.count += 1


cdef inline bint take_fresh_nodes(Pool* pool, FreeList* free) noexcept nogil:
    if atomic_load(&pool.fresh) + FRESH_AT_ONCE > pool.capacity:
        return False
    cdef int64_t end = atomic_add(&pool.fresh, FRESH_AT_ONCE), index
    if end > pool.capacity:
        return False
    for index in range(end - 1, end - FRESH_AT_ONCE - 1, -1):
        release_node(pool, free, index)
    return True


cdef inline void clear_node(Node* node) noexcept nogil:
    node.visits = 0
    node.next = NO_NODE
    node.prior_total = 0
    node.children = 0
    node.edge_count = 0
    node.move_count = 0
    node.lock = 0
    node.solved = False
    node.last_round = False
    node.solver_attempts = 0
    node.solved_apart = False


cdef inline uint32_t new_node(Pool* pool, FreeList* free) noexcept nogil:
    """NO_NODE if the pool is used up."""
    if not free.count and not take_fresh_nodes(pool, free):
        return NO_NODE
    cdef uint32_t index = free.first
    free.first = pool.nodes[index].next
    free.count -= 1
    clear_node(&pool.nodes[index])
    return index


cdef inline Edge* add_edge(
    Pool* pool, FreeList* free, Node* node, uint16_t move, float utility, float prior
) noexcept nogil:
    """NULL if the pool is used up."""
    cdef Node* block = node
    while block.next != NO_NODE:
        block = &pool.nodes[block.next]
    if block.edge_count == EDGES:
        block.next = new_node(pool, free)
        block = next_block(pool, block)
        if block == NULL:
            return NULL
    cdef Edge* edge = &block.edges[block.edge_count]
    edge[0] = Edge(utility=utility, prior=prior, visits=0, child=NO_NODE, move=move, flags=0)
    block.edge_count += 1
    node.children += 1
    node.prior_total += prior
    return edge
