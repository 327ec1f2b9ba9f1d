# The network's view of all but the boards: table, bag and lid, marker, floors and scores.
from libc.stdint cimport uint16_t, uint32_t, uint64_t

from azul_engine.evaluation.layout cimport (
    BAG_DEPTHS, CLOCK_AT, FLOOR_AT, HEADROOM_STEPS, LEAD_AT, MAX_LEAD, NEED_STEPS, PAIR_COUNTS,
    PILE_COUNTS, PILE_SIZES, PILES_AT, ROUND_STEPS, SPLIT_AT, STAGES, SUPPLY_AT, SUPPLY_STEPS,
    TEMPO_AT, TOTAL_STEPS, TRIPLE_COUNTS, TableInputs,
)
from azul_engine.evaluation.summary cimport Standings, player_at
from azul_engine.rules.projection cimport projected_floor
from azul_engine.rules.state cimport (
    CENTER, COLORS, EACH_COLOR, FACTORY_SIZE, MAX_PLAYERS, NOBODY, TILES_PER_COLOR, State, Tiles,
    colors_in, count_of, count_tiles, factory_count, sum_fields,
)

# The inputs for the next deal. They seldom change in a search, so the last are kept.
cdef struct Supply:
    int players  # 0 before the first
    Tiles bag
    Tiles kept
    Tiles kept_mask  # 0 if the bag is enough for the deal
    uint16_t rows[COLORS]

# How many factories hold tiles, and how many hold one, two and three of each colour at least.
cdef struct Factories:
    int stocked
    Tiles piles
    Tiles pairs
    Tiles triples


cdef inline Tiles capped(Tiles tiles, uint32_t most) noexcept nogil:
    """Each count, which must be under 32, limited to `most`."""
    cdef Tiles over = 63 * (((tiles + (31 - most) * EACH_COLOR) >> 5) & EACH_COLOR)
    return (tiles & ~over) | (most * EACH_COLOR & over)


cdef inline Tiles piles_of_at_least(Tiles tiles, uint32_t size) noexcept nogil:
    return ((tiles + (32 - size) * EACH_COLOR) >> 5) & EACH_COLOR


cdef inline void count_factory(Factories* factories, Tiles tiles, int sign) noexcept nogil:
    factories.stocked += sign * (tiles != 0)
    factories.piles += sign * colors_in(tiles)
    factories.pairs += sign * piles_of_at_least(tiles, 2)
    factories.triples += sign * piles_of_at_least(tiles, 3)


cdef inline Factories count_factories(const State* state, int players) noexcept nogil:
    cdef Factories factories = Factories(stocked=0, piles=0, pairs=0, triples=0)
    cdef int index
    for index in range(2 * players + 1):
        count_factory(&factories, state.sources[index], 1)
    return factories


cdef inline uint64_t widened(Tiles tiles) noexcept nogil:
    """Twelve bits a colour, the even ones first, so that one product serves all five."""
    return (tiles & 0x3F03F03FU) | <uint64_t>(tiles & 0xFC0FC0U) << 30


cdef inline int widened_count(uint64_t counts, int color) noexcept nogil:
    return (counts >> (6 * color + 30 * (color & 1))) & 0xFFF


cdef inline void describe_supply(
    const State* state, Tiles kept, Supply* supply
) noexcept nogil:
    """How many half tiles of each colour the next deal is expected to bring."""
    cdef int needed = FACTORY_SIZE * factory_count(state), in_bag = count_tiles(state.bag), color
    cdef int depth = (in_bag > 0) + (in_bag >= needed) + (in_bag > needed) + (in_bag > 2 * needed)
    # A short bag is dealt whole, and the rest comes from what the lid will hold by then.
    cdef Tiles certain = state.bag if in_bag < needed else 0
    cdef Tiles pool = (
        TILES_PER_COLOR * EACH_COLOR - kept - state.bag if in_bag < needed else state.bag
    )
    cdef int in_pool = count_tiles(pool)
    cdef int drawn = min(needed - in_bag, in_pool) if in_bag < needed else needed
    cdef uint32_t halves_a_tile = (<uint32_t>drawn << 17) // <uint32_t>max(in_pool, 1)
    cdef int halves
    supply.players = state.players
    supply.bag = state.bag
    supply.kept = kept
    supply.kept_mask = <Tiles>-1 if in_bag < needed else 0
    for color in range(COLORS):
        halves = 2 * count_of(certain, color) + (
            (count_of(pool, color) * halves_a_tile + (1 << 15)) >> 16
        )
        supply.rows[color] = (
            SUPPLY_AT + min(depth, BAG_DEPTHS - 1) * SUPPLY_STEPS + min(halves, SUPPLY_STEPS - 1)
        )


