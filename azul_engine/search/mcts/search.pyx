"""Monte Carlo tree search at the root: sharing out simulations, and ranking the moves."""

cimport cython
from libc.math cimport sqrtf
from libc.stdint cimport INT64_MAX, UINT32_MAX, uint64_t

from azul_engine.evaluation.evaluator cimport Evaluator, evaluate
from azul_engine.evaluation.outlook cimport Outlook, add_outlook, clear_outlook
from azul_engine.evaluation.summary cimport is_between_rounds
from azul_engine.rules.moves cimport advance
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport MAX_PLAYERS
from azul_engine.search.core.budget cimport Budget, is_spent, open_budget
from azul_engine.search.core.control cimport FORCED, PAUSED, SOLVED
from azul_engine.search.core.goals cimport Utility, utility_of
from azul_engine.search.core.params cimport SearchParams
from azul_engine.search.core.searcher cimport Line, follow
from azul_engine.search.core.thread cimport Worker
from azul_engine.search.mcts.backup cimport Choice, follows_odds, points_per_utility, weigh_choice
from azul_engine.search.mcts.proof cimport prove
from azul_engine.search.mcts.simulation cimport expand_root, open_walk, simulate
from azul_engine.search.mcts.solver cimport Solution, Solver, extend_by_solving
from azul_engine.search.mcts.tree cimport (
    NO_NODE, PENDING, PROVEN_EDGE, ROOT, SOLVED_EDGE, Pool, hold, let_go, next_block,
)
from azul_engine.system.atomics cimport atomic_load

cdef enum:
    MIN_POOL_NODES = 512
    SOLUTIONS_SHARE = 8  # they add one part in this many to the memory
    NODES_PER_SOLUTION = 8
    MIN_TRACING_NODES = 20_000
    MIN_PROVING_NODES = 100_000  # once nothing else is left to do


cdef inline float lower_bound(
    const Edge* edge, const SearchParams* params, float scale
) noexcept nogil:
    """Of an edge's utility, in points."""
    cdef float width = 0 if edge.flags & SOLVED_EDGE else params.lcb / sqrtf(1 + edge.visits)
    return scale * edge.utility - width


cdef const Edge* likeliest_edge(
    const Pool* pool, const Node* node, const SearchParams* params, const Utility* utility,
    int player,
) noexcept nogil:
    cdef float scale = points_per_utility(node, utility, player)
    cdef const Edge* best = &node.edges[0]
    cdef const Edge* edge
    cdef Choice choice
    cdef int likeliest = 0, index
    if follows_odds(node, params) or (node.solved and node.temperature):
        weigh_choice(pool, node, params, True, &choice)
        for index in range(choice.count):
            likeliest = index if choice.odds[index] > choice.odds[likeliest] else likeliest
        return choice.edges[likeliest] if choice.count else best
    while node != NULL:
        for index in range(node.edge_count):
            edge = &node.edges[index]
            if lower_bound(edge, params, scale) > lower_bound(best, params, scale):
                best = edge
        node = next_block(pool, node)
    return best


cdef float sure_share(const Node* solved, int player) noexcept nogil:
    """The share of a win that the player's chance comes to, or -1 if it is none."""
    cdef float win = solved.value.win[player], rounding = 0.000005, share
    cdef int winners
    for winners in range(MAX_PLAYERS + 1):
        share = <float>1 / winners if winners else 0
        if -rounding < win - share < rounding:
            return share
    return -1


