# Guessing what the evaluation will make of a move, so that only the likeliest are evaluated.
#
# A guess is a fixed rule of thumb plus two terms that are learned during the search: one for what
# the move does to its player's board, and one for the pile that it takes off the table. A pile's
# targets lie side by side, so that compilers guess at them all with one vector.
from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from azul_engine.rules.state cimport (
    CENTER, COLORS, FLOOR, MAX_MOVES, MAX_PLAYERS, NOBODY, OFFER, Board, Move, State, colors_in,
    count_of, line_count, make_move, move_color, move_source, move_target, move_tiles,
)
from azul_engine.search.core.ordering cimport MOVE_BITS
from azul_engine.search.core.params cimport SearchParams


cdef extern from *:
    int lowest_bit_of_64 "__builtin_ctzll"(uint64_t bits) noexcept nogil

cdef enum:
    GUESS_UNIT = 256  # a point
    MAX_TERM = 16 * GUESS_UNIT
    MAX_TILES = 7  # more are learned as this many
    ILLEGAL = -20000
    LANES = 8  # the six targets, and two that are never legal
    MAX_PILES = 4 * CENTER + COLORS
    # A rank is 16 bits: how far a guess is inside the window, in steps, and then the move.
    RANK_STEP = GUESS_UNIT // 16
    WINDOW = 7 * GUESS_UNIT

cdef struct Guesses:
    const SearchParams* params
    float lessons[MAX_PLAYERS]  # evaluated moves that they were learned from
    # By player, taking the marker, tiles, colour, whether the line is begun, and target.
    int16_t boards[MAX_PLAYERS][2][MAX_TILES + 1][COLORS][2][LANES]
    int16_t piles[MAX_PLAYERS][CENTER + 1][COLORS]

# The guesses at one state's moves.
cdef struct GuessedMoves:
    int count
    int pile_count
    Move piles[MAX_PILES]  # each as its move to the first line
    int16_t best
    int16_t merits[(CENTER + 1) << 5]  # by move


cdef inline void open_guesses(Guesses* guesses, const SearchParams* params) noexcept nogil:
    memset(guesses, 0, sizeof(Guesses))
    guesses.params = params


cdef inline uint64_t piles_on(const State* state, uint32_t sources) noexcept nogil:
    """Bit 5 * source + colour for each."""
    cdef uint64_t piles = 0, colors
    cdef int source
    for source in range(CENTER + 1):
        colors = (colors_in(state.sources[source]) * 0x108421U >> 20) & 31
        piles |= (colors * ((sources >> source) & 1)) << (COLORS * source)
    return piles


cdef inline int16_t* board_terms(
    Guesses* guesses, const State* state, int source, int color, int tiles
) noexcept nogil:
    cdef bint takes_marker = (source == CENTER) & (state.marker == NOBODY)
    return guesses.boards[state.to_move][takes_marker][min(tiles, <int>MAX_TILES)][color][0]


