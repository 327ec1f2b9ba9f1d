# How the leading thread of expectimax hands workers the searches that it will need next.
#
# The leader takes a split point's jobs from the front and workers take them from the back. Results
# travel through the transposition table, so the leader never waits, and a lost one only costs time.
from libc.stdint cimport int64_t, uint8_t, uint32_t

from azul_engine.rules.state cimport MAX_MOVES, State, copy_state
from azul_engine.search.expectimax.corrections cimport Corrections
from azul_engine.search.expectimax.value cimport Value
from azul_engine.system.atomics cimport atomic_load, atomic_store, lock, unlock

cdef enum:
    SPLIT_POINTS = 12  # the root's or a chance node's, then one for each ply
    MAX_JOBS = MAX_MOVES

cdef struct Job:
    int step  # a move, or the number of a sampled deal
    int depth

# What a split point's jobs have in common.
cdef struct Terms:
    State state  # before the step
    Value alpha  # of a move's null window, for the player at the root
    uint32_t epoch

# Jobs are numbered by tickets that only grow, so an old one is never taken for a new one.
cdef struct SplitPoint:
    uint8_t lock  # held to write or copy the terms and the jobs
    int64_t reached  # the leader has done or dropped every job up to this ticket
    int64_t unclaimed  # the ticket that the next worker takes
    int64_t last  # for the leader alone
    Terms terms
    Job jobs[MAX_JOBS]

# The leader's corrections, for workers to copy, since the leader goes on to change its own.
cdef struct SharedCorrections:
    uint8_t lock
    uint32_t epoch
    Corrections corrections


cdef inline void close_split(SplitPoint* split) noexcept nogil:
    atomic_store(&split.reached, split.last)


cdef inline void begin_split(
    SplitPoint* split, const State* state, Value alpha, uint32_t epoch
) noexcept nogil:
    """Add the jobs next, and then call `open_split`."""
    close_split(split)
    lock(&split.lock)
    copy_state(&split.terms.state, state)
    split.terms.alpha = alpha
    split.terms.epoch = epoch


cdef inline void add_job(SplitPoint* split, int step, int depth) noexcept nogil:
    split.last += 1
    split.jobs[split.last % MAX_JOBS] = Job(step, depth)


cdef inline void open_split(SplitPoint* split) noexcept nogil:
    atomic_store(&split.unclaimed, split.last)
    unlock(&split.lock)


cdef inline bint reach_next(SplitPoint* split) noexcept nogil:
    """The leader starts on the next job, which recalls its worker. False if there is none."""
    if split.reached == split.last:
        return False
    atomic_store(&split.reached, split.reached + 1)
    return True


cdef inline int64_t claim(SplitPoint* split, Terms* terms, Job* job) noexcept nogil:
    """Copy out the last job that nobody has. Returns its ticket, or 0 if there is none."""
    if atomic_load(&split.unclaimed) <= atomic_load(&split.reached):
        return 0
    lock(&split.lock)
    cdef int64_t ticket = atomic_load(&split.unclaimed)
    if ticket > atomic_load(&split.reached):
        atomic_store(&split.unclaimed, ticket - 1)
        terms[0] = split.terms
        job[0] = split.jobs[ticket % MAX_JOBS]
    else:
        ticket = 0
    unlock(&split.lock)
    return ticket


cdef inline void share_corrections(
    SharedCorrections* shared, const Corrections* corrections, uint32_t epoch
) noexcept nogil:
    lock(&shared.lock)
    shared.epoch = epoch
    shared.corrections = corrections[0]
    unlock(&shared.lock)


cdef inline uint32_t copy_corrections(SharedCorrections* shared, Corrections* copy) noexcept nogil:
    """Returns the epoch that they belong to."""
    lock(&shared.lock)
    cdef uint32_t epoch = shared.epoch
    copy[0] = shared.corrections
    unlock(&shared.lock)
    return epoch
