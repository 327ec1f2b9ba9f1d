"""The base of both searchers: their task, limits, progress reports and result."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MAX

from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.moves cimport distinct_moves
from azul_engine.search.core.budget cimport open_budget, publish_nodes
from azul_engine.search.core.control cimport STOPPED, SearchControl
from azul_engine.system.clock cimport now_ns

from azul_engine.search.core.control import STOP_REASONS
from azul_engine.search.core.findings import Findings, Line as FoundLine

cdef int64_t TICK_NS = 100_000_000


cdef void tick(void* listener) noexcept nogil:
    """Report progress and let Ctrl-C through. An exception from either ends the search."""
    with gil:
        searcher = <Searcher>listener
        try:
            PyErr_CheckSignals()
            if searcher.progress is not None:
                searcher.progress(searcher.findings())
        except BaseException as interruption:
            searcher.interruption = interruption
            searcher.budget.stop_reason = STOPPED
        searcher.budget.next_tick = now_ns() + TICK_NS


cdef class Searcher:
    def __init__(self, Evaluator evaluator not None):
        self.evaluator = evaluator

    cdef void set_task(self, const State* root, int64_t nodes, uint32_t seed) noexcept nogil:
        """Prepare a repeatable search for the best move, without sampling."""
        copy_state(&self.task.root, root)
        self.task.move_count = distinct_moves(root, self.task.moves)
        self.task.top = 1
        self.task.seed = seed
        self.task.sampling = False
        self.task.forced = self.task.move_count == 1
        self.task.repeatable = True
        self.task.helped = False
        self.task.expected_nodes = nodes
        self.depth = 0
        self.deals_sampled = 0
        open_budget(&self.budget, nodes)

    def prepare(
        self, GameState game not None, *, nodes, seed, expected_nodes=None, top=1, moves=None,
        sampling=True, repeatable=True, helped=False, SearchControl own=None,
        SearchControl callers=None,
    ):
        self.set_task(&game.state, INT64_MAX if nodes is None else nodes, seed)
        if not self.task.move_count:
            raise ValueError("there is no move to search")
        if moves:
            self.task.move_count = 0
            for code in dict.fromkeys(moves):
                self.task.moves[self.task.move_count] = game.legal(code)
                self.task.move_count += 1
        self.task.top = max(1, min(top, self.task.move_count))
        self.task.sampling = sampling
        self.task.repeatable = repeatable
        self.task.helped = helped
        if expected_nodes is not None:
            self.task.expected_nodes = expected_nodes
        self.controls = own, callers  # they own the signals
        self.budget.signals[0] = NULL if own is None else &own.signals
        self.budget.signals[1] = NULL if callers is None else &callers.signals
        if helped and own is not None:
            self.budget.team_nodes = &own.signals.nodes
        self.begin()

    def search(self, progress=None):
        self.progress = progress
        self.budget.tick = tick
        self.budget.listener = <void*>self
        self.budget.next_tick = now_ns() + TICK_NS // (1 if progress is None else 4)
        with nogil:
            self.run()
            publish_nodes(&self.budget)
        interruption, self.interruption, self.progress = self.interruption, None, None
        if interruption is not None:
            raise interruption
        return self.findings()

    def findings(self):
        cdef Line* line
        cdef int index, ply
        self.fill_lines()
        lines = []
        for index in range(self.line_count):
            line = &self.lines[index]
            moves = [line.continuation.moves[ply] for ply in range(line.continuation.length)]
            lines.append(
                FoundLine(line.move, line.win, line.margin, line.visits, moves, line.proven)
            )
        prospects = [
            (self.outlook.win[index], self.outlook.margin[index])
            for index in range(self.task.root.players)
        ]
        return Findings(
            lines, prospects, self.depth, self.deals_sampled,
            STOP_REASONS[<int>self.budget.stop_reason],
        )

    cdef void begin(self) noexcept nogil:
        """Reset for the task, before any thread of the search runs. Subclasses define it."""

    cdef void run(self) noexcept nogil:
        """Search until the budget is spent or nothing is left to learn. Subclasses define it."""

    cdef void fill_lines(self) noexcept nogil:
        """Write `lines` and `outlook` from the search so far, at any poll. Subclasses define it."""