cdef void lower_line(
    Line* line, const Line* above, const Utility* utility, int player
) noexcept nogil:
    """A move that ranks lower for having been searched less is never shown as better."""
    cdef Outlook* own = &line.outlook
    cdef const Outlook* limit = &above.outlook
    if not line.solved and utility_of(utility, own, player) > utility_of(utility, limit, player):
        own[0] = limit[0]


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
        cdef Node* block = &self.tree.pool.nodes[ROOT]
        cdef uint64_t solutions = 64
        cdef int count = 0, index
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
        self.batches = self.next_proof = self.compared_count = 0
        while block != NULL:
            for index in range(block.edge_count):
                self.ranking[count] = &block.edges[index]
                count += 1
                if self.is_compared(&block.edges[index]):
                    self.compared[self.compared_count] = &block.edges[index]
                    self.compared_count += 1
            block = next_block(&self.tree.pool, block)

    cdef void run(self) noexcept nogil:
        cdef bint unsolved = True, listed
        while unsolved and not self.task.forced and not is_spent(&self.budget):
            self.batches += 1
            listed = self.batches % <int>self.params.multipv_batches == 0
            unsolved = simulate(&self.walk, self.neglected_move(listed))
            if self.budget.nodes >= self.next_proof:
                self.prove_lines(self.budget.nodes // 16)
                self.next_proof = 2 * self.budget.nodes
        if self.budget.stop_reason == PAUSED:
            return
        if not unsolved:
            self.pausable_from = INT64_MAX  # a proof would have to start again
            self.prove_lines(MIN_PROVING_NODES + self.budget.nodes)
        if self.task.forced or not unsolved:
            self.budget.stop_reason = FORCED if self.task.forced else SOLVED

    cdef void prove_lines(self, int64_t nodes) noexcept nogil:
        """Try each listed move that is solved, and that the model gives one sure result."""
        cdef Pool* pool = &self.tree.pool
        cdef Edge* edges[MAX_MOVES]
        cdef float shares[MAX_MOVES]
        cdef State state
        cdef int count = 0, place
        if self.task.root.players == 2 or self.task.root.to_move != self.task.player:
            return
        hold(pool, &pool.nodes[ROOT])
        self.rank_root_moves()
        for place in range(self.task.move_count):
            edges[count] = self.ranking[place]
            if self.is_listed(place) and edges[count].flags & ~PENDING == SOLVED_EDGE:
                shares[count] = sure_share(&pool.nodes[edges[count].child], self.task.player)
                count += shares[count] >= 0
        let_go(pool, &pool.nodes[ROOT])
        for place in range(count):
            advance(&state, &self.task.root, edges[place].move)
            if prove(
                &state, self.task.player, shares[place], self.walk.evaluation, &self.budget, nodes
            ):
                hold(pool, &pool.nodes[ROOT])
                edges[place].flags |= PROVEN_EDGE
                let_go(pool, &pool.nodes[ROOT])

    cdef bint is_listed(self, int place) noexcept nogil:
        return place < self.task.top or (
            self.compared_count and self.is_compared(self.ranking[place])
        )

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
            if not edge.flags & SOLVED_EDGE and edge.visits < enough:
                neglected = edge
                enough = edge.visits
        let_go(&self.tree.pool, root)
        return neglected

    cdef void rank_root_moves(self) noexcept nogil:
        cdef Node* root = &self.tree.pool.nodes[ROOT]
        cdef int mover = self.task.root.to_move
        cdef float scale = points_per_utility(root, &self.task.utilities[mover], mover)
        cdef float merit
        cdef float merits[MAX_MOVES]
        cdef Edge* edge
        cdef int index, place
        for index in range(self.task.move_count):
            edge = self.ranking[index]
            merit = lower_bound(edge, &self.params, scale)
            place = index
            while place and merits[place - 1] < merit:
                merits[place] = merits[place - 1]
                self.ranking[place] = self.ranking[place - 1]
                place -= 1
            merits[place] = merit
            self.ranking[place] = edge

    cdef void trace(self, Node* node, State* state, Variation* line) noexcept nogil:
        """Append the likeliest moves from a node. Its parent is held, so it cannot be pruned."""
        cdef Pool* pool = &self.tree.pool
        cdef int mover = state.to_move
        cdef const Edge* edge
        hold(pool, node)
        if node.move_count:
            edge = likeliest_edge(pool, node, &self.params, &self.task.utilities[mover], mover)
            if node.solved_apart or (node.solved and edge.child == NO_NODE):
                self.trace_solved(state, line)
            else:
                line.moves[line.length] = edge.move
                line.length += 1
                follow(state, &edge.move, 1)
                if edge.child != NO_NODE:
                    self.trace(&pool.nodes[edge.child], state, line)
        let_go(pool, node)

    cdef void trace_solved(self, State* state, Variation* line) noexcept nogil:
        """It has a budget of its own, since the search's is spent and may not be polled here."""
        cdef Budget budget
        cdef Solver solver = self.walk.solver
        open_budget(&budget, INT64_MAX)
        solver.budget = &budget
        extend_by_solving(&solver, state, MIN_TRACING_NODES + self.budget.nodes // 16, line)

    cdef void fill_line(self, const Edge* edge, Line* line) noexcept nogil:
        cdef Node* child = &self.tree.pool.nodes[edge.child]
        cdef State state, after
        line.move = edge.move
        line.visits = 1 + edge.visits
        line.continuation.length = 0
        advance(&after, &self.task.root, edge.move)
        state = after
        if edge.visits:
            clear_outlook(&line.outlook)
            add_outlook(&line.outlook, &child.value, 1)
            line.solved = edge.flags & SOLVED_EDGE != 0
            self.trace(child, &state, &line.continuation)
        else:
            line.solved = evaluate(&self.evaluator.evaluation, &state, &line.outlook)
        line.proven = line.solved and (
            state.players == 2 or edge.flags & PROVEN_EDGE or is_between_rounds(&after)
        )

    cdef void fill_lines(self) noexcept nogil:
        cdef Pool* pool = &self.tree.pool
        cdef int mover = self.task.root.to_move, place
        cdef Line* line
        self.counts.depth = self.walk.depth
        self.counts.deals_sampled = atomic_load(&self.tree.deals_sampled)
        self.line_count = 0
        hold(pool, &pool.nodes[ROOT])
        self.rank_root_moves()
        for place in range(self.task.move_count):
            if not self.is_listed(place):
                continue
            line = &self.lines[self.line_count]
            self.fill_line(self.ranking[place], line)
            if place:
                lower_line(line, line - 1, &self.task.utilities[mover], mover)
            self.line_count += 1
        let_go(pool, &pool.nodes[ROOT])

    def odds(self):
        cdef const Node* root = &self.tree.pool.nodes[ROOT]
        cdef Choice choice
        cdef int index
        choice.count = 0
        if root.temperature:
            weigh_choice(&self.tree.pool, root, &self.params, True, &choice)
        if not choice.count:
            self.rank_root_moves()
            return {self.ranking[0].move: 1.0}
        return {
            choice.edges[index].move: choice.odds[index]
            for index in range(choice.count) if choice.odds[index]
        }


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
