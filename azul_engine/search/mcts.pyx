"""Monte Carlo tree search with per-player values, guided by the evaluation at every leaf."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport UINT32_MAX, uint32_t

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook, fast_exp, utility
from azul_engine.evaluation.summary cimport is_between_rounds, is_unscored
from azul_engine.rules.bag cimport deal_sample
from azul_engine.rules.moves cimport distinct_moves
from azul_engine.rules.random cimport random_stream
from azul_engine.rules.state cimport MAX_MOVES, copy_state
from azul_engine.rules.tiling cimport resume_tiling
from azul_engine.search.budget cimport is_spent
from azul_engine.search.control cimport FORCED, NODES, SOLVED
from azul_engine.search.searcher cimport Line, advance
from azul_engine.search.tree cimport (
    NO_NODE, ROOT, WAITING_MOVES, Waiting, add_child, has_two_spare, new_node, prune_a_subtree,
)
from azul_engine.search.tree_values cimport (
    assured_merit, back_up_chance, back_up_choice, points_a_utility,
)

cdef enum:
    DEEPEST = 200  # plies, over several rounds; it bounds the stack
    MOST_DEALS = 4096

# exploration, prior temperature, softness, sample after, widening, evaluation weight, prior floor
DEFAULT_TUNE = [3.0, 2.0, 0.7, 64, 2.0, 24, 0.002]


@cython.final
cdef class Mcts(Searcher):
    def __init__(self, Evaluator evaluator not None, Pages pages not None):
        Searcher.__init__(self, evaluator)
        if pages.size < 2 * MAX_MOVES * sizeof(Node):
            raise ValueError("the pool is too small for the root's moves")
        self.pages = pages
        self.pool.nodes = <Node*>pages.start
        self.pool.capacity = min(pages.size // sizeof(Node), <size_t>(UINT32_MAX // 2))
        self.tune(DEFAULT_TUNE)

    def tune(self, values):
        for index, value in enumerate(values):
            self.tuning[index] = value

    cdef void begin(self) noexcept nogil:
        self.random = random_stream(self.task.seed, 0)
        self.pool.fresh = ROOT
        self.pool.released = NO_NODE
        new_node(&self.pool, 0, 1)

    cdef void run(self) noexcept nogil:
        cdef Node* root = &self.pool.nodes[ROOT]
        self.expand(root, &self.task.root)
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
            back_up_choice(&self.pool, node, state.to_move, self.tuning[2])

    cdef void visit_chance(self, Node* node, const State* state, int ply) noexcept nogil:
        """Progressive widening: sample a new deal as visits grow, or else deepen an old one."""
        cdef State dealt
        cdef Outlook evaluation
        cdef Node* child = NULL
        cdef uint32_t index = node.first_child
        node.visits += 1
        # A few deals are noisier than the evaluation, so only a line in favour is worth sampling.
        if not self.task.sampling or node.visits <= self.tuning[3]:
            return
        cdef float widest = self.tuning[4] * sqrtf(node.visits - self.tuning[3])
        if index == NO_NODE or node.child_count < min(widest, <float>MOST_DEALS):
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
        back_up_chance(&self.pool, node, &evaluation, self.tuning[5])

    cdef void expand(self, Node* node, const State* state) noexcept nogil:
        """A leaf is worth its best move by the evaluation. The root gets all its moves at once."""
        self.rank_moves(node, state)
        if node.first_child == NO_NODE:
            self.add_next_move(node, state)
        node.visits = 1
        node.value = self.pool.nodes[node.first_child].value
        back_up_choice(&self.pool, node, state.to_move, self.tuning[2])

    cdef void rank_moves(self, Node* node, const State* state) noexcept nogil:
        """Evaluate every move, and line up the best few that are not children yet."""
        cdef Move own_moves[MAX_MOVES]
        cdef float utilities[MAX_MOVES]
        cdef float margins[MAX_MOVES]
        cdef bint is_root = node == &self.pool.nodes[ROOT]
        cdef Move* moves = &self.task.moves[0] if is_root else &own_moves[0]
        cdef int count = self.task.move_count if is_root else distinct_moves(state, own_moves)
        cdef State child
        cdef Outlook outlook
        cdef float best_margin = -1e9, total = 0, taken = -1e9
        cdef int index, rank, best
        for index in range(count):
            advance(&child, state, moves[index])
            evaluate(&self.evaluator.evaluation, &child, &outlook)
            utilities[index] = utility(&outlook, state.to_move)
            margins[index] = outlook.margin[state.to_move]
            best_margin = max(best_margin, margins[index])
        self.budget.nodes += count
        for index in range(count):
            margins[index] = fast_exp((margins[index] - best_margin) / self.tuning[1]) + self.tuning[6]
            total += margins[index]
        node.move_count = count
        node.waiting_from = node.child_count
        for rank in range(min(count, node.child_count + (count if is_root else WAITING_MOVES))):
            best = 0
            for index in range(1, count):
                best = index if utilities[index] > utilities[best] else best
            if is_root:
                self.add_move(node, state, moves[best], margins[best] / total)
            elif rank >= node.child_count:
                node.waiting[rank - node.child_count] = Waiting(
                    moves[best], margins[best] / total, utilities[best]
                )
            utilities[best] = taken

    cdef Node* add_move(self, Node* node, const State* state, Move move, float prior) noexcept nogil:
        cdef Node* child = add_child(&self.pool, node, move, prior)
        cdef State after
        advance(&after, state, move)
        child.proven = evaluate(&self.evaluator.evaluation, &after, &child.value)
        child.visits = 1
        return child

    cdef Node* add_next_move(self, Node* node, const State* state) noexcept nogil:
        cdef const Waiting* waiting = &node.waiting[node.child_count - node.waiting_from]
        cdef Node* child = self.add_move(node, state, waiting.move, waiting.prior)
        if node.child_count - node.waiting_from == WAITING_MOVES and node.child_count < node.move_count:
            self.rank_moves(node, state)
        return child

    cdef Node* select(self, Node* node, const State* state) noexcept nogil:
        """PUCT over the unproven children and the best move that is still waiting."""
        cdef float scale = points_a_utility(node, state.to_move)
        cdef float urge = self.tuning[0] * sqrtf(<float>node.visits), merit, best_merit = -1e30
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
            if best == NULL or assured_merit(child, player, scale) >= assured_merit(best, player, scale):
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
            while place and (
                assured_merit(ranking[place - 1], player, scale) <= assured_merit(child, player, scale)
            ):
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
