# The transposition table, shared without locks by the threads of a search.
from libc.stdint cimport int64_t, uint32_t, uint64_t

from azul_engine.system.pages cimport Pages
from azul_engine.rules.state cimport Move
from azul_engine.search.expectimax.value cimport VALUE_BITS, Value
from azul_engine.system.atomics cimport atomic_load, atomic_store

cdef enum:
    BUCKET_ENTRIES = 4  # one cache line
    EPOCH_MASK = 0xFFFF
    MAX_DEPTH = 125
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

ctypedef Entry[BUCKET_ENTRIES] Bucket

cdef struct Record:
    Value value
    Move move
    int depth
    int effort  # the depth that was asked for: what keeps an entry in a full bucket
    int bound

# Epochs spare clearing the table: each search, and each change of the leaves, starts a new one.
cdef struct TableView:
    Bucket* buckets
    uint64_t bucket_mask
    uint64_t salt
    uint32_t oldest_epoch  # older entries count as empty
    uint32_t search_epoch
    uint32_t epoch
    int64_t* evaluations  # the cache of leaves.pxd
    uint64_t evaluation_mask


cdef class TranspositionTable:
    cdef Pages pages
    cdef Pages cache
    cdef TableView view
    cdef uint64_t buckets_used

    cdef void open(self, int64_t expected_nodes, bint repeatable) noexcept nogil


cdef inline bint start_epoch(TableView* table) noexcept nogil:
    """Make stale every value that rests on the evaluation. False if no epoch is left."""
    if table.epoch == EPOCH_MASK:
        return False
    table.epoch += 1
    return True


cdef inline bint is_current(const TableView* table, uint64_t epoch, int64_t data) noexcept nogil:
    cdef bint sampled = (data >> 18) & 1
    return epoch == table.epoch or (data >> 9) & 127 == PROVEN or (
        not sampled and table.epoch == table.search_epoch
    )


cdef inline Entry* bucket_of(const TableView* table, uint64_t key) noexcept nogil:
    return table.buckets[key & table.bucket_mask]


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
            record.depth = (data >> 9) & 127 if is_current(table, difference, data) else 0
            record.bound = (data >> 16) & 3
            return True
    return False


cdef inline void store(const TableView* table, uint64_t key, const Record* record) noexcept nogil:
    """Replace the state's own entry unless that is deeper, or else the bucket's least useful."""
    cdef Entry* bucket = bucket_of(table, key)
    cdef uint64_t signature = (key ^ table.salt) & ~<uint64_t>EPOCH_MASK, check
    cdef int64_t data
    cdef bint sampled = table.epoch != table.search_epoch  # so it holds for this epoch only
    cdef int index, victim = 0, worth, least_worth = 1 << 30
    for index in range(BUCKET_ENTRIES):
        data = atomic_load(&bucket[index].data)
        check = atomic_load(&bucket[index].check) ^ data
        if table.oldest_epoch <= check ^ signature <= EPOCH_MASK:
            if (
                is_current(table, check ^ signature, data) and (data >> 9) & 127 > record.depth
                and (data >> 19) & 127 > record.effort
            ):
                return
            victim = index
            break
        worth = (data >> 19) & 127 if check & EPOCH_MASK >= table.search_epoch else -1
        if worth < least_worth:
            least_worth = worth
            victim = index
    data = <int64_t>(
        <uint64_t>record.value << (64 - VALUE_BITS) | record.move | record.depth << 9
        | record.bound << 16 | sampled << 18 | record.effort << 19
    )
    atomic_store(&bucket[victim].data, data)
    atomic_store(&bucket[victim].check, <int64_t>(signature | table.epoch) ^ data)
