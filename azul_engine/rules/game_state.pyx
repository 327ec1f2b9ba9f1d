"""The compiled rules as Python sees them."""

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcmp

from azul_engine.rules.bag cimport deal, deal_seeded, open_round
from azul_engine.rules.bits cimport count_bits, keep
from azul_engine.rules.moves cimport is_legal, legal_moves, play, play_logged, random_move
from azul_engine.rules.packing cimport pack_state, pack_tiles, unpack_state
from azul_engine.rules.projection cimport Projection, project, projected_floor_cost
from azul_engine.rules.random cimport Random, random_stream
from azul_engine.rules.state cimport (
    CENTER, COLORS, DEAL, FACTORY_SIZE, FLOOR, MAX_MOVES, NOBODY, OVER, PLACEMENT, ROWS, Board,
    State, Tiles, copy_state, count_of, count_tiles, factory_count, line_color, move_color,
    move_source, move_target, move_tiles, piles_left, room_on_target, start_game,
)
from azul_engine.rules.tiling cimport Event, ScoreLog, winners
from azul_engine.rules.wall cimport row_bits

from azul_engine.rules.fields import (
    MAX_SEED, PHASES, PLAYER_COUNTS, VARIANTS, MoveFields, ScoreEvent,
)

cdef enum:
    UNINTERRUPTED_PLIES = 3  # a perft this deep ends quickly enough to leave Ctrl-C waiting
    LONGEST_ROUND = 128  # in moves: every tile taken singly, then every line placed

# In the order of tiling.EventKind.
EVENT_KINDS = ("tile", "dropped_line", "floor", "clamp", "row_bonus", "column_bonus", "color_bonus")


cdef GameState wrap_state(const State* state):
    cdef GameState wrapped = GameState.__new__(GameState)
    copy_state(&wrapped.state, state)
    return wrapped


cdef class GameState:
    def __init__(self):
        raise TypeError("use GameState.new or GameState.from_fields")

    @staticmethod
    def new(players, variant, first_player):
        cdef State state
        if players not in PLAYER_COUNTS or not 0 <= first_player < players:
            raise ValueError("a game has 2 to 4 players, one of whom starts")
        start_game(&state, players, VARIANTS.index(variant), first_player)
        return wrap_state(&state)

    @staticmethod
    def from_fields(fields):
        cdef State state
        pack_state(fields, &state)
        return wrap_state(&state)

    def fields(self):
        return unpack_state(&self.state)

    def __reduce__(self):
        return _restore, (self.fields(),)

    def __eq__(self, other):
        if not isinstance(other, GameState):
            return NotImplemented
        return memcmp(&self.state, &(<GameState>other).state, sizeof(State)) == 0

    def __hash__(self):
        return hash(PyBytes_FromStringAndSize(<char*>&self.state, sizeof(State)))

    @property
    def players(self):
        return self.state.players

    @property
    def variant(self):
        return VARIANTS[self.state.gray]

    @property
    def phase(self):
        return PHASES[self.state.phase]

    @property
    def round(self):
        return self.state.round

    @property
    def to_move(self):
        return self.state.to_move

    @property
    def scores(self):
        return tuple([self.state.boards[player].score for player in range(self.state.players)])

    @property
    def winners(self):
        cdef int seats = winners(&self.state) if self.state.phase == OVER else 0
        return tuple([player for player in range(self.state.players) if (seats >> player) & 1])

    def legal_moves(self):
        cdef Move moves[MAX_MOVES]
        return [moves[index] for index in range(legal_moves(&self.state, moves))]

    cdef Move legal(self, long code) except? 0xFFFF:
        if code != <Move>code or not is_legal(&self.state, code):
            raise ValueError("the move is not legal")
        return code

    def describe(self, code):
        cdef Move move = self.legal(code)
        cdef const Board* board = &self.state.boards[self.state.to_move]
        cdef int source = move_source(move), color = move_color(move), target = move_target(move)
        cdef int tiles
        if source == PLACEMENT:
            fields = None, line_color(board.lines, color), color, target, 1, 0, False
        else:
            tiles = move_tiles(&self.state, move)
            fields = (
                None if source == CENTER else source,
                color,
                None if target == FLOOR else target,
                None,
                tiles,
                max(tiles - room_on_target(board, target), 0),
                source == CENTER and self.state.marker == NOBODY,
            )
        return tuple.__new__(MoveFields, fields)  # its own constructor is slow

    def play(self, code):
        cdef GameState after = wrap_state(&self.state)
        play(&after.state, self.legal(code))
        return after

    def scoring(self, code):
        cdef State after = self.state
        cdef ScoreLog log
        log.count = 0
        play_logged(&after, self.legal(code), &log)
        return [describe_event(&log.events[index]) for index in range(log.count)]

    def deal(self, seed):
        cdef GameState dealt = before_deal(self)
        if not 0 <= seed <= MAX_SEED:
            raise ValueError("a seed has 32 bits")
        deal_seeded(&dealt.state, seed)
        return dealt

    def deal_factories(self, factories):
        cdef GameState dealt = before_deal(self)
        if len(factories) != factory_count(&self.state):
            raise ValueError("the wrong number of factories")
        for index, letters in enumerate(factories):
            dealt.state.sources[index] = pack_tiles(letters)
            draw_factory(&dealt.state, dealt.state.sources[index])
        open_round(&dealt.state)
        return dealt

    def round_points(self, int player):
        cdef Projection after
        if not 0 <= player < self.state.players:
            raise ValueError("no such player")
        project(&self.state, player, &after)
        return after.points, projected_floor_cost(&self.state.boards[player], after.dropped)

    def piles(self):
        return piles_left(&self.state)

    def rounds_to_come(self):
        cdef int fewest = ROWS, player, row
        cdef Projection after
        for player in range(self.state.players):
            project(&self.state, player, &after)
            for row in range(ROWS):
                if row_bits(after.wall, row) == 31:
                    return 0, False
                fewest = min(
                    fewest,
                    5 - count_bits(row_bits(after.wall, row)) - may_fill(&self.state, player, row),
                )
        return fewest, True

    def perft(self, depth):
        if depth < 0:
            raise ValueError("the depth is negative")
        return interruptible_perft(&self.state, min(depth, LONGEST_ROUND)) if depth else 1


