# The network's view of all but the boards: table, bag and lid, marker, floors and scores.
from libc.stdint cimport uint16_t, uint32_t

from azul_engine.evaluation.layout cimport (
    BAG_DEPTHS, CLOCK_AT, FLOOR_AT, HEADROOM_STEPS, LEAD_AT, MAX_LEAD, PAIR_COUNTS, PILE_COUNTS,
    PILE_SIZES, PILES_AT, ROUND_STEPS, SPLIT_AT, STAGES, SUPPLY_AT, SUPPLY_STEPS, TEMPO_AT,
    TRIPLE_COUNTS, TableInputs,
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


cdef inline Tiles capped(Tiles tiles, uint32_t most) noexcept nogil:
    """Each count, which must be under 32, limited to `most`."""
    cdef Tiles over = 63 * (((tiles + (31 - most) * EACH_COLOR) >> 5) & EACH_COLOR)
    return (tiles & ~over) | (most * EACH_COLOR & over)


cdef inline Tiles piles_of_at_least(Tiles tiles, uint32_t size) noexcept nogil:
    return ((tiles + (32 - size) * EACH_COLOR) >> 5) & EACH_COLOR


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


cdef inline void describe_players(
    const State* state, const Standings* standings, int players, TableInputs* inputs
) noexcept nogil:
    cdef int seat, slots, score, headroom, lead
    for seat in range(players):
        slots = 0 if standings.between_rounds else projected_floor(
            &state.boards[player_at(state, standings.mover, seat)], standings.boards[seat].dropped
        )
        score = standings.scores[seat]  # near zero, the floor costs less than it says
        headroom = (score > 0) + (score > 2) + (score > 5) + (score > 9)
        inputs.context[2 + seat] = FLOOR_AT + (seat * 8 + slots) * HEADROOM_STEPS + headroom
    for seat in range(1, players):
        lead = max(-MAX_LEAD, min(standings.banked[0] - standings.banked[seat], <int>MAX_LEAD))
        inputs.context[1 + players + seat] = (
            LEAD_AT + (seat - 1) * (2 * MAX_LEAD + 1) + MAX_LEAD + lead
        )


cdef inline int marker_seat(const State* state, const Standings* standings) noexcept nogil:
    """Who starts the next round, or MAX_PLAYERS while that is open."""
    if standings.between_rounds:
        return 0
    if state.marker == NOBODY:
        return MAX_PLAYERS
    return player_at(state, state.marker, state.players - standings.mover)


cdef inline int describe_table(
    const State* state, const Standings* standings, int players, Supply* supply,
    TableInputs* inputs,
) noexcept nogil:
    """Fill in the inputs, and return the index of the output head."""
    cdef Tiles center = state.sources[CENTER], factory_piles = 0, pairs = 0, triples = 0
    cdef int open_factories = 0, center_piles = sum_fields(colors_in(center)), index
    for index in range(2 * players + 1):
        factory_piles += colors_in(state.sources[index])
        pairs += piles_of_at_least(state.sources[index], 2)
        triples += piles_of_at_least(state.sources[index], 3)
        open_factories += state.sources[index] != 0
    cdef int piles = center_piles + sum_fields(factory_piles)
    cdef Tiles on_factories = capped(state.offered - center, PILE_SIZES - 1)
    center = capped(center, PILE_SIZES - 1)
    factory_piles = capped(factory_piles, PILE_COUNTS - 1)
    pairs = capped(pairs, PAIR_COUNTS - 1)
    triples = capped(triples, TRIPLE_COUNTS - 1)
    for index in range(COLORS):
        inputs.colors[index][2] = (
            SPLIT_AT + count_of(factory_piles, index) * PAIR_COUNTS * TRIPLE_COUNTS
            + count_of(pairs * TRIPLE_COUNTS + triples, index)
        )
        inputs.colors[index][0] = (
            PILES_AT
            + (count_of(center, index) * PILE_SIZES + count_of(on_factories, index)) * PILE_COUNTS
            + count_of(factory_piles, index)
        )
    if (
        supply.players != players or supply.bag != state.bag
        or (supply.kept ^ standings.kept) & supply.kept_mask
    ):
        describe_supply(state, standings.kept, supply)
    for index in range(COLORS):
        inputs.colors[index][1] = supply.rows[index]
    inputs.context[0] = (
        TEMPO_AT
        + (open_factories * 6 + center_piles) * (MAX_PLAYERS + 1)
        + marker_seat(state, standings)
    )
    inputs.context[1] = (
        CLOCK_AT + (min(standings.round, <int>ROUND_STEPS) - 1) * 6 + standings.longest_row
    )
    describe_players(state, standings, players, inputs)
    cdef int stage = (
        (not standings.between_rounds) + (piles > 0) + (piles > 1) + (piles > 3) + (piles > 6)
        + (piles > 10)
    )
    return (standings.longest_row == 5) * STAGES + stage
