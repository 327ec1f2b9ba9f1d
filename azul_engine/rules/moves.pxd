# Generating and playing moves.
from libc.stdint cimport uint32_t

from azul_engine.rules.bits cimport lowest_bit
from azul_engine.rules.random cimport Random, random_below
from azul_engine.rules.state cimport (
    CENTER, EACH_COLOR, FLOOR, FLOOR_SLOTS, NOBODY, OFFER, PLACEMENT, TILING, Board,
    Move, State, Tiles, colors_in, copy_state, count_of, drop_on_floor, line_color, line_count,
    make_move, move_color, move_source, move_target, next_seat, sum_fields, tiles_of,
)
from azul_engine.rules.tiling cimport ScoreLog, first_full_line, place_tile, resume_tiling
from azul_engine.rules.wall cimport legal_columns


cdef inline int list_placements(const State* state, Move* moves) noexcept nogil:
    cdef const Board* board = &state.boards[state.to_move]
    cdef int row = first_full_line(board), count = 0
    cdef int columns = legal_columns(
        board.wall, state.cells[state.to_move], row, line_color(board.lines, row)
    )
    while columns:
        moves[count] = make_move(PLACEMENT, row, lowest_bit(columns))
        count += 1
        columns &= columns - 1
    return count


cdef inline uint32_t choices_from(const State* state, int source) noexcept nogil:
    """Bit 6 * colour + target for each legal move from a source."""
    return state.boards[state.to_move].targets & 63 * colors_in(state.sources[source])


cdef inline int list_moves(const State* state, uint32_t sources, Move* moves) noexcept nogil:
    cdef int count = 0, source
    cdef uint32_t choices
    if state.phase == TILING:
        return list_placements(state, moves)
    while sources:
        source = lowest_bit(sources)
        sources &= sources - 1
        choices = choices_from(state, source)
        while choices:
            moves[count] = source << 5 | lowest_bit(choices)
            count += 1
            choices &= choices - 1
    return count


cdef inline int legal_moves(const State* state, Move* moves) noexcept nogil:
    return list_moves(state, state.stocked, moves)


cdef inline bint is_legal(const State* state, Move move) noexcept nogil:
    cdef Move placements[5]
    cdef int index
    if state.phase != TILING:
        return move_source(move) <= CENTER and (
            (choices_from(state, move_source(move)) >> (move & 31)) & 1
        )
    for index in range(list_placements(state, placements)):
        if placements[index] == move:
            return True
    return False


cdef inline uint32_t distinct_sources(const State* state) noexcept nogil:
    """The stocked sources, less every factory that repeats an earlier one."""
    cdef uint32_t distinct = state.stocked, unseen = state.stocked & ~(1U << CENTER), later
    cdef Tiles tiles
    cdef int factory
    while unseen:
        tiles = state.sources[lowest_bit(unseen)]
        unseen &= unseen - 1
        later = unseen
        while later:
            factory = lowest_bit(later)
            distinct &= ~(<uint32_t>(state.sources[factory] == tiles) << factory)
            later &= later - 1
    return distinct


cdef inline int distinct_moves(const State* state, Move* moves) noexcept nogil:
    return list_moves(state, distinct_sources(state), moves)


cdef inline Move random_move(const State* state, Random* random) noexcept nogil:
    """A uniformly random legal move, found by counting rather than by listing them all."""
    cdef Move placements[5]
    cdef int moves_before[CENTER + 2]
    cdef uint32_t targets = state.boards[state.to_move].targets, per_color, running, choices
    cdef int factories = 2 * state.players + 1, source, chosen = 0, index, color
    if state.phase == TILING:
        index = random_below(random, list_placements(state, placements))
        return placements[index]

    per_color = (targets & 21U * EACH_COLOR) + ((targets >> 1) & 21U * EACH_COLOR)
    per_color = (
        (per_color & 3U * EACH_COLOR)
        + ((per_color >> 2) & 3U * EACH_COLOR)
        + ((per_color >> 4) & 3U * EACH_COLOR)
    )
    moves_before[0] = 0
    for source in range(factories):
        moves_before[source + 1] = moves_before[source] + sum_fields(
            per_color & 63 * colors_in(state.sources[source])
        )
    index = random_below(
        random,
        moves_before[factories] + sum_fields(per_color & 63 * colors_in(state.sources[CENTER])),
    )
    for source in range(factories):
        chosen += index >= moves_before[source + 1]
    index -= moves_before[chosen]
    source = CENTER if chosen == factories else chosen

    # Each field of `running` counts the moves up to its colour; those at most `index` come before.
    running = (per_color & 63 * colors_in(state.sources[source])) * <uint32_t>EACH_COLOR
    color = sum_fields((((32U + index) * EACH_COLOR - running) >> 5) & EACH_COLOR)
    index -= count_of(running << 6, color)
    choices = count_of(targets, color)
    for chosen in range(FLOOR):
        choices &= choices - (chosen < index)
    return make_move(source, color, lowest_bit(choices))


cdef inline void take_tiles(State* state, Move move) noexcept nogil:
    """Play an offer move but leave the round unscored, even if the table is now empty."""
    cdef Board* board = &state.boards[state.to_move]
    cdef int source = move_source(move), color = move_color(move), target = move_target(move)
    cdef int count = count_of(state.sources[source], color), placed, held
    cdef Tiles rest = state.sources[source] - tiles_of(color, count)
    cdef bint takes_marker = (source == CENTER) & (state.marker == NOBODY)

    state.offered -= tiles_of(color, count)
    state.sources[source] = 0
    state.sources[CENTER] += rest
    state.stocked = (state.stocked & ~(1U << source)) | <uint32_t>(rest != 0) << CENTER
    state.marker = state.to_move if takes_marker else state.marker
    board.floor_slots += takes_marker & (board.floor_slots < FLOOR_SLOTS)
    if target != FLOOR:
        held = line_count(board.lines, target)
        placed = min(count, target + 1 - held)
        count -= placed
        board.lines = (board.lines | <uint32_t>color << (6 * target + 3)) + tiles_of(target, placed)
        board.targets &= ~(<uint32_t>EACH_COLOR << target)
        board.targets |= <uint32_t>(held + placed <= target) << (move & 31)
    drop_on_floor(state, board, color, count)
    state.to_move = next_seat(state, state.to_move)


cdef inline void play_logged(State* state, Move move, ScoreLog* log) noexcept nogil:
    if state.phase == OFFER:
        take_tiles(state, move)
        if state.offered:
            return
    else:
        place_tile(state, state.to_move, move_color(move), move_target(move), log)
    resume_tiling(state, log)


cdef inline void play(State* state, Move move) noexcept nogil:
    play_logged(state, move, NULL)


cdef inline void advance(State* child, const State* state, Move move) noexcept nogil:
    """Play a move, but leave a standard round unscored: the evaluation scores it faster."""
    copy_state(child, state)
    if state.gray:
        play(child, move)
    else:
        take_tiles(child, move)
