"""Monte Carlo tree search at the root: sharing out simulations, and ranking the moves."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport UINT32_MAX, int64_t, uint64_t

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook, add_published, clear_outlook, win_first
from azul_engine.rules.moves cimport advance
from azul_engine.rules.random cimport scramble
from azul_engine.search.core.budget cimport is_spent
from azul_engine.search.core.control cimport FORCED, SOLVED
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport Line, follow
from azul_engine.search.core.thread cimport Worker
from azul_engine.search.mcts.backup cimport points_per_utility
from azul_engine.search.mcts.simulation cimport expand_root, open_walk, simulate
from azul_engine.search.mcts.solver cimport Solution, extend_by_solutions
from azul_engine.search.mcts.tree cimport (
    NO_NODE, PROVEN_EDGE, ROOT, Pool, hold, let_go, next_block,
)
from azul_engine.system.atomics cimport atomic_load

cdef enum:
    MIN_POOL_NODES = 512
    SOLUTIONS_SHARE = 8  # they add one part in this many to the memory
    NODES_PER_SOLUTION = 8
    BATCHES_PER_LISTING = 12  # one in this many goes to the least visited candidate


cdef inline float assured_merit(
    const Edge* edge, const SearchParams* params, float scale
) noexcept nogil:
    """An edge's utility in points, less an allowance for having been searched little."""
    cdef float doubt = 0 if edge.flags & PROVEN_EDGE else params.doubt / sqrtf(1 + edge.visits)
    return scale * edge.utility - doubt


cdef Edge* best_edge(
    const Pool* pool, Node* node, const SearchParams* params, int player
) noexcept nogil:
    cdef float scale = points_per_utility(node, params, player)
    cdef Edge* best = &node.edges[0]
    cdef Edge* edge
    cdef int index
    while node != NULL:
        for index in range(node.edge_count):
            edge = &node.edges[index]
            if assured_merit(edge, params, scale) > assured_merit(best, params, scale):
                best = edge
        node = next_block(pool, node)
    return best


cdef void lower_line(Line* line, const Line* above) noexcept nogil:
    """A move that ranks lower for having been searched less is never shown as better."""
    if win_first(line.win, line.margin) > win_first(above.win, above.margin) and not line.proven:
        line.win = min(line.win, above.win)
        line.margin = min(line.margin, above.margin)


