"""The training loop: self-play, fit, then a paired match for promotion; last, calibration."""

import math
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch

from azul_engine.arena.statistics import estimate
from azul_engine.arena.statistics.elo import elo_of
from azul_engine.evaluation.dimensions import PARTS
from azul_engine.evaluation.weights import decode_weights, encode_weights
from azul_engine.executors import Executor
from azul_engine.training.calibration import fit_factors
from azul_engine.training.checkpoint import Checkpoint
from azul_engine.training.folder import TrainingFolder
from azul_engine.training.opening import Order, open_run
from azul_engine.training.recipe import Method, Recipe
from azul_engine.training.samples import SHARD_SUFFIX, read_shards, split_by_part, unpack_shard
from azul_engine.training.settings import Generation
from azul_engine.training.tasks import Table, batches

GAMES_PER_TASK = 200
LONG_GAMES_PER_TASK = 50
DEALS_PER_TASK = 50
CHECKED_SHARDS = 2
# A short match cannot prove late gains, so it only stops a candidate that looks worse.
MIN_SUPERIORITY = 0.2


def train(
    path: Path, order: Order, executor: Executor, report: Callable[[Generation], None]
) -> dict[str, Any]:
    """Start or resume the run in `path`. Each generation is reported once it is safely stored."""
    torch.set_num_threads(1)  # the model is too small to gain from more
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("medium")
    folder = TrainingFolder(path)
    with folder.locked():
        checkpoint = open_run(folder, order)
        recipe = checkpoint.recipe
        while (number := len(checkpoint.history) + 1) <= checkpoint.settings.generations:
            if recipe:
                checkpoint.settings = recipe.settings(number)
            checkpoint.history.append(_run_generation(folder, checkpoint, executor))
            folder.save(checkpoint)
            folder.drop_samples(range(1, number + 1 - checkpoint.settings.window))
            report(checkpoint.history[-1])
        if recipe and checkpoint.calibration is None:
            checkpoint.calibration = _calibrate(checkpoint, recipe, executor)
            folder.save(checkpoint)
    return checkpoint.summary() | {"weights": str(folder.weights) if checkpoint.champion else None}


def _calibrate(checkpoint: Checkpoint, recipe: Recipe, executor: Executor) -> list[float] | None:
    """Nobody explores, and nothing decays, so a target is its game's result, less the luck."""
    settings, stage, champion = checkpoint.settings, recipe.calibration, checkpoint.champion
    if stage is None or champion is None:
        return None
    teacher = recipe.teacher.for_results()
    table = Table(settings.players, settings.variant, stage.nodes, champion, teacher=teacher)
    seed, _ = _draw_seeds(np.random.default_rng([settings.seed, 0]))
    played = sorted(executor.map(table.self_play, batches(seed, stage.games, LONG_GAMES_PER_TASK)))
    samples = np.concatenate([unpack_shard(batch.shard) for batch in played])
    return fit_factors(decode_weights(champion).parts, settings.players, samples, stage.games)


def _draw_seeds(random: np.random.Generator) -> list[int]:
    """Two, above 32 bits, so that no deal of training is ever a deal of a match."""
    return [int(seed) for seed in random.integers(2**40, 2**62, size=2)]


def _run_generation(
    folder: TrainingFolder, checkpoint: Checkpoint, executor: Executor
) -> Generation:
    settings = checkpoint.settings
    number, started = len(checkpoint.history) + 1, time.process_time()
    random = np.random.default_rng([settings.seed, number])
    play_seed, match_seed = _draw_seeds(random)
    game = settings.players, settings.variant
    method = checkpoint.recipe or Method()
    branches = settings.ends, settings.end_nodes
    table = Table(*game, settings.nodes, checkpoint.champion, *branches, method.teacher)
    earlier = folder.shards(range(max(number + 1 - settings.window, 1), number))

    counts, worker_seconds = np.zeros(PARTS, int), 0.0
    with folder.new_samples(number) as archive:
        tasks = batches(play_seed, settings.games, GAMES_PER_TASK)
        for played in executor.map(table.self_play, tasks):
            archive.writestr(f"{played.first_seed}{SHARD_SUFFIX}", played.shard)
            counts += [len(own) for own in split_by_part(unpack_shard(played.shard))]
            worker_seconds += played.cpu_seconds

    learners, new = checkpoint.learners, folder.shards(range(number, number + 1))
    error, cross_entropy, round_end_error = learners.errors(read_shards(new[:CHECKED_SHARDS]))
    learners.fit([*earlier, *new], counts.tolist(), method.paces, settings.learning_rate, random)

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
