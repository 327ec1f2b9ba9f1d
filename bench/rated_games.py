"""Games whose players' ratings are known, with each move's loss, for `bench.rating`."""

import json
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from azul_engine import Engine, GameRecord, GameRecorder, Position
from azul_engine.arena import run_match
from azul_engine.review.rated_moves import RatedMove, rated_move
from azul_engine.rules.fields import Variant
from azul_engine.search.levels import MAX_ELO, MIN_ELO

SETTINGS = range(MIN_ELO, MAX_ELO + 1, 100)
ROUGH_GAMES = 20


class Seat(NamedTuple):
    """One player's game."""

    elo: float
    opponent: int
    moves: list[RatedMove]


def cached(folder: Path | None, play: Callable[..., list[Seat]], *arguments: object) -> list[Seat]:
    if folder is None:
        return play(*arguments)
    path = folder / f"{play.__name__}-{sha256(repr(arguments).encode()).hexdigest()[:12]}.json"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(play(*arguments)))
    return [
        Seat(elo, opponent, [RatedMove(*move) for move in moves])
        for elo, opponent, moves in json.loads(path.read_text())
    ]


def between_bots(variant: Variant, games: int, first_seed: int) -> list[Seat]:
    """Every setting plays alike often, against opponents from the whole scale."""
    engine, seats = Engine(), []
    settings = [SETTINGS[index % len(SETTINGS)] for index in range(2 * games)]
    Random(first_seed).shuffle(settings)
    for game in range(games):
        elos, seed = settings[2 * game : 2 * game + 2], first_seed + game
        recorder = GameRecorder(Position.new(2, variant))
        while (position := recorder.position).phase != "over":
            if position.phase == "deal":
                recorder.deal(seed)
            else:
                recorder.play(engine.analyse(position, elo=elos[position.to_move], seed=seed).move)
        record = recorder.record()
        seats += [Seat(elos[n], elos[1 - n], _rated(engine, record, n)) for n in range(2)]
    return seats


def of_outsider(variant: Variant, spec: str, games: int, rated: int, seed: int) -> list[Seat]:
    """Its rating comes from `games` against the setting that short matches find nearest."""

    def performance(setting: int, games: int, seed: int, out: str | None = None) -> float:
        engines = [spec, f"auto,elo={setting},name=bot"]
        match = run_match(engines, games=games, variant=variant, seed=seed, out=out)
        return setting + (match.elo if match.elo is not None else 600 if match.wins else -600)

    setting = (MIN_ELO + MAX_ELO) // 2
    for rough_seed in (seed + 1, seed + 2):
        setting = min(max(round(performance(setting, ROUGH_GAMES, rough_seed)), MIN_ELO), MAX_ELO)
    with TemporaryDirectory() as folder:
        elo = performance(setting, games, seed, folder)
        lines = (Path(folder) / "games.jsonl").read_text().splitlines()
    engine = Engine()
    # Both games of a pair have the same deals, so take one, from each seat in turn.
    records = [GameRecord.from_json(lines[2 * pair + pair % 2]) for pair in range(rated)]
    return [
        Seat(elo, setting, _rated(engine, record, 1 - (record.names or ()).index("bot")))
        for record in records
    ]


def _rated(engine: Engine, record: GameRecord, seat: int) -> list[RatedMove]:
    return [
        rated_move(engine, step.before, step.move)
        for step in record.replay()
        if step.move and step.before.to_move == seat and len(step.before.legal_moves()) > 1
    ]
