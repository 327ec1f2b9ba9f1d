"""Turning samples into the network's inputs, with the same code that the search uses."""

from libc.stdint cimport int16_t

from azul_engine.evaluation.board_inputs cimport describe_board
from azul_engine.evaluation.layout cimport BoardInputs, Sight, TableInputs
from azul_engine.evaluation.mirror cimport project_seen
from azul_engine.evaluation.summary cimport (
    BoardSummary, Standings, enter_board, is_between_rounds, open_standings, player_at, summarise,
)
from azul_engine.evaluation.table_inputs cimport Supply, describe_table
from azul_engine.rules.game_state cimport wrap_state
from azul_engine.rules.projection cimport Projection
from azul_engine.rules.state cimport MAX_PLAYERS
from azul_engine.training.sample cimport Sample

from azul_engine.evaluation cimport layout

cdef struct Encoded:
    float banked[MAX_PLAYERS]
    float win[MAX_PLAYERS]
    float margin[MAX_PLAYERS]
    BoardInputs boards[MAX_PLAYERS]
    TableInputs table
    int16_t head

# struct Encoded, for NumPy. Seats count from the mover.
ENCODED_FIELDS = [
    ("banked", "f4", (MAX_PLAYERS,)),
    ("win", "f4", (MAX_PLAYERS,)),
    ("margin", "f4", (MAX_PLAYERS,)),
    ("boards", [
        ("count", "i2"),
        ("board", "i2", (layout.BOARD_SLOTS,)),
        ("colors", "i2", (5, layout.BOARD_COLOR_SLOTS)),
    ], (MAX_PLAYERS,)),
    ("table", [
        ("context", "i2", (layout.CONTEXT_SLOTS,)),
        ("colors", "i2", (5, layout.TABLE_COLOR_SLOTS)),
    ]),
    ("head", "i2"),
]


cdef void encode_sample(const Sample* sample, Sight sight, Encoded* encoded) noexcept nogil:
    cdef BoardSummary summaries[MAX_PLAYERS]
    cdef Standings standings
    cdef Projection after
    cdef int seat, player, slot
    open_standings(&sample.state, &standings)
    for seat in range(sample.state.players):
        player = player_at(&sample.state, standings.mover, seat)
        project_seen(&sample.state, player, sight.mirrored, &after)
        summarise(&after, &summaries[seat])
        enter_board(&sample.state, &standings, seat, &summaries[seat])
        describe_board(
            &after, sample.state.boards[player].lines, standings.between_rounds, sight.cells,
            &encoded.boards[seat],
        )
        for slot in range(encoded.boards[seat].count, layout.BOARD_SLOTS):
            encoded.boards[seat].board[slot] = <unsigned short>-1
        encoded.banked[seat] = standings.banked[seat]
        encoded.win[seat] = sample.target.win[player]
        encoded.margin[seat] = sample.target.margin[player]
    cdef Supply supply
    supply.players = 0
    encoded.head = describe_table(
        &sample.state, &standings, sample.state.players, &supply, &encoded.table
    )


def encode(const unsigned char[:, ::1] samples, bint cells, bint mirrored):
    if samples.shape[1] != sizeof(Sample):
        raise ValueError("these are not samples")
    cdef bytearray encoded = bytearray(samples.shape[0] * sizeof(Encoded))
    cdef Encoded* rows = <Encoded*><char*>encoded
    cdef Py_ssize_t index
    for index in range(samples.shape[0]):
        encode_sample(<const Sample*>&samples[index, 0], Sight(cells, mirrored), &rows[index])
    return encoded


def round_ends(const unsigned char[:, ::1] samples):
    if samples.shape[1] != sizeof(Sample):
        raise ValueError("these are not samples")
    cdef bytearray at_end = bytearray(samples.shape[0])
    cdef Py_ssize_t index
    for index in range(samples.shape[0]):
        at_end[index] = is_between_rounds(&(<const Sample*>&samples[index, 0]).state)
    return at_end


def sample_state(const unsigned char[::1] sample):
    if sample.shape[0] != sizeof(Sample):
        raise ValueError("this is not a sample")
    return wrap_state(&(<const Sample*>&sample[0]).state)


def gather_rows(const float[:, ::1] table, const int16_t[:, ::1] indexes, float[:, ::1] sums):
    cdef Py_ssize_t bag, slot, column
    cdef const float* row
    cdef float* total
    for bag in range(indexes.shape[0]):
        total = &sums[bag, 0]
        for slot in range(indexes.shape[1]):
            if indexes[bag, slot] < 0:
                break
            row = &table[indexes[bag, slot], 0]
            for column in range(table.shape[1]):
                total[column] += row[column]


def scatter_rows(float[:, ::1] table, const int16_t[:, ::1] indexes, const float[:, ::1] sums):
    cdef Py_ssize_t bag, slot, column
    cdef const float* total
    cdef float* row
    for bag in range(indexes.shape[0]):
        total = &sums[bag, 0]
        for slot in range(indexes.shape[1]):
            if indexes[bag, slot] < 0:
                break
            row = &table[indexes[bag, slot], 0]
            for column in range(table.shape[1]):
                row[column] += total[column]
