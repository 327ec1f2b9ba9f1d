"""Sizing the transposition table for a search, and ageing what earlier ones left in it."""

from libc.string cimport memset

cdef enum:
    BUCKET_BYTES = 64
    FEWEST_BUCKETS = 64
    NODES_PER_BUCKET = 12  # leaves are not stored, so this leaves the table about half full


cdef class TranspositionTable:
    def __init__(self, Pages pages not None):
        """The pages must be unused, and this table's alone."""
        self.pages = pages
        self.view.entries = <Entry*>pages.start
        self.view.latest_epoch = &self.latest_epoch

    cdef void open(self, int64_t expected_nodes, bint repeatable) noexcept nogil:
        # A short search uses only the front of the table, which stays in the processor's cache.
        cdef uint64_t buckets = FEWEST_BUCKETS
        while (
            <int64_t>buckets < expected_nodes // NODES_PER_BUCKET
            and 2 * buckets * BUCKET_BYTES <= self.pages.size
        ):
            buckets *= 2
        if self.latest_epoch > EPOCH_MASK // 2:
            memset(self.view.entries, 0, self.buckets_used * BUCKET_BYTES)
            self.buckets_used = 0
            self.latest_epoch = 0
        self.buckets_used = max(self.buckets_used, buckets)
        self.view.bucket_mask = buckets - 1
        start_epoch(&self.view)
        self.view.search_epoch = self.view.epoch
        self.view.oldest_epoch = self.view.epoch if repeatable else 1
