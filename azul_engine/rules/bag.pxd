# Dealing from the bag and the lid.
from libc.stdint cimport uint32_t, uint64_t

from azul_engine.rules.random cimport Random, random_below, random_stream
from azul_engine.rules.state cimport (
    COLORS, FACTORY_SIZE, OFFER, State, Tiles, copy_state, count_of, count_tiles, factory_count,
    tiles_of,
)
from azul_engine.rules.tiling cimport end_game


cdef inline uint64_t running_counts(Tiles tiles) noexcept nogil:
    """A byte for each colour, counting the tiles of that colour and all earlier ones."""
    cdef uint64_t spread = 0
    cdef int color
    for color in range(COLORS):
        spread |= <uint64_t>count_of(tiles, color) << (8 * color)
    return spread * 0x0101010101ULL


cdef inline void open_round(State* state) noexcept nogil:
    """Begin the offer once the factories are filled; with no tile to offer, end the game."""
    cdef int factory
    for factory in range(factory_count(state)):
        state.offered += state.sources[factory]
        state.stocked |= (state.sources[factory] != 0) << factory
    if state.offered:
        state.phase = OFFER
    else:
        end_game(state, NULL)


cdef inline void deal(State* state, Random* random) noexcept nogil:
    """Fill the factories. Seeded deals depend on this order of draws in every release."""
    cdef Tiles bag = state.bag
    cdef uint64_t running = running_counts(bag), reached
    cdef uint32_t left = count_tiles(bag)
    cdef int color, slot
    for slot in range(FACTORY_SIZE * factory_count(state)):
        if not left:
            if not state.lid:
                break
            bag = state.lid
            state.lid = 0
            running = running_counts(bag)
            left = count_tiles(bag)
        # A 1 in the byte of each colour whose running count exceeds the draw: the first is drawn.
        reached = running + (127 - random_below(random, left)) * 0x0101010101ULL
        reached = (reached >> 7) & 0x0101010101ULL
        color = COLORS - <int>((reached * 0x0101010101ULL >> 32) & 7)
        running -= reached
        left -= 1
        bag -= tiles_of(color, 1)
        state.sources[slot // FACTORY_SIZE] += tiles_of(color, 1)
    state.bag = bag
    open_round(state)


cdef inline void deal_seeded(State* state, uint64_t seed) noexcept nogil:
    cdef Random random = random_stream(seed, state.round)
    deal(state, &random)


cdef inline void deal_sample(State* state, uint64_t seed, uint32_t sample) noexcept nogil:
    """A search's imagined deal, the same after every move. No real deal uses these streams.

    Samples are stratified by colour: a bag that holds several deals is shuffled once for them all,
    and each takes its own part. Alone, each is a fair deal.
    """
    cdef Tiles bag = state.bag
    cdef uint32_t parts = max(count_tiles(bag) // (FACTORY_SIZE * factory_count(state)), 1)
    cdef Random random = random_stream(seed, (<uint64_t>(sample // parts) + 1) << 8 | state.round)
    cdef State skipped
    for _ in range(sample % parts):
        copy_state(&skipped, state)
        deal(&skipped, &random)
        state.bag = skipped.bag
    cdef Tiles set_aside = bag - state.bag
    deal(state, &random)
    state.bag += set_aside
