"""Expectimax at the root: deepen to the round's end, then sample the deals beyond it."""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport State
from azul_engine.search.expectimax.alpha_beta cimport search_state
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport FORCED, RUNNING, SOLVED
from azul_engine.search.expectimax.split_points cimport (
    MIN_JOB_DEPTH, add_errand, draft, publish, reach_next, withdraw,
)
from azul_engine.search.expectimax.pruning cimport root_reduction
from azul_engine.search.expectimax.root_move cimport adopt_pending
from azul_engine.search.expectimax.sampling cimport open_sampler, sample_further
from azul_engine.search.core.searcher cimport Line, advance, follow
from azul_engine.search.expectimax.table cimport DEEPEST
from azul_engine.search.expectimax.value cimport infinite, margin_of, win_of

cdef enum:
    SPARE_PLIES = 4


@cython.final
cdef class Expectimax(Searcher):
    def __init__(self, Evaluator evaluator not None, TranspositionTable table not None):
        Searcher.__init__(self, evaluator)
        self.table = table
        self.round.evaluation = &evaluator.evaluation
        self.round.budget = &self.budget

    cdef void begin(self) noexcept nogil:
        cdef int index
        self.table.open(self.task.expected_nodes, self.task.repeatable)
        self.round.table = self.table.view
        self.round.player = self.task.root.to_move
        self.round.table.salt = scramble(self.round.evaluation.salt + self.round.player + 1)
        self.round.chances = NULL
        self.round.offers = self.offers if self.task.helped else NULL
        self.ranked_moves = self.task.top
        memset(&self.round.history, 0, sizeof(self.round.history))
        for index in range(self.task.move_count):
            self.moves[index].move = self.task.moves[index]
            self.moves[index].nodes = 0
            self.ranking[index] = &self.moves[index]

    cdef void run(self) noexcept nogil:
        cdef int index
        if self.deepen() and self.task.sampling:
            self.sample_deals()
        if self.task.helped:
            for index in range(OFFERS):
                withdraw(&self.offers[index])
        if self.budget.stop_reason == RUNNING:
            self.budget.stop_reason = FORCED if self.task.forced else SOLVED

    cdef bint deepen(self) noexcept nogil:
        """Returns whether the round was searched to its end."""
        cdef int depth = 1
        cdef bint solved = self.search_to_depth(depth)  # leaves alone: no limit interrupts it
        if self.task.forced:
            return False
        while not solved and depth < DEEPEST and not is_spent(&self.budget):
            depth += 1
            solved = self.search_to_depth(depth) or self.is_ripe_for_sampling()
        return solved

    cdef bint is_ripe_for_sampling(self) noexcept nogil:
        """Whether the best line has reached a deal with plies to spare. Ruling out every pruned
        move would then cost much, and teach less than the deals will."""
        cdef const RootMove* best = self.ranking[0]
        cdef State leaf
        cdef Outlook unused
        if not self.task.sampling or self.budget.stop_reason != RUNNING:
            return False
        follow(&self.task.root, best.move, &best.verdict.continuation, &leaf)
        return (
            self.depth > best.verdict.continuation.length + SPARE_PLIES
            and is_between_rounds(&leaf)
            and not evaluate(self.round.evaluation, &leaf, &unused)
        )

    cdef bint search_to_depth(self, int depth) noexcept nogil:
        """One iteration. Returns whether it finished without meeting a horizon."""
        cdef Value leaders[MAX_MOVES + 1]  # the best values so far, in order
        cdef int64_t horizons = self.round.horizons
        cdef int top = self.task.top, done = 0, place
        cdef RootMove* root_move
        if self.task.helped and depth > 1:
            # Until the top moves are searched, the last iteration's floor is the best guess.
            self.offer_late_moves(top, depth, self.ranking[top - 1].verdict.value)
        while done < self.task.move_count:
            root_move = self.ranking[done]
            if done < top or depth == 1:
                self.search_move(root_move, depth, -infinite())
            else:
                if self.task.helped:
                    self.offer_late_moves(done + 1, depth, leaders[top - 1])
                self.search_late_move(root_move, depth, leaders[top - 1], done - top)
            if self.budget.stop_reason != RUNNING:
                break
            place = min(done, top)
            while place and leaders[place - 1] < root_move.pending.value:
                leaders[place] = leaders[place - 1]
                place -= 1
            leaders[place] = root_move.pending.value
            done += 1
        # An interrupted iteration counts once the top moves are in: any move that
        # overtook them did so at full depth.
        if done >= top:
            adopt_pending(self.ranking, done)
            self.depth = depth
        return done == self.task.move_count and self.round.horizons == horizons

    cdef void offer_late_moves(self, int first, int depth, Value floor) noexcept nogil:
        cdef Offer* offer = &self.offers[0]
        cdef int index, child_depth
        if offer.terms.alpha == floor and reach_next(offer):
            return
        draft(offer, &self.task.root, floor, floor + 1, self.round.table.epoch, NULL)
        for index in range(first, self.task.move_count):
            child_depth = depth - 1 - root_reduction(depth, index - self.task.top)
            if child_depth < MIN_JOB_DEPTH:
                break
            add_errand(offer, self.ranking[index].move, child_depth)
        publish(offer)

    cdef void search_late_move(
        self, RootMove* root_move, int depth, Value floor, int lateness
    ) noexcept nogil:
        """Show cheaply that a move is no better than `floor`, or else find its value."""
        cdef State child
        cdef int64_t nodes = self.budget.nodes
        cdef int reduction = root_reduction(depth, lateness)
        advance(&child, &self.task.root, root_move.move)
        self.budget.nodes += 1
        cdef Value value = search_state(
            &self.round, &child, depth - 1 - reduction, floor, floor + 1
        )
        if value > floor and reduction:
            value = search_state(&self.round, &child, depth - 1, floor, floor + 1)
        root_move.nodes += self.budget.nodes - nodes
        if value > floor:
            self.search_move(root_move, depth, floor)
        if value <= floor or root_move.pending.value <= floor:
            root_move.pending.value = -infinite()  # a bound says little; keep the order instead

    cdef void search_move(self, RootMove* root_move, int depth, Value floor) noexcept nogil:
        cdef State child
        cdef int64_t nodes = self.budget.nodes
        cdef int64_t doubts = self.round.horizons + self.round.deals_ahead
        advance(&child, &self.task.root, root_move.move)
        self.budget.nodes += 1
        root_move.pending.value = search_state(&self.round, &child, depth - 1, floor, infinite())
        root_move.pending.proven = self.round.horizons + self.round.deals_ahead == doubts
        root_move.pending.continuation = self.round.variations[0]
        root_move.nodes += self.budget.nodes - nodes

    cdef void sample_deals(self) noexcept nogil:
        open_sampler(
            &self.sampler, &self.round, &self.task, self.ranking, self.depth, &self.deals_sampled
        )
        while sample_further(&self.sampler):
            self.ranked_moves = self.sampler.rival_count

    cdef void fill_lines(self) noexcept nogil:
        cdef const RootMove* root_move
        cdef Line* line
        cdef int index, player
        self.line_count = self.ranked_moves
        for index in range(self.line_count):
            root_move = self.ranking[index]
            line = &self.lines[index]
            line.move = root_move.move
            line.win = win_of(root_move.verdict.value)
            line.margin = margin_of(root_move.verdict.value)
            line.visits = root_move.nodes
            line.proven = root_move.verdict.proven
            line.continuation = root_move.verdict.continuation
        # The other side's value is shared evenly, which is right for two players only.
        memset(&self.outlook, 0, sizeof(self.outlook))
        for player in range(self.task.root.players):
            self.outlook.win[player] = (1 - self.lines[0].win) / (self.task.root.players - 1)
            self.outlook.margin[player] = -self.lines[0].margin
        self.outlook.win[self.round.player] = self.lines[0].win
        self.outlook.margin[self.round.player] = self.lines[0].margin
