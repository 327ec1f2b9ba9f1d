"""The training loop: self-play, fit, then a paired match for promotion."""

import math
import sys
import time
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from azul_engine.arena.statistics import estimate
from azul_engine.arena.statistics.elo import elo_of
from azul_engine.evaluation.dimensions import PARTS
from azul_engine.evaluation.weights import encode_weights, game_name, read_weights
from azul_engine.executors import Executor
from azul_engine.training.checkpoint import Checkpoint, read_checkpoint
from azul_engine.training.fitting import new_learners
from azul_engine.training.folder import TrainingFolder
from azul_engine.training.samples import RunError, read_shards, split_by_part, unpack_shard
from azul_engine.training.settings import Generation, Settings
from azul_engine.training.tasks import Table, batches
from azul_engine.training.weight_arrays import with_more_seats

GAMES_PER_TASK = 200
DEALS_PER_TASK = 50
CHECKED_SHARDS = 2
# A short match cannot prove late gains, so it only stops a candidate that looks worse.
MIN_SUPERIORITY = 0.2
_FIXED_SETTINGS = ("players", "variant", "seed")


def train(
    path: Path,
    given: Mapping[str, Any],
    executor: Executor,
    start_from: Path | None,
    report: Callable[[Generation], None],
) -> dict[str, Any]:
    """Start or resume the run in `path`. Each generation is reported once it is safely stored.

    `given` has fields of Settings; the rest are the run's, or the defaults.
    """
    torch.set_num_threads(1)  # the model is too small to gain from more
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("medium")
    folder = TrainingFolder(path)
    with folder.locked():
        checkpoint = _open_run(folder, given, start_from)
        settings = checkpoint.settings
        while len(checkpoint.history) < settings.generations:
            generation = _run_generation(folder, checkpoint, executor)
            checkpoint.history.append(generation)
            folder.save(checkpoint)
            folder.drop_samples(range(1, generation.number + 1 - settings.window))
            report(generation)
    return checkpoint.summary() | {"weights": str(folder.weights) if checkpoint.champion else None}


def _open_run(
    folder: TrainingFolder, given: Mapping[str, Any], start_from: Path | None
) -> Checkpoint:
    parent = None
    if start_from is not None:
        parent = read_weights(
            TrainingFolder(start_from).weights if start_from.is_dir() else start_from
        )
    if not folder.is_new():
        checkpoint = read_checkpoint(folder.path)
        kept, settings = checkpoint.settings, replace(checkpoint.settings, **given)
        if any(getattr(kept, name) != getattr(settings, name) for name in _FIXED_SETTINGS):
            raise RunError(
                f"{folder.path} holds a different run: "
                f"{game_name(kept.players, kept.variant)}, seed {kept.seed}"
            )
        if parent is not None:  # no error, since the command that began a run must resume it
            warning = f"warning: resuming {folder.path}; --start-from counts only for a new run"
            print(warning, file=sys.stderr)
        folder.shards(range(1, len(checkpoint.history) + 1))  # refuses damage before any change
        folder.drop_drafts()
        checkpoint.settings = settings
        folder.save(checkpoint)  # now, so that new settings outlast a kill
        return checkpoint
    settings = Settings(**given)
    torch.manual_seed(settings.seed)
    parts = []
    if parent is not None:
        parts = [with_more_seats(part, parent.players, settings.players) for part in parent.parts]
    checkpoint = Checkpoint(settings, new_learners(settings.players, settings.variant, parts))
    if parts:
        checkpoint.champion = encode_weights(settings.players, settings.variant, parts)
    folder.save(checkpoint)
    return checkpoint


def _run_generation(
    folder: TrainingFolder, checkpoint: Checkpoint, executor: Executor
) -> Generation:
    settings = checkpoint.settings
    number, started = len(checkpoint.history) + 1, time.process_time()
    random = np.random.default_rng([settings.seed, number])
    # Above 32 bits, so that no deal of training is ever a deal of a match.
    play_seed, match_seed = (int(seed) for seed in random.integers(2**40, 2**62, size=2))
    game = settings.players, settings.variant
    table = Table(*game, settings.nodes, checkpoint.champion, settings.ends, settings.end_nodes)
    earlier = folder.shards(range(max(number + 1 - settings.window, 1), number))

    counts, worker_seconds = np.zeros(PARTS, int), 0.0
    with folder.new_samples(number) as archive:
        tasks = batches(play_seed, settings.games, GAMES_PER_TASK)
        for played in executor.map(table.self_play, tasks):
            archive.writestr(str(played.first_seed), played.shard)
            counts += [len(own) for own in split_by_part(unpack_shard(played.shard))]
            worker_seconds += played.cpu_seconds

    learners, new = checkpoint.learners, folder.shards(range(number, number + 1))
    error, cross_entropy, round_end_error = learners.errors(read_shards(new[:CHECKED_SHARDS]))
    learners.fit([*earlier, *new], counts.tolist(), settings.learning_rate, random)

    candidate = encode_weights(*game, learners.parts())
    deals = math.ceil(settings.promotion_games / settings.players)
    tasks = batches(match_seed, deals, DEALS_PER_TASK)
    duels = list(executor.map(partial(table.challenge, candidate), tasks)) if deals else []
    scores = sorted(score for batch in duels for score in batch.scores)
    promoted = estimate(Counter(scores), settings.players).superiority >= MIN_SUPERIORITY
    elo = checkpoint.history[-1].elo if checkpoint.history else 0.0
    if promoted:
        checkpoint.champion = candidate
        # One even deal is counted in, so that a sweep has a finite rating.
        elo += elo_of((sum(scores) + 1 / settings.players) / (deals + 1), settings.players) or 0
    worker_seconds += sum(batch.cpu_seconds for batch in duels)
    return Generation(
        number=number,
        games=settings.games,
        nodes=settings.nodes,
        learning_rate=settings.learning_rate,
        samples=int(counts.sum()),
        error=error,
        cross_entropy=cross_entropy,
        round_end_error=round_end_error,
        promotion_games=deals * settings.players,
        score=sum(scores) / deals if deals else None,
        promoted=promoted,
        elo=elo,
        cpu_seconds=worker_seconds + time.process_time() - started,
    )
