"""An extra thread of expectimax: it runs the errands that the leading thread offers."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport Evaluator
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.state cimport DEAL, State, copy_state
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch, search_state
from azul_engine.search.core.budget cimport poll_budget
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.expectimax.root cimport Expectimax
from azul_engine.search.expectimax.split_points cimport OFFERS, Errand, Offer, Terms, claim
from azul_engine.search.core.searcher cimport Searcher, advance
from azul_engine.system.atomics cimport yield_core


@cython.final
cdef class Helper(Searcher):
    cdef Expectimax leader
    cdef RoundSearch round

    def __init__(self, Evaluator evaluator not None, Expectimax leader not None):
        Searcher.__init__(self, evaluator)
        self.leader = leader
        self.round.evaluation = &evaluator.evaluation
        self.round.budget = &self.budget

    cdef void begin(self) noexcept nogil:
        self.round.table = self.leader.round.table
        self.round.player = self.leader.round.player
        memset(&self.round.history, 0, sizeof(self.round.history))

    cdef void run(self) noexcept nogil:
        cdef int index
        while self.budget.stop_reason == RUNNING:
            for index in range(OFFERS):  # nearest the root first, where errands are largest
                if self.take_up(&self.leader.offers[index]):
                    break
            else:
                yield_core()
                poll_budget(&self.budget)

    cdef bint take_up(self, Offer* offer) noexcept nogil:
        """Run one of the offer's errands, if it has any left."""
        cdef Terms terms
        cdef Errand errand
        cdef State state
        cdef int64_t ticket = claim(offer, &terms, &errand)
        if not ticket:
            return False
        if terms.state.phase == DEAL:
            copy_state(&state, &terms.state)
            deal_sample(&state, self.task.seed, errand.step)
        else:
            advance(&state, &terms.state, errand.step)
            self.budget.nodes += 1
        self.round.table.epoch = terms.epoch
        self.round.chances = terms.chances
        self.budget.recall = &offer.reached
        self.budget.ticket = ticket
        search_state(&self.round, &state, errand.depth, terms.alpha, terms.beta)
        self.budget.recall = NULL
        if self.budget.stop_reason != RUNNING:  # a recall ends only the errand
            self.budget.stop_reason = RUNNING
            poll_budget(&self.budget)
        return True
