"""Expectimax at the root: passes over the round take turns with sampling the deals beyond it.

Samples correct the evaluation at the round's ends. The next pass searches every move again with
those corrections, so a move or a reply that was wrongly dropped comes back.
"""

cimport cython
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook, fast_log
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport MAX_PLAYERS, State
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport FORCED, NODES, RUNNING, SOLVED
from azul_engine.search.expectimax.alpha_beta cimport HORIZON
from azul_engine.search.expectimax.candidates cimport list_candidates
from azul_engine.search.expectimax.ranking cimport (
    Contention, best_verdict, copy_ranking, end_of_line, open_ranking, revalue, search_pass,
)
from azul_engine.search.expectimax.regression cimport fit
from azul_engine.search.expectimax.sampling cimport (
    MAX_TIER, contention_of, open_sampler, probe_ends, raise_tier, sample_lines,
)
from azul_engine.search.expectimax.split_points cimport close_split, share_corrections
from azul_engine.search.expectimax.table cimport MAX_DEPTH, start_epoch

cdef enum:
    MIN_LISTING_NODES = 1000  # the lesser candidates' share grows from nothing at this many
    MAX_PASSES_PER_DOUBLING = 12  # of the nodes, however cheap a pass is

cdef float MAX_LISTING_SHARE = 0.7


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
        memset(&self.round.history, 0, sizeof(self.round.history))
        self.sampling = False
        self.listing_nodes = 0
        self.listing_sampled = False
        self.listing_epoch = self.round.table.epoch

    cdef void run(self) noexcept nogil:
        cdef int index
        open_ranking(&self.choice, &self.round, &self.task, self.nodes)
        if self.has_listing():
            copy_ranking(&self.listing, &self.choice)
            self.listing.top = self.task.top
        if not self.task.forced:
            self.deepen()
        if self.task.helped:
            for index in range(SPLIT_POINTS):
                close_split(&self.split_points[index])
        self.table.view.epoch = self.round.table.epoch
        if self.budget.stop_reason == RUNNING:
            self.budget.stop_reason = FORCED if self.task.forced else SOLVED

    cdef void deepen(self) noexcept nogil:
        cdef int64_t pass_nodes = self.budget.nodes, nodes
        cdef bint learned, deeper
        while not is_spent(&self.budget):
            # 1. The lesser candidates, as far as their share allows.
            self.deepen_listing()
            if self.is_final(&self.choice) and (
                not self.has_listing() or self.is_final(&self.listing)
            ):
                return

            # 2. Deals, once the lines reach them.
            if not self.sampling and self.is_ripe_for_sampling():
                open_sampler(
                    &self.sampler, &self.round, &self.choice, pass_nodes, &self.counts.deals_sampled
                )
                self.sampling = True
            learned = self.sampling and self.sample(pass_nodes)
            if self.budget.stop_reason != RUNNING:
                return
            if self.sampling and not learned and not self.choice.doubts & HORIZON:
                if self.sampler.tier == MAX_TIER:
                    return
                raise_tier(&self.sampler, 1)

            # 3. The round again: deeper, unless it is solved or samples are the better buy.
            #    Each further ply finds less, so it must be cheaper to be worth it.
            deeper = self.choice.doubts & HORIZON and (
                not learned
                or self.budget.nodes >= self.params.passes_per_depth * pass_nodes * (
                    self.choice.depth - self.sampler.probe_depth
                )
            )
            if deeper and self.choice.depth == MAX_DEPTH:
                return
            nodes = self.budget.nodes
            search_pass(
                &self.choice, &self.round, max(self.choice.depth + deeper, 2),
                contention_of(&self.sampler) if self.sampling else Contention(1, 0),
            )
            pass_nodes = self.budget.nodes - nodes

    cdef bint has_listing(self) noexcept nogil:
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

    cdef bint may_list(self) noexcept nogil:
        """A short search is for a move, and a long one for an analyst, so the share grows."""
        cdef float tenfolds = fast_log(1 + self.budget.nodes / <float>MIN_LISTING_NODES) / 2.303
        cdef float share = self.params.listing_share * tenfolds * (self.task.top - 1) / 2
        return self.has_listing() and self.budget.stop_reason == RUNNING and (
            self.is_final(&self.choice)
            or self.listing_nodes < min(share, MAX_LISTING_SHARE) * self.budget.nodes
        )

    cdef bint is_listing_shallow(self) noexcept nogil:
        return self.listing.doubts & HORIZON and self.listing.depth < (
            self.choice.depth if self.choice.doubts & HORIZON else <int>MAX_DEPTH
        )

    cdef bint may_sample_listing(self) noexcept nogil:
        """Passes come first, or samples would use up the share before its lines reach a deal."""
        return self.may_list() and self.listing.depth > 1 and not self.listing_sampled and (
            not self.is_listing_shallow() or self.listing.depth > self.sampler.probe_depth
        )

    cdef void deepen_listing(self) noexcept nogil:
        cdef int64_t nodes
        cdef bint deeper
        while self.may_list():
            deeper = self.is_listing_shallow()
            if not deeper and self.listing_epoch == self.round.table.epoch:
                return
            nodes = self.budget.nodes
            search_pass(
                &self.listing, &self.round, max(self.listing.depth + deeper, 2), Contention(1, 0)
            )
            self.listing_epoch = self.round.table.epoch
            self.listing_sampled = False
            self.listing_nodes += self.budget.nodes - nodes

    cdef bint sample(self, int64_t pass_nodes) noexcept nogil:
        """Sample some ends and correct the evaluation. Returns whether there were any."""
        cdef int64_t deals = self.counts.deals_sampled, start = self.budget.nodes, nodes
        cdef int64_t allowance = max(
            <int64_t>(self.params.sampling_ratio * pass_nodes), start // MAX_PASSES_PER_DOUBLING
        )
        cdef uint32_t epoch = self.round.table.epoch
        raise_tier(&self.sampler, 0)
        if self.choice.depth > 1:  # before that, every move has a value
            sample_lines(&self.sampler, &self.choice, 0)
            probe_ends(&self.sampler, &self.choice, allowance - (self.budget.nodes - start))
        if self.may_sample_listing():
            self.listing_sampled = True
            nodes = self.budget.nodes
            sample_lines(&self.sampler, &self.listing, not self.is_final(&self.choice))
            probe_ends(&self.sampler, &self.listing, allowance // 2)
            self.listing_nodes += self.budget.nodes - nodes
        cdef bint learned = self.counts.deals_sampled > deals
        if not learned and self.round.table.epoch == epoch:
            return False
        if not start_epoch(&self.round.table):
            self.budget.stop_reason = NODES  # after days
        fit(&self.sampler.regression, &self.corrections)
        self.round.leaves.corrections = &self.corrections
        if self.task.helped:
            share_corrections(&self.shared, &self.corrections, self.round.table.epoch)
        revalue(&self.choice, &self.round)
        if self.has_listing():
            revalue(&self.listing, &self.round)
        return learned

    cdef void fill_lines(self) noexcept nogil:
        self.counts.depth = self.choice.depth
        self.line_count = list_candidates(
            &self.choice, &self.listing if self.has_listing() else NULL, &self.round.leaves,
            self.lines,
        )
