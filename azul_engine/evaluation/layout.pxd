# The network's inputs and weights. Any change here needs a new version of the weights format.
from libc.stdint cimport int16_t, int32_t, uint16_t

from azul_engine.rules.state cimport MAX_PLAYERS


cdef extern from "kernel.h" nogil:
    enum:
        HIDDEN "AZUL_HIDDEN"
        COLOR_UNITS "AZUL_COLOR_UNITS"
        MIX "AZUL_MIX"
        CONTEXT "AZUL_CONTEXT"
        BOARD_SLOTS "AZUL_BOARD_SLOTS"
        BOARD_COLOR_SLOTS "AZUL_BOARD_COLOR_SLOTS"
        TABLE_COLOR_SLOTS "AZUL_TABLE_COLOR_SLOTS"
        CONTEXT_SLOTS "AZUL_CONTEXT_SLOTS"
        UNIT "AZUL_UNIT"
        CEILING "AZUL_CEILING"

    ctypedef struct BoardInputs "AzulBoardInputs":
        uint16_t count
        uint16_t board[BOARD_SLOTS]
        uint16_t colors[5][BOARD_COLOR_SLOTS]

    ctypedef struct TableInputs "AzulTableInputs":
        uint16_t count
        uint16_t context[CONTEXT_SLOTS]
        uint16_t colors[5][TABLE_COLOR_SLOTS]

    ctypedef struct Kernel "AzulKernel":
        const char* name
        void (*tower)(
            const BoardInputs*, const int16_t*, const int16_t*, const int16_t*, int16_t*
        ) noexcept nogil
        void (*mix)(
            const TableInputs*, const int16_t**, int, const int16_t*, const int16_t*,
            const int16_t*, int32_t*,
        ) noexcept nogil

# Each input group is an array of one-hot rows; these are the sizes of their axes.
cdef enum:
    PATTERNS = 32  # of five cells
    PART_LINES = 10  # an unfinished line's row and count
    POINT_STEPS = 8
    LINE_STATES = 8
    WORTH_STEPS = 11
    PILE_SIZES = 10
    PILE_COUNTS = 6
    BAG_DEPTHS = 5
    SUPPLY_STEPS = 32
    ROUND_STEPS = 8
    HEADROOM_STEPS = 5
    MAX_LEAD = 40
    STAGES = 7

# Where each group starts. network.pyx gives the trainer their shapes, in this order.
cdef enum:
    FULL_LINES_AT = 0  # a pattern, or PATTERNS between rounds
    ROW_AT = FULL_LINES_AT + PATTERNS + 1
    COLUMN_AT = ROW_AT + 5 * PATTERNS
    COLOR_AT = COLUMN_AT + 5 * PATTERNS
    LINE_CELL_AT = COLOR_AT + 5 * PATTERNS
    LINE_POINTS_AT = LINE_CELL_AT + PART_LINES * 6
    LINE_BONUS_AT = LINE_POINTS_AT + PART_LINES * POINT_STEPS * 5
    DEAD_ROW_AT = LINE_BONUS_AT + PART_LINES * 5 * 5
    DEAD_COLUMN_AT = DEAD_ROW_AT + 5 * 5
    BOARD_ROWS = DEAD_COLUMN_AT + 5 * 5

    CELL_AT = 0
    PLACED_AT = CELL_AT + 5 * LINE_STATES * WORTH_STEPS
    BOARD_COLOR_ROWS = PLACED_AT + 6

    PILES_AT = 0
    SUPPLY_AT = PILES_AT + PILE_SIZES * PILE_SIZES * PILE_COUNTS
    TABLE_COLOR_ROWS = SUPPLY_AT + BAG_DEPTHS * SUPPLY_STEPS

    TEMPO_AT = 0
    CLOCK_AT = TEMPO_AT + 10 * 6 * (MAX_PLAYERS + 1)
    FLOOR_AT = CLOCK_AT + ROUND_STEPS * 6
    LEAD_AT = FLOOR_AT + MAX_PLAYERS * 8 * HEADROOM_STEPS
    CONTEXT_ROWS = LEAD_AT + (MAX_PLAYERS - 1) * (2 * MAX_LEAD + 1)

    HEADS = 2 * STAGES  # by whether the round is the last, and by stage

    HIDDEN_WEIGHT_UNIT = 1 << 15
    HEAD_WEIGHT_UNIT = 1 << 10
    HEAD_BIAS_UNIT = 1 << 8
    OUTPUT_UNIT = HEAD_WEIGHT_UNIT << 9

# Seats count from the mover. Output 0 sets the sharpness, and output n is what seat n will still
# gain on the mover, in points.
cdef struct Weights:
    int16_t board[BOARD_ROWS][HIDDEN]
    int16_t hidden[MAX_PLAYERS][HIDDEN][MIX]
    int16_t context[CONTEXT_ROWS][CONTEXT]
    int16_t head[HEADS][MAX_PLAYERS][MIX]
    int16_t board_color[MAX_PLAYERS][BOARD_COLOR_ROWS][COLOR_UNITS]
    int16_t table_color[TABLE_COLOR_ROWS][COLOR_UNITS]
    int16_t head_bias[HEADS][MAX_PLAYERS]
