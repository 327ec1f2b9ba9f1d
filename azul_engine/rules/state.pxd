# The one state struct for every player count and wall, and how its fields are packed.
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy, memset

ctypedef uint32_t Tiles  # a count for each colour, six bits apiece
ctypedef uint16_t Move  # source << 5 | 6 * colour + target; see make_move

cdef enum:
    COLORS = 5
    ROWS = 5
    MAX_PLAYERS = 4
    FACTORY_SIZE = 4
    FLOOR_SLOTS = 7
    TILES_PER_COLOR = 20
    LAST_ROUND = 100
    CENTER = 9  # the source after the last possible factory
    PLACEMENT = 10  # the "source" of a gray placement, whose colour and target are row and column
    FLOOR = 5  # the target after the last pattern line
    NOBODY = 255
    MAX_MOVES = 256  # nine factories of four colours and a centre of five, times six targets
    EACH_COLOR = 0x1041041  # one tile of each colour

cdef enum Phase:
    OFFER
    TILING
    DEAL
    OVER

cdef struct Board:
    uint32_t wall  # bit 5 * row + column
    uint32_t lines  # six bits a line: its tiles, then their colour (0 if it has none)
    uint32_t targets  # bit 6 * colour + target is set if that colour may go there
    Tiles floor
    int16_t score
    uint16_t floor_slots  # the marker included

cdef struct State:
    Tiles sources[CENTER + 1]
    Tiles offered  # the sum of the sources
    uint16_t stocked  # a bit for each source that holds tiles
    uint8_t to_move
    uint8_t marker
    Board boards[MAX_PLAYERS]
    Tiles bag
    Tiles lid
    uint8_t players
    uint8_t gray
    uint8_t phase
    uint8_t round
    uint32_t first_player
    # Gray wall only, and last, so that standard games need not copy it.
    # Three bits a cell: its colour plus one.
    uint16_t cells[MAX_PLAYERS][ROWS]


cdef inline void copy_state(State* copy, const State* state) noexcept nogil:
    memcpy(copy, state, sizeof(State) - sizeof(state.cells))
    if state.gray:
        memcpy(copy.cells, state.cells, sizeof(state.cells))


cdef inline void start_game(State* state, int players, bint gray, int first_player) noexcept nogil:
    cdef int player
    memset(state, 0, sizeof(State))
    state.players = players
    state.gray = gray
    state.phase = DEAL
    state.round = 1
    state.to_move = first_player
    state.first_player = first_player
    state.marker = NOBODY
    state.bag = TILES_PER_COLOR * EACH_COLOR
    for player in range(players):
        state.boards[player].targets = 63 * EACH_COLOR


cdef inline int factory_count(const State* state) noexcept nogil:
    return 2 * state.players + 1


cdef inline int next_seat(const State* state, int seat) noexcept nogil:
    return 0 if seat + 1 == state.players else seat + 1


cdef inline int next_starter(const State* state) noexcept nogil:
    return <int>state.first_player if state.marker == NOBODY else <int>state.marker


cdef inline Tiles tiles_of(int color, int count) noexcept nogil:
    return <Tiles>count << (6 * color)


cdef inline int count_of(Tiles tiles, int color) noexcept nogil:
    return (tiles >> (6 * color)) & 63


cdef inline int sum_fields(uint32_t fields) noexcept nogil:
    """The sum of five six-bit fields, which must be under 64."""
    return (fields * <uint32_t>EACH_COLOR >> 24) & 63


cdef inline int count_tiles(Tiles tiles) noexcept nogil:
    return sum_fields(tiles & 0xFFFU) + sum_fields(tiles & 0xFFF000U) + (tiles >> 24)


cdef inline Tiles colors_in(Tiles tiles) noexcept nogil:
    """One tile of each colour that is present."""
    return ((tiles + 31U * EACH_COLOR) >> 5) & EACH_COLOR


cdef inline int piles_left(const State* state) noexcept nogil:
    cdef Tiles piles = 0
    cdef int source
    for source in range(CENTER + 1):
        piles += colors_in(state.sources[source])
    return sum_fields(piles)


cdef inline int line_count(uint32_t lines, int row) noexcept nogil:
    return (lines >> (6 * row)) & 7


cdef inline int line_color(uint32_t lines, int row) noexcept nogil:
    return (lines >> (6 * row + 3)) & 7


cdef inline uint32_t full_lines(uint32_t lines) noexcept nogil:
    """Bit 6 * row for each full line."""
    cdef uint32_t short_of_eight = 7 | 6 << 6 | 5 << 12 | 4 << 18 | 3 << 24
    return (((lines & 7U * EACH_COLOR) + short_of_eight) >> 3) & EACH_COLOR


cdef inline int field_of_bit(uint32_t bit) noexcept nogil:
    """Which six-bit field holds this bit: a division by 6 that is exact below 32."""
    return (bit * 43) >> 8


cdef inline Move make_move(int source, int color, int target) noexcept nogil:
    return source << 5 | (6 * color + target)


cdef inline int move_source(Move move) noexcept nogil:
    return move >> 5


cdef inline int move_color(Move move) noexcept nogil:
    return field_of_bit(move & 31)


cdef inline int move_target(Move move) noexcept nogil:
    return (move & 31) - 6 * move_color(move)


cdef inline int move_tiles(const State* state, Move move) noexcept nogil:
    """How many tiles an offer move takes."""
    return count_of(state.sources[move_source(move)], move_color(move))


cdef inline int room_on_target(const Board* board, int target) noexcept nogil:
    return 0 if target == FLOOR else target + 1 - line_count(board.lines, target)


cdef inline void drop_on_floor(State* state, Board* board, int color, int count) noexcept nogil:
    cdef int landed = min(count, FLOOR_SLOTS - <int>board.floor_slots)
    board.floor_slots += landed
    board.floor += tiles_of(color, landed)
    state.lid += tiles_of(color, count - landed)
