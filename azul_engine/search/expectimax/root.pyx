"""Expectimax at the root: passes over the round take turns with sampling the deals beyond it.

Samples correct the evaluation at the round's ends. The next pass searches every move again with
those corrections, so a move or a reply that was wrongly dropped comes back.
"""

cimport cython

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook, fast_log
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport MAX_PLAYERS, State
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport FORCED, NODES, PAUSED, RUNNING, SOLVED
from azul_engine.search.core.guesses cimport open_guesses
from azul_engine.search.expectimax.alpha_beta cimport HORIZON
from azul_engine.search.expectimax.candidates cimport list_candidates
from azul_engine.search.expectimax.corrections cimport MAX_TIER, fit
from azul_engine.search.expectimax.ranking cimport (
    Contention, best_verdict, close_pass, continue_pass, copy_ranking, end_of_line, open_pass,
    open_ranking, revalue,
)
from azul_engine.search.expectimax.sampling cimport (
    contention_of, open_sampler, raise_tier, sample_lines,
)
from azul_engine.search.expectimax.split_points cimport close_split, share_corrections
from azul_engine.search.expectimax.table cimport MAX_DEPTH, start_epoch


@cython.final
cdef class Expectimax(Searcher):
    def __init__(self, Evaluator evaluator not None, params, TranspositionTable table not None):
        Searcher.__init__(self, evaluator, params)
        self.table = table
        self.round.params = &self.params
        self.round.budget = &self.budget
        self.round.leaves.evaluation = &evaluator.evaluation

    cdef void begin(self) noexcept nogil:
        self.table.open(self.task.expected_nodes, self.task.repeatable)
        self.round.table = self.table.view
        self.round.leaves.player = self.task.root.to_move
        self.round.leaves.goal = self.task.goal
        self.round.leaves.corrections = NULL
        self.round.table.salt = scramble(
            self.round.leaves.evaluation.salt + self.task.root.to_move + 1
            + MAX_PLAYERS * self.task.goal
        )
        self.round.split_points = self.split_points if self.task.helped else NULL
        self.shared.epoch = 0
        open_guesses(&self.round.guesses, &self.params)
        self.sampling = False
        self.multipv_nodes = 0
        self.multipv_sampled = False
        self.multipv_epoch = self.round.table.epoch
        self.fitted_deals = 0
        open_ranking(&self.choice, &self.round, &self.task, self.nodes)
        if self.has_multipv():
            copy_ranking(&self.multipv, &self.choice)
            self.multipv.top = self.task.top

    cdef void run(self) noexcept nogil:
        cdef int index
        while not self.task.forced and not is_spent(&self.budget) and (
            self.choice.latest.depth or self.prepare_pass()
        ):
            continue_pass(&self.choice, &self.round)
        self.table.view.epoch = self.round.table.epoch
        if self.budget.stop_reason == PAUSED:
            return
        close_pass(&self.choice)
        if self.has_multipv():
            close_pass(&self.multipv)
        if self.task.helped:
            for index in range(SPLIT_POINTS):
                close_split(&self.split_points[index])
        if self.budget.stop_reason == RUNNING:
            self.budget.stop_reason = FORCED if self.task.forced else SOLVED

    cdef bint prepare_pass(self) noexcept nogil:
        """Do what comes between two passes, and open the next unless the search has stopped."""
        # 1. The lesser candidates, as far as their share allows.
        self.deepen_multipv()
        if self.budget.stop_reason != RUNNING or self.is_final(&self.choice) and (
            not self.has_multipv() or self.is_final(&self.multipv)
        ):
            return False

        # 2. Deals, once the lines reach them.
        if not self.sampling and self.is_ripe_for_sampling():
            open_sampler(&self.sampler, &self.round, &self.choice, &self.counts.deals_sampled)
            self.sampling = True
        cdef bint learned = self.sampling and self.sample()
        if self.budget.stop_reason != RUNNING:
            return False
        if self.sampling and not learned and not self.choice.doubts & HORIZON:
            if self.sampler.tier == MAX_TIER:
                return False
            raise_tier(&self.sampler, 1)

        # 3. The round again: deeper, unless it is solved or samples are the better buy.
        #    Each further ply finds less, so it must be cheaper to be worth it.
        cdef bint deeper = self.choice.doubts & HORIZON and (
            not learned
            or self.budget.nodes >= self.params.passes_per_depth * self.choice.latest.nodes * (
                1 + self.choice.depth - self.sampler.first_depth
            )
        )
        if deeper and self.choice.depth == MAX_DEPTH:
            return False
        open_pass(
            &self.choice, max(self.choice.depth + deeper, 2),
            contention_of(&self.sampler) if self.sampling else Contention(1, 0),
        )
        return True

    cdef bint has_multipv(self) noexcept nogil:
        return self.task.top > self.task.full_top

    cdef bint is_final(self, const Ranking* ranking) noexcept nogil:
        """Whether no more search can change it."""
        return not (ranking.doubts if self.task.sampling else ranking.doubts & HORIZON)

    cdef bint is_ripe_for_sampling(self) noexcept nogil:
        """Whether the best line has reached a deal with plies to spare. Ruling out every pruned
        move would then cost much, and teach less than the deals will."""
        cdef State end
        cdef Outlook unused
        if not self.task.sampling or not self.choice.doubts & HORIZON:
            return self.task.sampling
        end_of_line(&self.choice, self.choice.order[0], &end)
        return (
            self.choice.depth
            > best_verdict(&self.choice).continuation.length + self.params.spare_plies
            and is_between_rounds(&end)
            and not evaluate(self.round.leaves.evaluation, &end, &unused)
        )

    cdef bint is_multipv_due(self) noexcept nogil:
        """A short search is for a move, and a long one for an analyst, so the share grows."""
        if not self.has_multipv() or self.budget.stop_reason != RUNNING:
            return False
        cdef float nodes = self.budget.nodes, lesser = self.task.top - 1
        cdef float tenfolds = fast_log(1 + nodes / self.params.multipv_least_nodes) / 2.303
        cdef float share = self.params.multipv_share * tenfolds * lesser / 2
        return (
            self.is_final(&self.choice)
            or self.multipv_nodes < min(share, self.params.multipv_most_share) * nodes
        )

    cdef bint is_multipv_shallow(self) noexcept nogil:
        return self.multipv.doubts & HORIZON and self.multipv.depth < (
            self.choice.depth if self.choice.doubts & HORIZON else <int>MAX_DEPTH
        )

    cdef bint may_sample_multipv(self) noexcept nogil:
        """Passes come first, or samples would use up the share before its lines reach a deal."""
        return self.is_multipv_due() and self.multipv.depth > 1 and not self.multipv_sampled and (
            not self.is_multipv_shallow() or self.multipv.depth >= self.sampler.first_depth
        )

    cdef void deepen_multipv(self) noexcept nogil:
        cdef int64_t nodes
        cdef int deeper, depth
        while self.is_multipv_due() or self.has_multipv() and self.multipv.latest.depth:
            if not self.multipv.latest.depth:
                deeper = self.is_multipv_shallow()
                if not deeper and self.multipv_epoch == self.round.table.epoch:
                    return
                depth = max(self.multipv.depth + deeper, 2)
                open_pass(&self.multipv, depth, self.choice.latest.contention)
            nodes = self.budget.nodes
            continue_pass(&self.multipv, &self.round)
            self.multipv_epoch = self.round.table.epoch
            self.multipv_sampled = False
            self.multipv_nodes += self.budget.nodes - nodes
            if self.budget.stop_reason != RUNNING:
                return

    cdef bint sample(self) noexcept nogil:
        """Sample some ends and correct the evaluation. Returns whether there were any."""
        cdef int64_t nodes
        raise_tier(&self.sampler, 0)
        if self.choice.depth > 1:  # before that, every move has a value
            sample_lines(&self.sampler, &self.choice, 0)
        if self.may_sample_multipv():
            self.multipv_sampled = True
            nodes = self.budget.nodes
            sample_lines(&self.sampler, &self.multipv, not self.is_final(&self.choice))
            self.multipv_nodes += self.budget.nodes - nodes
        if self.budget.stop_reason == PAUSED or self.counts.deals_sampled == self.fitted_deals:
            return False
        self.fitted_deals = self.counts.deals_sampled
        if not start_epoch(&self.round.table):
            self.budget.stop_reason = NODES  # after days
        fit(&self.sampler.samples, &self.params, &self.corrections)
        self.round.leaves.corrections = &self.corrections
        if self.task.helped:
            share_corrections(&self.shared, &self.corrections, self.round.table.epoch)
        revalue(&self.choice, &self.round)
        if self.has_multipv():
            revalue(&self.multipv, &self.round)
        return True

    cdef void fill_lines(self) noexcept nogil:
        self.counts.depth = self.choice.depth
        self.line_count = list_candidates(
            &self.choice, &self.multipv if self.has_multipv() else NULL, &self.round.leaves,
            self.lines,
        )