cdef inline void describe_player(
    const State* state, const Standings* standings, int seat, int players, TableInputs* inputs
) noexcept nogil:
    """The last seat's slots come first, as only they differ between the moves of one player."""
    cdef int slots = 0 if standings.between_rounds else projected_floor(
        &state.boards[player_at(state, standings.mover, seat)], standings.boards[seat].dropped
    )
    cdef int score = standings.scores[seat]  # near zero, the floor costs less than it says
    cdef int headroom = (score > 0) + (score > 2) + (score > 5) + (score > 9)
    cdef int lead = standings.banked[0] - standings.banked[seat]
    cdef uint16_t* context = inputs.context + 2 * (players - seat)
    context[0] = FLOOR_AT + (seat * 8 + slots) * HEADROOM_STEPS + headroom
    if seat:
        context[1] = LEAD_AT + (seat - 1) * (2 * MAX_LEAD + 1) + MAX_LEAD + max(
            -MAX_LEAD, min(lead, <int>MAX_LEAD)
        )


cdef inline int marker_seat(const State* state, const Standings* standings) noexcept nogil:
    """Who starts the next round, or MAX_PLAYERS while that is open."""
    if standings.between_rounds:
        return 0
    if state.marker == NOBODY:
        return MAX_PLAYERS
    return player_at(state, state.marker, state.players - standings.mover)


cdef inline void describe_piles(
    const State* state, const Factories* factories, TableInputs* inputs
) noexcept nogil:
    cdef Tiles center = state.sources[CENTER], piles = capped(factories.piles, PILE_COUNTS - 1)
    cdef uint64_t sizes = widened(piles) + PILE_COUNTS * (
        widened(capped(state.offered - center, PILE_SIZES - 1))
        + PILE_SIZES * widened(capped(center, PILE_SIZES - 1))
    )
    cdef uint64_t splits = widened(piles) * PAIR_COUNTS * TRIPLE_COUNTS + widened(
        capped(factories.pairs, PAIR_COUNTS - 1) * TRIPLE_COUNTS
        + capped(factories.triples, TRIPLE_COUNTS - 1)
    )
    cdef int color
    for color in range(COLORS):
        inputs.colors[color][0] = PILES_AT + widened_count(sizes, color)
        inputs.colors[color][2] = SPLIT_AT + widened_count(splits, color)


cdef inline int describe_table(
    const State* state, const Standings* standings, const Factories* factories, int players,
    Supply* supply, TableInputs* inputs,
) noexcept nogil:
    """Fill in the inputs but the players', and return the index of the output head."""
    cdef int center_piles = sum_fields(colors_in(state.sources[CENTER])), index
    cdef int piles = center_piles + sum_fields(factories.piles)
    describe_piles(state, factories, inputs)
    if (
        supply.players != players or supply.bag != state.bag
        or (supply.kept ^ standings.kept) & supply.kept_mask
    ):
        describe_supply(state, standings.kept, supply)
    for index in range(COLORS):
        inputs.colors[index][1] = supply.rows[index]
    inputs.context[0] = (
        TEMPO_AT
        + (factories.stocked * 6 + center_piles) * (MAX_PLAYERS + 1)
        + marker_seat(state, standings)
    )
    inputs.context[1] = (
        CLOCK_AT + (min(standings.round, <int>ROUND_STEPS) - 1) * 6 + standings.longest_row
    )
    cdef int stage = (
        (not standings.between_rounds) + (piles > 0) + (piles > 1) + (piles > 3) + (piles > 6)
        + (piles > 10)
    )
    return (standings.longest_row == 5) * STAGES + stage


cdef inline void describe_amounts(
    const State* state, const Standings* standings, const Factories* factories, TableInputs* inputs
) noexcept nogil:
    """For a network that has `reach`, once the table is described."""
    cdef Tiles center = capped(state.sources[CENTER], NEED_STEPS - 1)
    cdef Tiles totals = capped(state.offered, TOTAL_STEPS - 1)
    cdef Tiles on_one_factory = (  # four alike are too rare to count
        colors_in(factories.piles) + colors_in(factories.pairs) + colors_in(factories.triples)
    )
    cdef int color, expected
    if standings.between_rounds:
        for color in range(COLORS):
            expected = (inputs.colors[color][1] - <uint32_t>SUPPLY_AT) % SUPPLY_STEPS // 2
            inputs.amounts[color].total = min(expected, TOTAL_STEPS - 1)
            inputs.amounts[color].largest_pile = min((expected + 1) // 2, NEED_STEPS - 1)
        return
    for color in range(COLORS):
        inputs.amounts[color].total = count_of(totals, color)
        inputs.amounts[color].largest_pile = max(
            count_of(center, color), count_of(on_one_factory, color)
        )
