"""What a search's choices lose against a far longer search: a quick stand-in for a match.

    python -m bench.regret FOLDER deal --positions 6000
    python -m bench.regret FOLDER choose base --nodes 30000
    python -m bench.regret FOLDER choose trial --nodes 30000 --option late_moves=6
    python -m bench.regret FOLDER judge base trial

`judge` values only the moves on which runs differ, and keeps the values, so always run it with one
build. It shares the search's blind spots: confirm what it favours with a match.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from itertools import count, islice
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from azul_engine import Engine, Position
from azul_engine.formats.confidence import Z_95
from azul_engine.game.position import state_of

ELO_PER_WIN = 695  # the slope of the Elo curve in an even game
KEPT_SHARE = 0.25


class Choice(NamedTuple):
    position: Position
    game: int
    weight: float  # how many of one player's choices it stands for


def choices(players: int, variant: str, first_seed: int) -> Iterator[Choice]:
    """From self-play; more often from close games and full tables, where most is lost."""
    engine, chance = Engine(), random.Random(first_seed)
    for game in count():
        position = Position.new(players=players, variant=variant)
        while position.phase != "over":
            if position.phase == "deal":
                position = position.deal(first_seed + game)
                continue
            analysis = engine.analyse(position, nodes=3000, top=1, seed=game)
            win = analysis.candidates[0].win_probability
            fullness = min(state_of(position).piles() / (6 * players), 1)
            kept = KEPT_SHARE * max(4 * win * (1 - win), 0.1) * max(fullness, 0.2)
            if len(position.legal_moves()) > 1 and chance.random() < kept:
                yield Choice(position, game, 1 / (kept * players))
            position = position.play(analysis.move)


def read_lines(path: Path) -> list[list]:
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def read_panel(folder: Path) -> list[Choice]:
    rows = read_lines(folder / "positions.jsonl")
    return [Choice(Position.from_dict(position), game, weight) for position, game, weight in rows]


def deal(arguments: argparse.Namespace) -> None:
    found = choices(arguments.players, arguments.variant, arguments.seed)
    (arguments.folder / "runs").mkdir(parents=True)
    with (arguments.folder / "positions.jsonl").open("w") as file:
        for position, game, weight in islice(found, arguments.positions):
            print(json.dumps([position.to_dict(), game, weight]), file=file)


def choose(arguments: argparse.Namespace) -> None:
    parameters = dict(option.split("=") for option in arguments.option)
    engine = Engine(parameters=parameters, threads=arguments.threads, weights=arguments.weights)
    options = {"nodes": arguments.nodes, "searcher": arguments.searcher, "top": arguments.top}
    panel = read_panel(arguments.folder)[: arguments.positions]
    started = time.process_time()
    moves = [
        engine.analyse(choice.position, seed=1 + index, **options).move.text
        for index, choice in enumerate(panel)
    ]
    run = {"moves": moves, "ms": 1000 * (time.process_time() - started) / len(panel)}
    (arguments.folder / "runs" / f"{arguments.name}.json").write_text(json.dumps(run))


def values_of(
    folder: Path, panel: list[Choice], wanted: list[set[str]], nodes: int
) -> list[dict[str, float]]:
    """For each position, the moves' chances up to a common term."""
    engine, path = Engine(), folder / "values.jsonl"
    values: list[dict[str, float]] = [{} for _ in panel]
    for index, found in read_lines(path):
        values[index] = found | values[index]
    for index, moves in enumerate(wanted):
        known = values[index]
        if len(moves) == 1 or moves <= set(known):
            continue
        # Values agree only within a search, so new moves are searched beside the best known one.
        anchor = sorted(known, key=known.__getitem__)[-1:]
        searched = [*anchor, *sorted(moves - set(known))]
        analysis = engine.analyse(
            panel[index].position,
            nodes=nodes * len(searched),
            seed=0,
            moves=searched,
            compare=searched,
        )
        found = {each.move.text: each.win_probability for each in analysis.compared}
        shift = sum(known[move] - found[move] for move in anchor)
        values[index] = {move: value + shift for move, value in found.items()} | known
        with path.open("a") as file:
            print(json.dumps([index, values[index]]), file=file)
    return values


def judge(arguments: argparse.Namespace) -> None:
    folder, names = arguments.folder, arguments.names
    runs = [json.loads((folder / "runs" / f"{name}.json").read_text()) for name in names]
    panel = read_panel(folder)
    played = list(zip(*(run["moves"] for run in runs), strict=False))
    values = values_of(folder, panel, [set(moves) for moves in played], arguments.nodes)
    scale = ELO_PER_WIN / (panel[len(played) - 1].game + 1)
    for column, (name, run) in enumerate(zip(names, runs, strict=True)):
        gains = [
            scale * choice.weight * (value[moves[column]] - value[moves[0]])
            for choice, value, moves in zip(panel, values, played, strict=False)
            if moves[column] != moves[0]
        ]
        error = Z_95 * sqrt(sum(gain * gain for gain in gains))
        print(f"{name}: {sum(gains):+.1f} ± {error:.1f} Elo, {run['ms']:.2f} ms a search")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    commands = parser.add_subparsers(required=True)
    dealing, choosing, judging = map(commands.add_parser, ("deal", "choose", "judge"))
    dealing.add_argument("--positions", type=int, default=6000)
    dealing.add_argument("--players", type=int, default=2)
    dealing.add_argument("--variant", default="standard")
    dealing.add_argument("--seed", type=int, default=2_600_000_000, help="of the first game")
    dealing.set_defaults(command=deal)
    choosing.add_argument("name")
    choosing.add_argument("--nodes", type=int, required=True)
    choosing.add_argument("--positions", type=int, help="only the first so many")
    choosing.add_argument("--searcher", default="auto")
    choosing.add_argument("--top", type=int, default=1)
    choosing.add_argument("--threads", type=int, default=1)
    choosing.add_argument("--weights")
    choosing.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    choosing.set_defaults(command=choose)
    judging.add_argument("names", nargs="+", help="the first is the baseline")
    judging.add_argument("--nodes", type=int, default=1_000_000, help="for each move")
    judging.set_defaults(command=judge)
    arguments = parser.parse_args()
    arguments.command(arguments)


if __name__ == "__main__":
    main()
