# The contract between the searchers and either evaluation.
from azul_engine.evaluation.board_cache cimport Evaluation
from azul_engine.evaluation.network cimport Network
from azul_engine.evaluation.outlook cimport ScoreEstimate, Outlook, outlook_of
from azul_engine.rules.state cimport Move, State
from azul_engine.system.pages cimport Pages


# Judges any state, an unscored one too.
cdef void predict(
    Evaluation* evaluation, const State* state, ScoreEstimate* estimate
) noexcept nogil

# The same for the state after each move, but faster.
cdef void predict_moves(
    Evaluation* evaluation, const State* state, const Move* moves, int count,
    ScoreEstimate* estimates
) noexcept nogil


cdef inline bint evaluate(
    Evaluation* evaluation, const State* state, Outlook* outlook
) noexcept nogil:
    """Returns whether the game is over, and the outlook exact."""
    cdef ScoreEstimate estimate
    predict(evaluation, state, &estimate)
    outlook_of(&estimate, state.players, outlook)
    return estimate.winners != 0


cdef class Evaluator:
    cdef Evaluation evaluation
    cdef Network network
    cdef Pages pages
