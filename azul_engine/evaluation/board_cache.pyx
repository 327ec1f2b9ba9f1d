"""Filling a slot of the board cache."""

from azul_engine.evaluation.board_inputs cimport describe_board, describe_reach
from azul_engine.evaluation.heuristic cimport board_promise
from azul_engine.evaluation.layout cimport BoardInputs, Reach
from azul_engine.evaluation.mirror cimport project_seen
from azul_engine.evaluation.summary cimport summarise
from azul_engine.rules.projection cimport Projection


cdef void cache_board(
    Evaluation* evaluation, const State* state, int player, int seat,
    const Standings* standings, uint32_t slot,
) noexcept nogil:
    cdef const Weights* weights = evaluation.weights
    cdef int16_t* share = share_at(evaluation, slot)
    cdef Projection after
    cdef BoardInputs inputs
    if weights != NULL:
        weights += part_for(standings)
    project_seen(state, player, weights != NULL and weights.sight.mirrored, &after)
    summarise(&after, &evaluation.boards[slot].summary)
    if weights == NULL:
        evaluation.boards[slot].promise = board_promise(&after)
        return
    describe_board(
        &after, state.boards[player].lines, standings.between_rounds, weights.sight.cells, &inputs
    )
    evaluation.kernel.tower(&weights.layers, &inputs, seat, share)
    if weights.layers.reach != NULL:
        describe_reach(&inputs, <Reach*>(share + weights.layers.mix_blocks * BLOCK))
