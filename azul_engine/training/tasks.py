"""The games of a generation, as tasks for an executor. Workers need no PyTorch."""

import functools
import time
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

from azul_engine.evaluation.weights import decode_weights
from azul_engine.rules.fields import Variant
from azul_engine.rules.game_state import GameState
from azul_engine.search.core.parameters import search_params
from azul_engine.search.core.searcher import Searcher
from azul_engine.search.parallel.pool import SearchPool
from azul_engine.training.self_play import SAMPLE_BYTES, duel, self_play
from azul_engine.training.settings import Teacher

TABLE_MB = 16
# A target leans on the champion's own chances, so tempering them would compound.
UNTEMPERED = {"tempering": 1, "late_tempering": 1}


class Batch(NamedTuple):
    first_seed: int
    size: int


class Played(NamedTuple):
    first_seed: int
    shard: bytes
    cpu_seconds: float


class Duels(NamedTuple):
    scores: list[float]  # one for each deal, over all its seats
    cpu_seconds: float


@dataclass(frozen=True)
class Table:
    """Plays one game type with one weights file, or with None the hand-written evaluation."""

    players: int
    variant: Variant
    nodes: int
    champion: bytes | None
    ends: int = 0
    end_nodes: int = 1
    teacher: Teacher = field(default_factory=Teacher)

    def self_play(self, batch: Batch) -> Played:
        started = time.thread_time()
        searcher = self._searcher(self.champion)
        samples = self_play(
            searcher,
            self._start(),
            self.teacher,
            batch.size,
            self.nodes,
            self.ends,
            self.end_nodes,
            batch.first_seed,
        )
        return Played(batch.first_seed, pack_shard(samples), time.thread_time() - started)

    def challenge(self, candidate: bytes, batch: Batch) -> Duels:
        """The candidate takes each seat of each deal in turn, against the champion."""
        started = time.thread_time()
        play = functools.partial(
            duel, self._searcher(candidate), self._searcher(self.champion), self._start()
        )
        scores = [
            sum(play(seat, self.nodes, seed)[0] for seat in range(self.players)) / self.players
            for seed in range(batch.first_seed, batch.first_seed + batch.size)
        ]
        return Duels(scores, time.thread_time() - started)

    def _start(self) -> GameState:
        return GameState.new(self.players, self.variant, 0)

    def _searcher(self, weights: bytes | None) -> Searcher:
        network = None if weights is None else decode_weights(weights)
        pool = SearchPool(TABLE_MB, search_params({**UNTEMPERED, **self.teacher.parameters}))
        return pool.searcher_for_all(self.players, network)


def pack_shard(samples: bytes) -> bytes:
    """Each byte of a sample is much like the same byte of the next, so those go side by side."""
    return zlib.compress(b"".join(samples[byte::SAMPLE_BYTES] for byte in range(SAMPLE_BYTES)), 1)


def batches(first_seed: int, count: int, size: int) -> list[Batch]:
    return [Batch(first_seed + done, min(size, count - done)) for done in range(0, count, size)]
