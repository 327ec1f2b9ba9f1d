"""Turning samples into the network's inputs, with the same code that the search uses."""

from libc.stdint cimport int16_t

from azul_engine.evaluation.board_inputs cimport describe_board, describe_reach
from azul_engine.evaluation.layout cimport BoardInputs, Reach, Sight, TableInputs, reach_rows
from azul_engine.evaluation.mirror cimport project_seen
from azul_engine.evaluation.summary cimport (
    BoardSummary, Standings, enter_board, open_standings, part_for, player_at, summarise,
)
from azul_engine.evaluation.table_inputs cimport (
    Factories, Supply, count_factories, describe_amounts, describe_player, describe_table,
)
from azul_engine.rules.game_state cimport wrap_state
from azul_engine.rules.projection cimport Projection
from azul_engine.rules.state cimport MAX_PLAYERS
from azul_engine.training.sample cimport Sample

from azul_engine.evaluation cimport layout

cdef struct Encoded:
    float banked[MAX_PLAYERS]
    float win[MAX_PLAYERS]
    float margin[MAX_PLAYERS]
    float placing[MAX_PLAYERS]
    float lead[MAX_PLAYERS]
    BoardInputs boards[MAX_PLAYERS]
    TableInputs table
    int16_t head
    int16_t reach[5][MAX_PLAYERS][2]

# struct Encoded, for NumPy. Seats count from the mover.
ENCODED_FIELDS = [
    ("banked", "f4", (MAX_PLAYERS,)),
    ("win", "f4", (MAX_PLAYERS,)),
    ("margin", "f4", (MAX_PLAYERS,)),
    ("placing", "f4", (MAX_PLAYERS,)),
    ("lead", "f4", (MAX_PLAYERS,)),
    ("boards", [
        ("count", "i2"),
        ("board", "i2", (layout.BOARD_SLOTS,)),
        ("colors", "i2", (5, layout.BOARD_COLOR_SLOTS)),
    ], (MAX_PLAYERS,)),
    ("table", [
        ("context", "i2", (layout.CONTEXT_SLOTS,)),
        ("colors", "i2", (5, layout.TABLE_COLOR_SLOTS)),
        ("amounts", "u1", (5, 2)),
    ]),
    ("head", "i2"),
    ("reach", "i2", (5, MAX_PLAYERS, 2)),
]


cdef void encode_reach(Encoded* encoded, int seat) noexcept nogil:
    cdef Reach reach
    cdef size_t rows[2]
    cdef int color
    describe_reach(&encoded.boards[seat], &reach)
    for color in range(5):
        reach_rows(&reach, color, encoded.table.amounts[color], rows)
        encoded.reach[color][seat][0] = rows[0]
        encoded.reach[color][seat][1] = rows[1]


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
        describe_player(&sample.state, &standings, seat, sample.state.players, &encoded.table)
        encoded.banked[seat] = standings.banked[seat]
        encoded.win[seat] = sample.win[player]
        encoded.margin[seat] = sample.margin[player]
        encoded.placing[seat] = sample.placing[player]
        encoded.lead[seat] = sample.lead[player]
    cdef Factories factories = count_factories(&sample.state, sample.state.players)
    cdef Supply supply
    supply.players = 0
    encoded.head = describe_table(
        &sample.state, &standings, &factories, sample.state.players, &supply, &encoded.table
    )
    describe_amounts(&sample.state, &standings, &factories, &encoded.table)
    for seat in range(sample.state.players):
        encode_reach(encoded, seat)


def encode(const unsigned char[:, ::1] samples, bint cells, bint mirrored):
    if samples.shape[1] != sizeof(Sample):
        raise ValueError("these are not samples")
    cdef bytearray encoded = bytearray(samples.shape[0] * sizeof(Encoded))
    cdef Encoded* rows = <Encoded*><char*>encoded
    cdef Py_ssize_t index
    for index in range(samples.shape[0]):
        encode_sample(<const Sample*>&samples[index, 0], Sight(cells, mirrored), &rows[index])
    return encoded


def parts_of(const unsigned char[:, ::1] samples):
    if samples.shape[1] != sizeof(Sample):
        raise ValueError("these are not samples")
    cdef bytearray parts = bytearray(samples.shape[0])
    cdef Standings standings
    cdef Py_ssize_t index
    for index in range(samples.shape[0]):
        open_standings(&(<const Sample*>&samples[index, 0]).state, &standings)
        parts[index] = part_for(&standings)
    return parts


def sample_state(const unsigned char[::1] sample):
    if sample.shape[0] != sizeof(Sample):
        raise ValueError("this is not a sample")
    return wrap_state(&(<const Sample*>&sample[0]).state)