cdef bint may_fill(const State* state, int player, int row) noexcept:
    """Whether the table still holds the tiles to complete a line that is not full."""
    cdef const Board* board = &state.boards[player]
    cdef int color
    for color in range(COLORS):
        if (count_of(board.targets, color) >> row) & 1:
            if count_of(state.offered, color) >= room_on_target(board, row):
                return True
    return False


def _restore(fields):
    return GameState.from_fields(fields)


cdef object describe_event(const Event* event):
    place = [None if index < 0 else index for index in (event.row, event.column, event.color)]
    return ScoreEvent(EVENT_KINDS[<int>event.kind], event.player, event.points, *place)


cdef GameState before_deal(GameState game):
    if game.state.phase != DEAL:
        raise ValueError("no deal is due")
    return wrap_state(&game.state)


cdef bint contains(Tiles whole, Tiles part) noexcept:
    cdef int color
    for color in range(COLORS):
        if count_of(part, color) > count_of(whole, color):
            return False
    return True


cdef int draw_factory(State* state, Tiles tiles) except -1:
    cdef int due = min(count_tiles(state.bag) + count_tiles(state.lid), <int>FACTORY_SIZE)
    if count_tiles(tiles) != due:
        raise ValueError("a factory has the wrong number of tiles")
    if count_tiles(state.bag) < due:
        if not contains(tiles, state.bag):
            raise ValueError("the bag's last tiles are missing from the deal")
        state.bag += state.lid
        state.lid = 0
    if not contains(state.bag, tiles):
        raise ValueError("the bag does not hold these tiles")
    state.bag -= tiles
    return 0


cdef int64_t perft(const State* state, int depth) noexcept nogil:
    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef int64_t total = 0
    cdef int index
    for index in range(legal_moves(state, moves)):
        copy_state(&child, state)
        play(&child, moves[index])
        keep(&child)
        total += 1 if depth == 1 else perft(&child, depth - 1)
    return total


cdef int64_t interruptible_perft(const State* state, int depth) except -1:
    cdef Move moves[MAX_MOVES]
    cdef State child
    cdef int64_t total = 0
    cdef int index
    PyErr_CheckSignals()
    if depth <= UNINTERRUPTED_PLIES:
        return perft(state, depth)
    for index in range(legal_moves(state, moves)):
        copy_state(&child, state)
        play(&child, moves[index])
        total += interruptible_perft(&child, depth - 1)
    return total


def random_games(int games, uint32_t seed, players=2, variant="standard"):
    cdef GameState start = GameState.new(players, variant, 0)
    cdef Random random = random_stream(seed, 0)
    cdef State state
    cdef int64_t moves = 0
    with nogil:
        for _ in range(games):
            state = start.state
            while state.phase != OVER:
                if state.phase == DEAL:
                    deal(&state, &random)
                else:
                    play(&state, random_move(&state, &random))
                    moves += 1
    return moves
