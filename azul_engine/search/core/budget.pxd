# The limits of one searching thread. A node is a move made.
from libc.stdint cimport INT64_MAX, int64_t
from libc.string cimport memset

from azul_engine.search.core.control cimport (
    NODES, REASON_MASK, RUNNING, STOPPED, Signals, StopReason,
)
from azul_engine.system.atomics cimport atomic_add, atomic_load
from azul_engine.system.clock cimport now_ns

cdef enum:
    NODES_PER_POLL = 256  # some 30 microseconds
    CONTROLS = 2  # the search's own, and its caller's

cdef struct Budget:
    int64_t nodes
    int64_t node_limit
    int64_t polled_nodes
    int64_t next_poll
    Signals* signals[CONTROLS]  # either may be NULL
    StopReason stop_reason
    int64_t next_tick  # the time at which to call `tick(listener)`
    void (*tick)(void* listener) noexcept nogil
    void* listener
    const int64_t* team_nodes  # if not NULL, the limit is on this count, of all threads
    const int64_t* recall  # if not NULL, the search stops once this reaches `ticket`
    int64_t ticket


cdef inline void open_budget(Budget* budget, int64_t node_limit) noexcept nogil:
    memset(budget, 0, sizeof(Budget))
    budget.node_limit = node_limit
    budget.stop_reason = RUNNING
    budget.next_tick = INT64_MAX


cdef inline void publish_nodes(Budget* budget) noexcept nogil:
    cdef int index
    for index in range(CONTROLS):
        if budget.signals[index] != NULL:
            atomic_add(&budget.signals[index].nodes, budget.nodes - budget.polled_nodes)
    budget.polled_nodes = budget.nodes


cdef inline void poll_budget(Budget* budget) noexcept nogil:
    cdef int64_t stop_at
    cdef int index
    publish_nodes(budget)
    budget.next_poll = min(budget.nodes + NODES_PER_POLL, budget.node_limit)
    cdef int64_t earliest = now_ns() | REASON_MASK
    cdef bint tick_due = earliest >= budget.next_tick
    for index in range(CONTROLS):
        if budget.signals[index] != NULL:
            stop_at = atomic_load(&budget.signals[index].stop_at)
            if stop_at <= earliest:
                earliest = stop_at
                budget.stop_reason = <StopReason>(stop_at & REASON_MASK)
    cdef int64_t spent = (
        budget.nodes if budget.team_nodes == NULL else atomic_load(budget.team_nodes)
    )
    if spent >= budget.node_limit and budget.stop_reason == RUNNING:
        budget.stop_reason = NODES
    if budget.recall != NULL and atomic_load(budget.recall) >= budget.ticket:
        budget.stop_reason = STOPPED
    if tick_due and budget.stop_reason == RUNNING:
        budget.tick(budget.listener)


cdef inline bint is_spent(Budget* budget) noexcept nogil:
    if budget.nodes >= budget.next_poll and budget.stop_reason == RUNNING:
        poll_budget(budget)
    return budget.stop_reason != RUNNING
