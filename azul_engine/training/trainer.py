"""The training loop: self-play, fit, then a paired match for promotion."""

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
from azul_engine.evaluation.weights import encode_weights, game_name, read_weights
from azul_engine.executors import Executor
from azul_engine.training.checkpoint import Checkpoint, RunError, read_checkpoint
from azul_engine.training.fitting import BATCH, Learner, Samples
from azul_engine.training.folder import RunFolder
from azul_engine.training.self_play import SAMPLE_BYTES
from azul_engine.training.settings import Generation, Settings
from azul_engine.training.tasks import Table, batches

GAMES_PER_TASK = 200
DEALS_PER_TASK = 50
REUSE = 3  # how often a sample is fitted, on average; more invites memorising
FEWEST_STEPS = 100
CHECKED_SAMPLES = 20_000
# A short match cannot prove late gains, so it only stops a candidate that looks worse.
LEAST_SUPERIORITY = 0.2


def train(
    path: Path,
    settings: Settings,
    executor: Executor,
    start_from: Path | None,
    report: Callable[[Generation], None],
) -> dict[str, Any]:
    """Start or resume the run in `path`. Each generation is reported once it is safely stored."""
    torch.set_num_threads(1)  # the model is too small to gain from more
    torch.set_flush_denormal(True)
    torch.set_float32_matmul_precision("medium")
    folder = RunFolder(path)
    with folder.locked():
        checkpoint = _open_run(folder, settings, start_from)
        while len(checkpoint.history) < settings.generations:
            generation = _run_generation(folder, checkpoint, settings, executor)
            checkpoint.history.append(generation)
            folder.save(checkpoint)
            folder.drop_samples(range(1, generation.number + 1 - settings.window))
            report(generation)
    return checkpoint.summary() | {"weights": str(folder.weights) if checkpoint.champion else None}


def _open_run(folder: RunFolder, settings: Settings, start_from: Path | None) -> Checkpoint:
    identity = settings.players, settings.variant, settings.seed
    if not folder.is_new():
        checkpoint = read_checkpoint(folder.path)
        if (checkpoint.players, checkpoint.variant, checkpoint.seed) != identity:
            raise RunError(
                f"{folder.path} holds a different run: "
                f"{game_name(checkpoint.players, checkpoint.variant)}, seed {checkpoint.seed}"
            )
        folder.publish(checkpoint)
        return checkpoint
    torch.manual_seed(settings.seed)
    checkpoint = Checkpoint(*identity, Learner(settings.players))
    if start_from is not None:
        parent = RunFolder(start_from).weights if start_from.is_dir() else start_from
        checkpoint.learner.start_from(read_weights(parent))
        checkpoint.champion = _weights_file(checkpoint)
    folder.save(checkpoint)
    return checkpoint


def _run_generation(
    folder: RunFolder, checkpoint: Checkpoint, settings: Settings, executor: Executor
) -> Generation:
    number, started = len(checkpoint.history) + 1, time.process_time()
    random = np.random.default_rng([settings.seed, number])
    # Above 32 bits, so that no deal of training is ever a deal of a match.
    play_seed, match_seed = (int(seed) for seed in random.integers(2**40, 2**62, size=2))
    table = Table(settings.players, settings.variant, settings.nodes, checkpoint.champion)

    played = sorted(
        executor.map(table.self_play, batches(play_seed, settings.games, GAMES_PER_TASK))
    )
    packed = b"".join(batch.samples for batch in played)
    samples: Samples = np.frombuffer(packed, np.uint8).reshape(-1, SAMPLE_BYTES)
    folder.save_samples(number, samples)

    error, cross_entropy = checkpoint.learner.error(samples[:CHECKED_SAMPLES])
    earlier = folder.load_samples(range(max(number + 1 - settings.window, 1), number))
    steps = max(REUSE * len(samples) // BATCH, FEWEST_STEPS)
    checkpoint.learner.fit(
        np.concatenate([*earlier, samples]), steps, settings.learning_rate, random
    )

    candidate = _weights_file(checkpoint)
    deals = math.ceil(settings.promotion_games / settings.players)
    duels = list(
        executor.map(
            partial(table.challenge, candidate), batches(match_seed, deals, DEALS_PER_TASK)
        )
    )
    scores = sorted(score for batch in duels for score in batch.scores)
    promoted = estimate(Counter(scores), settings.players).superiority >= LEAST_SUPERIORITY
    elo = checkpoint.history[-1].elo if checkpoint.history else 0.0
    if promoted:
        checkpoint.champion = candidate
        # One even deal is counted in, so that a sweep has a finite rating.
        elo += elo_of((sum(scores) + 1 / settings.players) / (deals + 1), settings.players) or 0
    worker_seconds = sum(b.cpu_seconds for b in played) + sum(b.cpu_seconds for b in duels)
    return Generation(
        number=number,
        games=settings.games,
        nodes=settings.nodes,
        learning_rate=settings.learning_rate,
        samples=len(samples),
        error=error,
        cross_entropy=cross_entropy,
        promotion_games=deals * settings.players,
        score=sum(scores) / deals,
        promoted=promoted,
        elo=elo,
        cpu_seconds=worker_seconds + time.process_time() - started,
    )


def _weights_file(checkpoint: Checkpoint) -> bytes:
    weights = checkpoint.learner.average.export()
    return encode_weights(checkpoint.players, checkpoint.variant, weights)
