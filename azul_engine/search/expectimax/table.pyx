"""Sizing the transposition table for a search, and ageing what earlier ones left in it."""

from libc.string cimport memset

cdef enum:
    MIN_SIZE = 64
    NODES_PER_BUCKET = 24  # the last two plies are not stored, so the table stays roomy
    CACHE_SHARE = 4  # the cache of evaluations adds at most one part in this many
    NODES_PER_EVALUATION = 3
    MAX_EVALUATIONS = 1 << 19  # a larger cache is slower to read than the network is to run


cdef uint64_t power_of_two(int64_t wanted, uint64_t limit) noexcept nogil:
    cdef uint64_t size = MIN_SIZE
    while <int64_t>size < wanted and 2 * size <= limit:
        size *= 2
    return size


cdef class TranspositionTable:
    def __init__(self, size_t size):
        self.pages = Pages(size)
        self.cache = Pages(
            min(size // CACHE_SHARE, <size_t>(MAX_EVALUATIONS * sizeof(int64_t))),
            touched_all_over=True,
        )
        self.view.buckets = <Bucket*>self.pages.start
        self.view.evaluations = <int64_t*>self.cache.start

    cdef void open(self, int64_t expected_nodes, bint repeatable) noexcept nogil:
        # A short search uses only the front of the table, which stays in the processor's cache.
        cdef uint64_t buckets = power_of_two(
            expected_nodes // NODES_PER_BUCKET, self.pages.size // sizeof(Bucket)
        )
        if self.view.epoch > EPOCH_MASK // 2:
            memset(self.view.buckets, 0, self.buckets_used * sizeof(Bucket))
            self.buckets_used = 0
            self.view.epoch = 0
        self.buckets_used = max(self.buckets_used, buckets)
        self.view.bucket_mask = buckets - 1
        self.view.evaluation_mask = power_of_two(
            expected_nodes // NODES_PER_EVALUATION, self.cache.size // sizeof(int64_t)
        ) - 1
        start_epoch(&self.view)
        self.view.search_epoch = self.view.epoch
        self.view.oldest_epoch = self.view.epoch if repeatable else 1