@cython.final
cdef class Mcts(Searcher):
    def __init__(self, Evaluator evaluator not None, params, size_t size):
        Searcher.__init__(self, evaluator, params)
        self.pages = Pages(max(size, MIN_POOL_NODES * sizeof(Node)))
        self.solution_pages = Pages(self.pages.size // SOLUTIONS_SHARE)
        self.tree.task = &self.task
        self.tree.params = &self.params
        self.tree.pool.nodes = <Node*>self.pages.start
        self.tree.pool.capacity = min(self.pages.size // sizeof(Node), <size_t>(UINT32_MAX // 2))
        self.tree.solutions.entries = <Solution*>self.solution_pages.start

    cdef void begin(self) noexcept nogil:
        cdef uint64_t solutions = 64
        while (
            <int64_t>solutions < self.task.expected_nodes // NODES_PER_SOLUTION
            and 2 * solutions * sizeof(Solution) <= self.solution_pages.size
        ):
            solutions *= 2
        self.tree.solutions.mask = solutions - 1
        self.tree.solutions.salt = scramble(self.tree.solutions.salt + 1)
        self.tree.deals_sampled = 0
        self.tree.pool.fresh = ROOT + 1
        self.tree.pool.shared = self.task.helped
        open_walk(&self.walk, &self.tree, &self.evaluator.evaluation, &self.budget)
        expand_root(&self.walk)  # now, so that no other thread finds the root bare

    cdef void run(self) noexcept nogil:
        cdef Node* block = &self.tree.pool.nodes[ROOT]
        cdef int64_t batches = 0
        cdef bint unproven = True
        cdef int count = 0, index
        self.compared_count = 0
        while block != NULL:
            for index in range(block.edge_count):
                self.ranking[count] = &block.edges[index]
                count += 1
                if self.is_compared(&block.edges[index]):
                    self.compared[self.compared_count] = &block.edges[index]
                    self.compared_count += 1
            block = next_block(&self.tree.pool, block)
        while unproven and not self.task.forced and not is_spent(&self.budget):
            batches += 1
            unproven = simulate(&self.walk, self.neglected_move(batches % BATCHES_PER_LISTING == 0))
        if self.task.forced or not unproven:
            self.budget.stop_reason = FORCED if self.task.forced else SOLVED

    cdef bint is_compared(self, const Edge* edge) noexcept nogil:
        cdef int index
        if self.task.full_top == self.task.move_count > 1:
            return True
        for index in range(self.task.move_count):
            if self.task.compared[index] and self.task.moves[index] == edge.move:
                return True
        return False

    cdef Edge* neglected_move(self, bint listed) noexcept nogil:
        """PUCT starves all but the best move, so those whose values are wanted get turns too."""
        cdef Node* root = &self.tree.pool.nodes[ROOT]
        cdef Edge* neglected = NULL
        cdef Edge* edge
        cdef int index
        listed &= self.task.top > 1
        if not listed and not self.compared_count:
            return NULL
        hold(&self.tree.pool, root)
        cdef float enough = root.visits / <float>(self.compared_count + 2)
        if listed:
            self.rank_root_moves()
        for index in range(self.task.top if listed else self.compared_count):
            edge = self.ranking[index] if listed else self.compared[index]
            if not edge.flags & PROVEN_EDGE and edge.visits < enough:
                neglected = edge
                enough = edge.visits
        let_go(&self.tree.pool, root)
        return neglected

    cdef void rank_root_moves(self) noexcept nogil:
        cdef Node* root = &self.tree.pool.nodes[ROOT]
        cdef float scale = points_per_utility(root, &self.params, self.task.root.to_move), merit
        cdef float merits[MAX_MOVES]
        cdef Edge* edge
        cdef int index, place
        for index in range(self.task.move_count):
            edge = self.ranking[index]
            merit = assured_merit(edge, &self.params, scale)
            place = index
            while place and merits[place - 1] < merit:
                merits[place] = merits[place - 1]
                self.ranking[place] = self.ranking[place - 1]
                place -= 1
            merits[place] = merit
            self.ranking[place] = edge

    cdef void trace(self, Node* node, State* state, Variation* line) noexcept nogil:
        """Append the best moves from a node. Its parent is held, so it cannot be pruned."""
        cdef Pool* pool = &self.tree.pool
        cdef Edge* edge
        hold(pool, node)
        if node.solved_apart:
            extend_by_solutions(&self.tree.solutions, state, line)
        elif node.move_count:
            edge = best_edge(pool, node, &self.params, state.to_move)
            line.moves[line.length] = edge.move
            line.length += 1
            follow(state, &edge.move, 1)
            if edge.child != NO_NODE:
                self.trace(&pool.nodes[edge.child], state, line)
        let_go(pool, node)

    cdef void fill_lines(self) noexcept nogil:
        cdef Pool* pool = &self.tree.pool
        cdef int player = self.task.root.to_move, place
        cdef const Edge* edge
        cdef Line* line
        cdef Outlook value
        cdef State state
        self.counts.depth = self.walk.depth
        self.counts.deals_sampled = atomic_load(&self.tree.deals_sampled)
        self.line_count = 0
        hold(pool, &pool.nodes[ROOT])
        self.rank_root_moves()
        for place in range(self.task.move_count):
            edge = self.ranking[place]
            if place >= self.task.top and not (self.compared_count and self.is_compared(edge)):
                continue
            line = &self.lines[self.line_count]
            line.move = edge.move
            line.visits = 1 + edge.visits
            line.continuation.length = 0
            advance(&state, &self.task.root, edge.move)
            if edge.visits:
                clear_outlook(&value)
                add_published(&value, &pool.nodes[edge.child].value, 1)
                line.proven = edge.flags & PROVEN_EDGE != 0
                self.trace(&pool.nodes[edge.child], &state, &line.continuation)
            else:
                line.proven = evaluate(&self.evaluator.evaluation, &state, &value)
            line.win = value.win[player]
            line.margin = value.margin[player]
            if place:
                lower_line(line, line - 1)
            else:
                self.outlook = value
            self.line_count += 1
        let_go(pool, &pool.nodes[ROOT])


@cython.final
cdef class MctsWorker(Worker):
    cdef Mcts leader
    cdef Walk walk

    def __init__(self, Evaluator evaluator not None, Mcts leader not None):
        Worker.__init__(self, evaluator)
        self.leader = leader

    cdef void begin(self) noexcept nogil:
        open_walk(&self.walk, &self.leader.tree, &self.evaluator.evaluation, &self.budget)
        self.walk.guesses = self.leader.walk.guesses

    cdef void run(self) noexcept nogil:
        while not self.leader.task.forced and not is_spent(&self.budget):
            if not simulate(&self.walk, NULL):
                break
