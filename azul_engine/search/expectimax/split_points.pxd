# How the leading thread of expectimax offers helpers the searches that it will need next.
#
# The leader takes an offer's errands from the front and helpers take them from the back. Results
# travel through the transposition table, so the leader never waits, and a lost one only costs time.
from libc.stdint cimport int64_t, uint32_t

from azul_engine.rules.state cimport MAX_MOVES, State, copy_state
from azul_engine.search.expectimax.chance cimport ChanceTable
from azul_engine.search.expectimax.value cimport Value
from azul_engine.system.atomics cimport atomic_add, atomic_fence, atomic_load, atomic_store

cdef enum:
    OFFERS = 12  # the root's or a chance node's, then one for each ply
    MAX_JOBS = MAX_MOVES
    MIN_JOB_DEPTH = 2  # a smaller search costs less than passing it on

cdef struct Errand:
    int step  # a move, or the number of a sampled deal
    int depth

# What an offer's errands have in common.
cdef struct Terms:
    State state  # before the step
    Value alpha  # the window, for the player at the root
    Value beta
    uint32_t epoch
    ChanceTable* chances

# Errands are numbered by tickets that only grow, so an old one is never taken for a new one.
cdef struct Offer:
    int64_t reached  # the leader has done or dropped every errand up to this ticket
    int64_t unclaimed  # the ticket that the next helper takes
    int64_t last
    Terms terms
    Errand errands[MAX_JOBS]


cdef inline void withdraw(Offer* offer) noexcept nogil:
    atomic_store(&offer.reached, offer.last)


cdef inline void draft(
    Offer* offer, const State* state, Value alpha, Value beta, uint32_t epoch, ChanceTable* chances
) noexcept nogil:
    withdraw(offer)
    atomic_fence()  # a helper that reads any of the new terms must find its ticket void
    copy_state(&offer.terms.state, state)
    offer.terms.alpha = alpha
    offer.terms.beta = beta
    offer.terms.epoch = epoch
    offer.terms.chances = chances


cdef inline void add_errand(Offer* offer, int step, int depth) noexcept nogil:
    offer.last += 1
    offer.errands[offer.last % MAX_JOBS] = Errand(step, depth)


cdef inline void publish(Offer* offer) noexcept nogil:
    atomic_fence()
    atomic_store(&offer.unclaimed, offer.last)


cdef inline bint reach_next(Offer* offer) noexcept nogil:
    """The leader starts on the next errand, which recalls its helper. False if there is none."""
    if offer.reached == offer.last:
        return False
    atomic_store(&offer.reached, offer.reached + 1)
    return True


cdef inline int64_t claim(Offer* offer, Terms* terms, Errand* errand) noexcept nogil:
    """Copy out the last errand that nobody has. Returns its ticket, or 0 if there is none."""
    if atomic_load(&offer.unclaimed) <= atomic_load(&offer.reached):
        return 0
    cdef int64_t ticket = max(atomic_add(&offer.unclaimed, -1) + 1, 0)
    atomic_fence()
    terms[0] = offer.terms
    errand[0] = offer.errands[ticket % MAX_JOBS]
    atomic_fence()
    return ticket if ticket > atomic_load(&offer.reached) else 0
