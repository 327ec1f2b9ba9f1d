# The network's inputs and weights. Any change here needs a new version of the weights format.
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t

from azul_engine.rules.state cimport MAX_PLAYERS


cdef extern from "kernel.h" nogil:
    enum:
        BLOCK "AZUL_BLOCK"
        COLOR_STEP "AZUL_COLOR_STEP"
        MAX_WIDTH "AZUL_MAX_WIDTH"
        COLOR_UNITS "AZUL_COLOR_UNITS"
        CONTEXT "AZUL_CONTEXT"
        BOARD_SLOTS "AZUL_BOARD_SLOTS"
        BOARD_COLOR_SLOTS "AZUL_BOARD_COLOR_SLOTS"
        TABLE_COLOR_SLOTS "AZUL_TABLE_COLOR_SLOTS"
        CONTEXT_SLOTS "AZUL_CONTEXT_SLOTS"
        NEED_STEPS "AZUL_NEED_STEPS"
        TOTAL_STEPS "AZUL_TOTAL_STEPS"
        WORTH_STEPS "AZUL_WORTH_STEPS"
        UNIT "AZUL_UNIT"
        CEILING "AZUL_CEILING"

    ctypedef struct BoardInputs "AzulBoardInputs":
        uint16_t count
        uint16_t board[BOARD_SLOTS]
        uint16_t colors[5][BOARD_COLOR_SLOTS]

    ctypedef struct Amount "AzulAmount":
        uint8_t largest_pile, total

    ctypedef struct TableInputs "AzulTableInputs":
        uint16_t context[CONTEXT_SLOTS]
        uint16_t colors[5][TABLE_COLOR_SLOTS]
        Amount amounts[5]

    ctypedef struct Reach "AzulReach":
        pass

    void set_goals "azul_set_goals"(Reach*, int color, const int* worths, const int* needs) noexcept
    void reach_rows "azul_reach_rows"(const Reach*, int color, Amount, size_t* rows) noexcept

    ctypedef struct Layers "AzulLayers":
        int hidden_units, color_units, second_units, mix_blocks
        int board_color_rows, table_color_rows, context_rows
        const int16_t* board
        const int16_t* color_tower
        const int16_t* second
        const int16_t* second_bias
        const int16_t* to_mix
        const int16_t* color_to_mix
        const int16_t* board_color
        const int16_t* table_color
        const int16_t* context
        const int16_t* head
        const int16_t* head_bias
        const int16_t* reach

    ctypedef struct Kernel "AzulKernel":
        const char* name
        void (*tower)(const Layers*, const BoardInputs*, int, int16_t*) noexcept nogil
        void (*merge)(
            const Layers*, const TableInputs*, const int16_t**, int, int16_t*
        ) noexcept nogil
        void (*mix)(
            const Layers*, const TableInputs*, const int16_t*, const int16_t**, int, int, int32_t*
        ) noexcept nogil

# Each input group is an array of one-hot rows; these are the sizes of their axes.
cdef enum:
    PATTERNS = 32  # of five cells
    PART_LINES = 10  # an unfinished line's row and count
    POINT_STEPS = 8
    LINE_STATES = 8
    PILE_SIZES = 10
    PILE_COUNTS = 6
    BAG_DEPTHS = 5
    SUPPLY_STEPS = 32
    ROUND_STEPS = 8
    HEADROOM_STEPS = 5
    MAX_LEAD = 40
    STAGES = 7
    OPEN_STATES = 5  # the tiles on a line that has room
    PAIR_COUNTS = 4
    TRIPLE_COUNTS = 3

# Where each group starts. dimensions.pyx gives the trainer their shapes, in this order.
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
    OPEN_CELL_AT = DEAD_COLUMN_AT + 5 * 5  # only in a network that has `cells`

    CELL_AT = 0
    PLACED_AT = CELL_AT + 5 * LINE_STATES * WORTH_STEPS
    BOARD_COLOR_ROWS = PLACED_AT + 6

    PILES_AT = 0
    SUPPLY_AT = PILES_AT + PILE_SIZES * PILE_SIZES * PILE_COUNTS
    SPLIT_AT = SUPPLY_AT + BAG_DEPTHS * SUPPLY_STEPS
    TABLE_COLOR_ROWS = SPLIT_AT + PILE_COUNTS * PAIR_COUNTS * TRIPLE_COUNTS

    TEMPO_AT = 0
    CLOCK_AT = TEMPO_AT + 10 * 6 * (MAX_PLAYERS + 1)
    FLOOR_AT = CLOCK_AT + ROUND_STEPS * 6
    LEAD_AT = FLOOR_AT + MAX_PLAYERS * 8 * HEADROOM_STEPS
    CONTEXT_ROWS = LEAD_AT + (MAX_PLAYERS - 1) * (2 * MAX_LEAD + 1)

    HIDDEN_WEIGHT_UNIT = 1 << 15
    HEAD_WEIGHT_UNIT = 1 << 10
    HEAD_BIAS_UNIT = 1 << 8
    OUTPUT_UNIT = HEAD_WEIGHT_UNIT << 9
    ROOT_OFFSET = 6  # added to the output that is the root of the sharpness

# A network's parts are for inside a round and for its end; then the same from LATE_ROUND on, when
# the game is usually ending and only what can be completed at once still counts.
cdef enum:
    PARTS = 4
    LATE_ROUND = 5

# How a network looks at a board.
cdef struct Sight:
    bint cells  # it is told of each cell that a tile could reach this round
    bint mirrored  # a gray board and its mirror image look the same to it

# Seats count from the mover. Output 0 sets the sharpness, and output n is what seat n will still
# gain on the mover, in points. The head is chosen by whether the round is the last, and by stage.
cdef struct Weights:
    Layers layers
    Sight sight
    float calibration  # a factor on the log-odds
