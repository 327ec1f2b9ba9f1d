from azul_engine.evaluation.evaluator cimport Evaluator
from azul_engine.search.core.budget cimport Budget
from azul_engine.search.core.control cimport SearchControl


cdef class SearchThread:
    cdef Evaluator evaluator
    cdef Budget budget
    cdef tuple controls  # they own the signals that the budget polls

    cdef void watch(self, SearchControl own, SearchControl callers, bint shared_limit)
    cdef void begin(self) noexcept nogil
    cdef void run(self) noexcept nogil


cdef class Worker(SearchThread):
    pass
