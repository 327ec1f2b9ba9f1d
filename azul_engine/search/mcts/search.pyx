"""Monte Carlo tree search with per-player values, guided by the evaluation at every leaf."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport UINT32_MAX, uint32_t
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook, utility
from azul_engine.evaluation.summary cimport is_between_rounds, is_unscored
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.moves cimport distinct_moves
from azul_engine.rules.random cimport random_stream
from azul_engine.rules.state cimport MAX_MOVES, Move, copy_state
from azul_engine.rules.tiling cimport resume_tiling
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport FORCED, NODES, SOLVED
from azul_engine.search.core.ordering cimport HISTORY_PENALTY, HISTORY_REWARD, nudge_history
from azul_engine.search.mcts.priors cimport pick_waiting, shortlist, weigh_moves
from azul_engine.search.core.searcher cimport Line, advance
from azul_engine.search.mcts.tree cimport (
    NO_NODE, ROOT, WAITING_MOVES, add_child, has_child, has_two_spare, new_node, prune_a_subtree,
)
from azul_engine.search.mcts.backup cimport (
    back_up_chance, back_up_choice, is_as_good, points_a_utility,
)

cdef enum:
    DEEPEST = 200  # plies, over several rounds; it bounds the stack
    MAX_DEALS = 4096
    VISITS_BEFORE_SAMPLING = 16

cdef float EXPLORATION = 10  # in points
cdef float WIDENING = 2  # a chance node's deals, for each square root of its visits
cdef float EVALUATION_DEALS = 4  # what the evaluation counts for among sampled deals


@cython.final
cdef class Mcts(Searcher):
    def __init__(self, Evaluator evaluator not None, Pages pages not None):
        Searcher.__init__(self, evaluator)
        if pages.size < 2 * MAX_MOVES * sizeof(Node):
            raise ValueError("the pool is too small for the root's moves")
        self.pages = pages
        self.pool.nodes = <Node*>pages.start
        self.pool.capacity = min(pages.size // sizeof(Node), <size_t>(UINT32_MAX // 2))

    cdef void begin(self) noexcept nogil:
        self.random = random_stream(self.task.seed, 0)
        self.pool.fresh = ROOT
        self.pool.released = NO_NODE
        new_node(&self.pool, 0, 1)
        memset(&self.history, 0, sizeof(self.history))

    cdef void run(self) noexcept nogil:
        cdef Node* root = &self.pool.nodes[ROOT]
        self.expand_root(root)
        self.depth = 1
        while not (root.proven or self.task.forced or is_spent(&self.budget)):
            while not has_two_spare(&self.pool):
                prune_a_subtree(&self.pool, &self.random)
            self.visit(root, &self.task.root, 0)
            if root.visits >= UINT32_MAX // 2:
                self.budget.stop_reason = NODES  # the counters are full, after some hours
        if self.task.forced or root.proven:
            self.budget.stop_reason = FORCED if self.task.forced else SOLVED

    cdef void visit(self, Node* node, const State* state, int ply) noexcept nogil:
        """One simulation through a node."""
        cdef State next_state
        cdef Node* child
        self.depth = max(self.depth, ply)
        if node.proven or ply >= DEEPEST:
            node.visits += 1
        elif is_between_rounds(state):
            self.visit_chance(node, state, ply)
        elif node.first_child == NO_NODE:
            self.expand(node, state)
        else:
            child = self.select(node, state)
            advance(&next_state, state, child.move)
            self.budget.nodes += 1
            self.visit(child, &next_state, ply + 1)
            node.visits += 1
            back_up_choice(&self.pool, node, state.to_move)

    cdef void visit_chance(self, Node* node, const State* state, int ply) noexcept nogil:
        """Progressive widening: sample a new deal as visits grow, or else deepen an old one."""
        cdef State dealt
        cdef Outlook evaluation
        cdef Node* child = NULL
        cdef uint32_t index = node.first_child
        node.visits += 1
        # A few deals are noisier than the evaluation, so only a line in favour is worth sampling.
        if not self.task.sampling or node.visits <= VISITS_BEFORE_SAMPLING:
            return
        cdef float widest = WIDENING * sqrtf(node.visits - VISITS_BEFORE_SAMPLING)
        if index == NO_NODE or node.child_count < min(widest, <float>MAX_DEALS):
            child = add_child(&self.pool, node, node.child_count, 0)
            self.deals_sampled += 1
        else:
            while index != NO_NODE:
                if child == NULL or self.pool.nodes[index].visits <= child.visits:
                    child = &self.pool.nodes[index]
                index = self.pool.nodes[index].sibling
        copy_state(&dealt, state)
        if is_unscored(&dealt):
            resume_tiling(&dealt, NULL)
        deal_sample(&dealt, self.task.seed, child.move)
        self.visit(child, &dealt, ply + 1)
        evaluate(&self.evaluator.evaluation, state, &evaluation)
        back_up_chance(&self.pool, node, &evaluation, EVALUATION_DEALS)

    cdef void expand(self, Node* node, const State* state) noexcept nogil:
        """A leaf is worth its best move by the evaluation."""
        self.line_up_moves(node, state)
        cdef const Node* best = self.add_next_move(node, state)
        node.visits = 1
        node.value = best.value
        node.proven = best.proven and node.move_count == 1

    cdef void expand_root(self, Node* root) noexcept nogil:
        cdef const State* state = &self.task.root
        cdef Waiting weighed[MAX_MOVES]
        cdef int index, count = self.task.move_count
        weigh_moves(&self.evaluator.evaluation, state, self.task.moves, count, weighed)
        self.budget.nodes += count
        for index in range(count):
            pick_waiting(weighed, index, count)
            self.add_move(root, state, weighed[index])
        root.move_count = count
        root.visits = 1
        root.value = self.pool.nodes[root.first_child].value
        back_up_choice(&self.pool, root, state.to_move)

    cdef void line_up_moves(self, Node* node, const State* state) noexcept nogil:
        """Find the best few moves that are not children yet: at first from a shortlist, which is
        all that most nodes ever need, and later from all moves."""
        cdef Move moves[MAX_MOVES]
        cdef Waiting weighed[MAX_MOVES]
        cdef int count = distinct_moves(state, moves), index, rank
        node.move_count = count
        if not node.child_count:
            count = shortlist(&self.history, state, moves, count)
        weigh_moves(&self.evaluator.evaluation, state, moves, count, weighed)
        self.budget.nodes += count
        node.waiting_from = node.child_count
        rank = 0
        for index in range(count):
            pick_waiting(weighed, index, count)
            if index == 0:
                nudge_history(&self.history, state, weighed[0].move, 2 * HISTORY_REWARD)
            if not has_child(&self.pool, node, weighed[index].move):
                node.waiting[rank] = weighed[index]
                rank += 1
                if rank == WAITING_MOVES:
                    break
        for index in range(index + 1, count):
            nudge_history(&self.history, state, weighed[index].move, -HISTORY_PENALTY)

    cdef Node* add_move(self, Node* node, const State* state, Waiting waiting) noexcept nogil:
        cdef Node* child = add_child(&self.pool, node, waiting.move, waiting.prior)
        cdef State after
        advance(&after, state, waiting.move)
        child.proven = evaluate(&self.evaluator.evaluation, &after, &child.value)
        child.visits = 1
        return child

    cdef Node* add_next_move(self, Node* node, const State* state) noexcept nogil:
        cdef int rank = node.child_count - node.waiting_from
        cdef Node* child = self.add_move(node, state, node.waiting[rank])
        if node.waiting_from + WAITING_MOVES == node.child_count < node.move_count:
            self.line_up_moves(node, state)
        return child

    cdef Node* select(self, Node* node, const State* state) noexcept nogil:
        """PUCT over the unproven children and the best move that is still waiting."""
        cdef float scale = points_a_utility(node, state.to_move)
        cdef float urge = EXPLORATION * sqrtf(<float>node.visits), merit, best_merit = -1e30
        cdef Node* best = NULL
        cdef Node* child
        cdef uint32_t index = node.first_child
        while index != NO_NODE:
            child = &self.pool.nodes[index]
            index = child.sibling
            if child.proven:
                child.visits += 1  # so that it keeps its weight while the search is elsewhere
                continue
            merit = scale * utility(&child.value, state.to_move) + urge * child.prior / child.visits
            if merit >= best_merit:
                best_merit = merit
                best = child
        if node.child_count == node.move_count:
            return best
        cdef const Waiting* waiting = &node.waiting[node.child_count - node.waiting_from]
        if scale * waiting.utility + urge * waiting.prior > best_merit:
            return self.add_next_move(node, state)
        return best

    cdef const Node* best_child(self, const Node* node, int player) noexcept nogil:
        cdef float scale = points_a_utility(node, player)
        cdef const Node* best = NULL
        cdef const Node* child
        cdef uint32_t index = node.first_child
        while index != NO_NODE:
            child = &self.pool.nodes[index]
            index = child.sibling
            if best == NULL or is_as_good(child, best, player, scale):
                best = child
        return best

    cdef void trace(self, const Node* node, Variation* continuation) noexcept nogil:
        cdef State state, before
        advance(&state, &self.task.root, node.move)
        continuation.length = 0
        while node.first_child != NO_NODE and not is_between_rounds(&state):
            node = self.best_child(node, state.to_move)
            continuation.moves[continuation.length] = node.move
            continuation.length += 1
            copy_state(&before, &state)
            advance(&state, &before, node.move)

    cdef void fill_lines(self) noexcept nogil:
        cdef const Node* root = &self.pool.nodes[ROOT]
        cdef int player = self.task.root.to_move, count = 0, place
        cdef float scale = points_a_utility(root, player)
        cdef const Node* ranking[MAX_MOVES]
        cdef const Node* child
        cdef uint32_t index = root.first_child
        while index != NO_NODE:
            child = &self.pool.nodes[index]
            index = child.sibling
            place = count
            while place and is_as_good(child, ranking[place - 1], player, scale):
                ranking[place] = ranking[place - 1]
                place -= 1
            ranking[place] = child
            count += 1
        self.outlook = ranking[0].value
        self.line_count = self.task.top
        cdef Line* line
        for place in range(self.line_count):
            child = ranking[place]
            line = &self.lines[place]
            line.move = child.move
            line.win = child.value.win[player]
            line.margin = child.value.margin[player]
            line.visits = child.visits
            line.proven = child.proven
            self.trace(child, &line.continuation)
