"""The base of both searchers: their task, limits, progress reports and result."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport INT64_MAX
from libc.string cimport memset

from azul_engine.evaluation.evaluator cimport Evaluator
from azul_engine.evaluation.outlook cimport seats_of
from azul_engine.rules.game_state cimport GameState
from azul_engine.rules.moves cimport distinct_moves
from azul_engine.search.core.budget cimport open_budget, publish_nodes
from azul_engine.search.core.control cimport PAUSED, RUNNING, STOPPED, SearchControl
from azul_engine.search.core.goals cimport PLACE, WIN, goal_utility, people_utility
from azul_engine.system.clock cimport now_ns

from azul_engine.evaluation.goals import Outlook as SeatOutlook
from azul_engine.search.core.control import STOP_REASONS
from azul_engine.search.core.findings import Findings, Line as FoundLine
from azul_engine.search.core.goals import GOALS

cdef int64_t TICK_NS = 100_000_000
cdef int64_t MIN_SLICE_NODES = 2000  # more than it takes to get back to where a search paused


cdef void pause(void* listener) noexcept nogil:
    if (<Searcher>listener).budget.nodes >= (<Searcher>listener).pausable_from:
        (<Searcher>listener).budget.stop_reason = PAUSED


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


cdef class Searcher(SearchThread):
    def __init__(self, Evaluator evaluator not None, params):
        SearchThread.__init__(self, evaluator)
        self.params = params._asdict()

    cdef void set_task(self, const State* root, int64_t nodes, uint32_t seed) noexcept nogil:
        """Prepare a repeatable search for the best move, without sampling."""
        copy_state(&self.task.root, root)
        self.set_goal(WIN, root.to_move)
        self.task.move_count = distinct_moves(root, self.task.moves)
        memset(self.task.compared, 0, sizeof(self.task.compared))
        self.task.top = 1
        self.task.full_top = 1
        self.task.seed = seed
        self.task.sampling = False
        self.task.forced = self.task.move_count == 1
        self.task.repeatable = True
        self.task.helped = False
        self.task.expected_nodes = nodes
        memset(&self.counts, 0, sizeof(Counts))
        open_budget(&self.budget, nodes)

    cdef void set_goal(self, Goal goal, int player) noexcept nogil:
        cdef int players = self.task.root.players, seat
        self.task.player = player
        self.task.goal = WIN if goal == PLACE and players == 2 else goal
        for seat in range(players):
            self.task.utilities[seat] = (
                goal_utility(&self.params, goal, players) if seat == player or players == 2
                else people_utility(&self.params)
            )

    def prepare(
        self, GameState game not None, *, nodes, seed, goal="win", player=None, expected_nodes=None,
        top=1, full_top=1, moves=(), compare=(), sampling=True, repeatable=True, helped=False,
        SearchControl own=None, SearchControl callers=None,
    ):
        cdef Task* task = &self.task
        self.set_task(&game.state, INT64_MAX if nodes is None else nodes, seed)
        if not task.move_count:
            raise ValueError("there is no move to search")
        # With two players both are advised alike.
        is_mover = player is None or game.players == 2
        self.set_goal(GOALS.index(goal), game.to_move if is_mover else player)
        if moves or compare:
            listed = moves or [task.moves[index] for index in range(task.move_count)]
            if len(moves) <= top:
                full_top = max(full_top, len(moves))
            added = [code for code in compare if code not in listed]
            if moves:
                top += len(added)  # they are not listed, so they must not push out one that is
            task.move_count = 0
            for code in dict.fromkeys([*listed, *added]):
                task.moves[task.move_count] = game.legal(code)
                task.compared[task.move_count] = code in compare
                task.move_count += 1
        task.top = max(1, min(top, task.move_count))
        task.full_top = min(full_top, task.top)
        task.sampling = sampling
        task.repeatable = repeatable
        task.helped = helped
        if expected_nodes is not None:
            task.expected_nodes = expected_nodes
        self.watch(own, callers, helped)
        self.begin()

    def search(self, progress=None, slice_ms=None):
        self.progress = progress
        self.budget.listener = <void*>self
        if slice_ms is None:
            self.budget.tick = tick
            self.budget.next_tick = now_ns() + TICK_NS // (1 if progress is None else 4)
        else:
            self.budget.tick = pause
            self.budget.next_tick = now_ns() + <int64_t>(1e6 * slice_ms)
            self.pausable_from = self.budget.nodes + MIN_SLICE_NODES
        if self.budget.stop_reason == PAUSED:
            self.budget.stop_reason = RUNNING
            self.budget.next_poll = 0
        with nogil:
            self.run()
            publish_nodes(&self.budget)
        interruption, self.interruption, self.progress = self.interruption, None, None
        if interruption is not None:
            raise interruption
        return self.findings()

    def findings(self):
        cdef Line* line
        cdef int players = self.task.root.players, index, ply
        self.fill_lines()
        lines = []
        for index in range(self.line_count):
            line = &self.lines[index]
            moves = [line.continuation.moves[ply] for ply in range(line.continuation.length)]
            seats = seats_of(&line.outlook, players)
            outlooks = tuple([tuple.__new__(SeatOutlook, seat) for seat in seats])  # _make is slow
            lines.append(
                FoundLine(line.move, outlooks, line.visits, moves, line.solved, line.proven)
            )
        return Findings(lines, self.counts, STOP_REASONS[<int>self.budget.stop_reason])

    cdef void fill_lines(self) noexcept nogil:
        """Write `lines` from the search so far, at any poll. Subclasses define it."""
