from libc.stdint cimport int64_t

from azul_engine.evaluation.evaluator cimport Evaluation
from azul_engine.rules.state cimport State
from azul_engine.search.core.budget cimport Budget


# Whether the player can make sure of this share of the win, and no line at all gives them more.
# False too if that takes over `nodes` to tell, or if it rests on a deal.
cdef bint prove(
    const State* state, int player, float share, Evaluation* evaluation, Budget* budget,
    int64_t nodes,
) noexcept nogil