cdef inline void guess_moves(
    Guesses* guesses, const State* state, uint32_t sources, GuessedMoves* guessed
) noexcept nogil:
    cdef const Board* board = &state.boards[state.to_move]
    cdef int16_t room[LANES]
    cdef int16_t begun[LANES]
    cdef int16_t target_bits[LANES]
    cdef int16_t merits[LANES]
    cdef int16_t best[LANES]
    cdef int16_t counts[LANES]
    cdef const int16_t* terms
    cdef uint64_t piles = piles_on(state, sources)
    cdef int16_t dropped = <int16_t>(guesses.params.tile_dropped * GUESS_UNIT)
    cdef int16_t kept = <int16_t>(guesses.params.tile_placed * GUESS_UNIT) + dropped
    cdef int16_t full = <int16_t>(guesses.params.line_completed * GUESS_UNIT)
    cdef int16_t tiles, placed, common, targets, legal, merit
    cdef int lane, source, color, held, pile_count = 0
    for lane in range(LANES):
        held = line_count(board.lines, lane) if lane < FLOOR else 0
        room[lane] = lane + 1 - held if lane < FLOOR else 0
        begun[lane] = -(held != 0)
        target_bits[lane] = 1 << lane
        best[lane] = ILLEGAL
        counts[lane] = 0
    while piles:
        source = lowest_bit_of_64(piles) // <uint32_t>COLORS
        color = lowest_bit_of_64(piles) - COLORS * source
        piles &= piles - 1
        tiles = count_of(state.sources[source], color)
        targets = count_of(board.targets, color)
        terms = board_terms(guesses, state, source, color, tiles)
        common = guesses.piles[state.to_move][source][color] - dropped * tiles
        for lane in range(LANES):
            placed = min(tiles, room[lane])
            legal = -((targets & target_bits[lane]) != 0)
            merit = (
                common + ((terms[lane] & ~begun[lane]) | (terms[LANES + lane] & begun[lane]))
                + kept * placed + (full & -((placed == room[lane]) & (placed != 0)))
            )
            merit = (merit & legal) | (ILLEGAL & ~legal)
            merits[lane] = merit
            best[lane] = max(best[lane], merit)
            counts[lane] -= legal
        guessed.piles[pile_count] = make_move(source, color, 0)
        memcpy(guessed.merits + make_move(source, color, 0), merits, sizeof(merits))
        pile_count += 1
    guessed.pile_count = pile_count
    guessed.best = ILLEGAL
    guessed.count = 0
    for lane in range(LANES):
        guessed.best = max(guessed.best, best[lane])
        guessed.count += counts[lane]


cdef inline int shortlist(const GuessedMoves* guessed, int most, Move* moves) noexcept nogil:
    """List the likeliest moves inside the window, best first. Returns how many."""
    cdef uint16_t ranks[MAX_PILES * LANES]
    cdef int16_t least = guessed.best - WINDOW - RANK_STEP, steps, closest
    cdef uint16_t ceiling = 0
    cdef const int16_t* merits
    cdef int count, pile, lane
    cdef Move first
    for pile in range(guessed.pile_count):
        first = guessed.piles[pile]
        merits = guessed.merits + first
        for lane in range(LANES):
            steps = max(<int16_t>(merits[lane] - least), <int16_t>0) // <uint16_t>RANK_STEP
            ranks[pile * LANES + lane] = (steps << MOVE_BITS | (first + lane)) & -(lane <= FLOOR)
    for count in range(most):
        # Differences wrap around, so the greatest is that of the next rank under the ceiling.
        closest = -0x8000
        for lane in range(guessed.pile_count * LANES):
            closest = max(closest, <int16_t>(ranks[lane] - (ceiling ^ 0x8000)))
        ceiling = closest + (ceiling ^ 0x8000)
        if not ceiling >> MOVE_BITS:
            return count
        moves[count] = ceiling & ((1 << MOVE_BITS) - 1)
    return most


cdef inline void nudge_term(int16_t* term, int change) noexcept nogil:
    term[0] = min(max(term[0] + change, -MAX_TERM), <int>MAX_TERM)


cdef inline void learn_guesses(
    Guesses* guesses, const State* state, const GuessedMoves* guessed, const Move* moves,
    const float* margins, int count,
) noexcept nogil:
    """Only differences between the moves count, so the mean error is taken off."""
    if state.phase != OFFER or count < 2:
        return
    cdef uint32_t lines = state.boards[state.to_move].lines
    cdef float errors[MAX_MOVES]
    cdef float mean_error = 0
    cdef int index, change, source, color, target
    cdef int16_t* terms
    for index in range(count):
        errors[index] = GUESS_UNIT * margins[index] - guessed.merits[moves[index]]
        mean_error += errors[index]
    mean_error /= count
    guesses.lessons[state.to_move] += count
    for index in range(count):
        change = <int>(guesses.params.guess_rate * (errors[index] - mean_error))
        source = move_source(moves[index])
        color = move_color(moves[index])
        target = move_target(moves[index])
        terms = board_terms(guesses, state, source, color, move_tiles(state, moves[index]))
        nudge_term(terms + LANES * (line_count(lines, target) != 0) + target, change)
        change = <int>(guesses.params.pile_share * change)
        nudge_term(&guesses.piles[state.to_move][source][color], change)
