"""A further thread of expectimax: it runs the jobs at the leader's split points."""

cimport cython
from libc.stdint cimport int64_t, uint32_t

from azul_engine.evaluation.evaluator cimport Evaluator
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.moves cimport advance
from azul_engine.rules.state cimport DEAL, State, copy_state
from azul_engine.search.core.budget cimport poll_budget
from azul_engine.search.core.control cimport RUNNING
from azul_engine.search.core.guesses cimport open_guesses
from azul_engine.search.core.thread cimport Worker
from azul_engine.search.expectimax.alpha_beta cimport RoundSearch, search_deal, search_state
from azul_engine.search.expectimax.corrections cimport Corrections
from azul_engine.search.expectimax.root cimport Expectimax
from azul_engine.search.expectimax.split_points cimport (
    SPLIT_POINTS, Job, SplitPoint, Terms, claim, copy_corrections,
)
from azul_engine.system.atomics cimport yield_core


@cython.final
cdef class ExpectimaxWorker(Worker):
    cdef Expectimax leader
    cdef RoundSearch round
    cdef Corrections corrections
    cdef uint32_t corrections_epoch

    def __init__(self, Evaluator evaluator not None, Expectimax leader not None):
        Worker.__init__(self, evaluator)
        self.leader = leader
        self.round.params = &leader.params
        self.round.budget = &self.budget
        self.round.leaves.evaluation = &evaluator.evaluation

    cdef void begin(self) noexcept nogil:
        self.round.table = self.leader.round.table
        self.round.leaves.player = self.leader.round.leaves.player
        self.round.leaves.goal = self.leader.round.leaves.goal
        self.corrections_epoch = 0
        open_guesses(&self.round.guesses, self.round.params)

    cdef void run(self) noexcept nogil:
        cdef int index
        while self.budget.stop_reason == RUNNING:
            for index in range(SPLIT_POINTS):  # nearest the root first, where jobs are largest
                if self.take_job(&self.leader.split_points[index]):
                    break
            else:
                yield_core()
                poll_budget(&self.budget)

    cdef bint enter_epoch(self, uint32_t epoch) noexcept nogil:
        """Judge leaves as the leader did then. False if it has moved on."""
        self.round.table.epoch = epoch
        self.round.leaves.corrections = NULL
        if epoch == self.round.table.search_epoch:
            return True
        if self.corrections_epoch != epoch:
            self.corrections_epoch = copy_corrections(&self.leader.shared, &self.corrections)
        self.round.leaves.corrections = &self.corrections
        return self.corrections_epoch == epoch

    cdef bint take_job(self, SplitPoint* split) noexcept nogil:
        """Run one of the split point's jobs, if it has any left."""
        cdef Terms terms
        cdef Job job
        cdef State state
        cdef int64_t ticket = claim(split, &terms, &job)
        if not ticket or not self.enter_epoch(terms.epoch):
            return False
        self.budget.recall = &split.reached
        self.budget.ticket = ticket
        self.budget.nodes += 1
        if terms.state.phase == DEAL:
            copy_state(&state, &terms.state)
            deal_sample(&state, self.leader.task.seed, job.step)
            search_deal(&self.round, &state, job.depth)
        else:
            advance(&state, &terms.state, job.step)
            search_state(&self.round, &state, job.depth, terms.alpha, terms.alpha + 1)
        self.budget.recall = NULL
        if self.budget.stop_reason != RUNNING:  # a recall ends only the job
            self.budget.stop_reason = RUNNING
            poll_budget(&self.budget)
        return True
