# The ends of the round whose deals expectimax has sampled, and what the samples showed.
from libc.stdint cimport uint64_t

cdef enum:
    CHANCE_SLOTS = 1024

# What to add to the evaluation, for the player at the root.
cdef struct Correction:
    float win
    float margin

cdef struct ChanceNode:
    uint64_t key  # 0 in an empty slot
    int samples
    double win_sum
    double margin_sum
    Correction correction

cdef struct ChanceTable:
    int used
    int samples  # a node counts only with this many, so that rivals are judged on the same deals
    Correction inherited  # by the nodes that do not count
    ChanceNode nodes[CHANCE_SLOTS]


cdef inline ChanceNode* chance_slot(ChanceTable* table, uint64_t key) noexcept nogil:
    """The node with this key, or the empty slot for it. The table is never full."""
    cdef uint64_t index = key
    while table.nodes[index % CHANCE_SLOTS].key not in (key, 0):
        index += 1
    return &table.nodes[index % CHANCE_SLOTS]


cdef inline Correction correction_at(ChanceTable* table, uint64_t key) noexcept nogil:
    cdef ChanceNode* node = chance_slot(table, key)
    return node.correction if node.samples == table.samples else table.inherited
