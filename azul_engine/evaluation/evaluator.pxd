# The contract between the searchers and either evaluation.
from libc.stdint cimport int16_t, uint64_t

from azul_engine.evaluation.layout cimport Kernel, Weights
from azul_engine.evaluation.network cimport Network
from azul_engine.evaluation.outlook cimport Forecast, Outlook, outlook_of
from azul_engine.system.pages cimport Pages
from azul_engine.evaluation.summary cimport BoardSummary
from azul_engine.evaluation.table_inputs cimport Supply
from azul_engine.rules.state cimport Move, State

cdef struct CachedBoard:
    uint64_t key
    BoardSummary summary
    float promise  # the hand-written evaluation's

cdef struct Evaluation:
    # One for each part. NULL for the hand-written evaluation.
    const Weights* weights
    const Kernel* kernel
    uint64_t salt  # differs between evaluations, and belongs in any key for their values
    CachedBoard* boards
    int16_t* shares  # of the network's mixing layer, a row for each cached board
    int share_size
    int boards_cached
    Supply supply


# Judges any state, an unscored one too.
cdef void predict(Evaluation* evaluation, const State* state, Forecast* forecast) noexcept nogil

# The same for the state after each move, but faster.
cdef void predict_moves(
    Evaluation* evaluation, const State* state, const Move* moves, int count, Forecast* forecasts
) noexcept nogil


cdef inline bint evaluate(
    Evaluation* evaluation, const State* state, Outlook* outlook
) noexcept nogil:
    """Returns whether the game is over, and the outlook exact."""
    cdef Forecast forecast
    predict(evaluation, state, &forecast)
    outlook_of(&forecast, state.players, outlook)
    return forecast.winners != 0


cdef class Evaluator:
    cdef Evaluation evaluation
    cdef Network network
    cdef Pages pages
