# The transposition table, shared without locks by the threads of a search.
from libc.stdint cimport int64_t, uint32_t, uint64_t

from azul_engine.system.pages cimport Pages
from azul_engine.rules.bits cimport lowest_bit
from azul_engine.rules.random cimport scramble
from azul_engine.rules.state cimport CENTER, Board, Move, State
from azul_engine.search.expectimax.value cimport VALUE_BITS, Value
from azul_engine.system.atomics cimport atomic_add, atomic_load, atomic_store

cdef enum:
    BUCKET_ENTRIES = 4  # one cache line
    EPOCH_MASK = 0xFFFF
    DEEPEST = 125
    # Depths that no horizon cut short. A proven value rests on finished games alone.
    ROUND_SOLVED = 126
    PROVEN = 127

cdef enum Bound:
    UPPER = 1
    LOWER = 2
    EXACT = 3

# `check` is the key and the epoch, xor the data, so that a torn entry matches no key.
cdef struct Entry:
    int64_t check
    int64_t data

cdef struct Record:
    Value value
    Move move
    int depth
    int effort  # the depth that was asked for: what keeps an entry in a full bucket
    int bound
    bint sampled  # its leaves were corrected by sampling, so it holds for its own epoch only

# Epochs spare clearing the table: each search, and each change of the leaves, starts a new one.
cdef struct TableView:
    Entry* entries
    uint64_t bucket_mask
    uint64_t salt
    uint32_t oldest_epoch  # older entries count as empty
    uint32_t search_epoch
    uint32_t epoch
    int64_t* latest_epoch  # of all threads


cdef class TranspositionTable:
    cdef Pages pages
    cdef TableView view
    cdef int64_t latest_epoch
    cdef uint64_t buckets_used

    cdef void open(self, int64_t expected_nodes, bint repeatable) noexcept nogil


cdef inline bint start_epoch(TableView* table) noexcept nogil:
    """Take an epoch that no other thread has, if any is left."""
    cdef int64_t epoch = atomic_add(table.latest_epoch, 1)
    if epoch <= EPOCH_MASK:
        table.epoch = epoch
    return epoch <= EPOCH_MASK


cdef inline uint64_t state_key(const State* state) noexcept nogil:
    """The order of factories is left out, and so is the lid, which the rest determines."""
    cdef uint64_t key = 0
    cdef uint32_t factories = state.stocked & ~(1U << CENTER)
    cdef const Board* board
    cdef int player, row
    while factories:
        key += scramble(state.sources[lowest_bit(factories)])
        factories &= factories - 1
    key = scramble(key ^ (state.sources[CENTER] | <uint64_t>state.bag << 32))
    key += (
        state.to_move | state.marker << 2 | state.first_player << 10 | state.round << 12
        | state.phase << 20 | state.gray << 22
    )
    for player in range(state.players):
        board = &state.boards[player]
        key = scramble(key ^ (board.wall | <uint64_t>board.lines << 32))
        key += board.score | board.floor_slots << 16
        if state.gray:
            for row in range(5):
                key = (key + state.cells[player][row]) * 0x9E3779B97F4A7C15ULL
    return scramble(key)


cdef inline Entry* bucket_of(const TableView* table, uint64_t key) noexcept nogil:
    return table.entries + BUCKET_ENTRIES * (key & table.bucket_mask)


cdef inline bint probe(const TableView* table, uint64_t key, Record* record) noexcept nogil:
    """Find a state's record. One whose value is out of date comes back with depth 0."""
    cdef Entry* bucket = bucket_of(table, key)
    cdef int64_t data
    cdef uint64_t difference
    cdef int index
    for index in range(BUCKET_ENTRIES):
        data = atomic_load(&bucket[index].data)
        difference = (
            <uint64_t>(atomic_load(&bucket[index].check) ^ data)
            ^ ((key ^ table.salt) & ~<uint64_t>EPOCH_MASK)
        )
        if table.oldest_epoch <= difference <= EPOCH_MASK:
            record.value = data >> (64 - VALUE_BITS)
            record.move = data & 511
            record.depth = (data >> 9) & 127
            record.bound = (data >> 16) & 3
            record.sampled = (data >> 18) & 1
            if difference != table.epoch and (record.sampled or table.epoch != table.search_epoch):
                record.depth = 0
            return True
    return False


cdef inline void store(const TableView* table, uint64_t key, const Record* record) noexcept nogil:
    """Replace the state's own entry, or else the oldest or shallowest in its bucket."""
    cdef Entry* bucket = bucket_of(table, key)
    cdef uint64_t signature = (key ^ table.salt) & ~<uint64_t>EPOCH_MASK, check
    cdef int64_t data
    cdef int index, victim = 0, worth, least_worth = 1 << 30
    for index in range(BUCKET_ENTRIES):
        data = atomic_load(&bucket[index].data)
        check = atomic_load(&bucket[index].check) ^ data
        if table.oldest_epoch <= check ^ signature <= EPOCH_MASK:
            victim = index
            break
        worth = (data >> 19) & 127 if check & EPOCH_MASK >= table.search_epoch else -1
        if worth < least_worth:
            least_worth = worth
            victim = index
    data = <int64_t>(
        <uint64_t>record.value << (64 - VALUE_BITS) | record.move | record.depth << 9
        | record.bound << 16 | record.sampled << 18 | record.effort << 19
    )
    atomic_store(&bucket[victim].data, data)
    atomic_store(&bucket[victim].check, <int64_t>(signature | table.epoch) ^ data)
