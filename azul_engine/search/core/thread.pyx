"""What each thread of a search has to itself, and the threads that only help."""

from libc.stdint cimport INT64_MAX

from azul_engine.search.core.budget cimport open_budget, publish_nodes


cdef class SearchThread:
    def __init__(self, Evaluator evaluator not None):
        self.evaluator = evaluator

    cdef void watch(self, SearchControl own, SearchControl callers, bint shared_limit):
        self.controls = own, callers
        self.budget.signals[0] = NULL if own is None else &own.signals
        self.budget.signals[1] = NULL if callers is None else &callers.signals
        if shared_limit and own is not None:
            self.budget.team_nodes = &own.signals.nodes

    cdef void begin(self) noexcept nogil:
        """Reset for a search, before any of its threads runs. Subclasses define it."""

    cdef void run(self) noexcept nogil:
        """Search until the budget is spent or nothing is left to learn. Subclasses define it."""


cdef class Worker(SearchThread):
    def prepare(self, *, nodes, SearchControl own not None, SearchControl callers=None):
        open_budget(&self.budget, INT64_MAX if nodes is None else nodes)
        self.watch(own, callers, True)
        self.begin()

    def work(self):
        with nogil:
            self.run()
            publish_nodes(&self.budget)
