"""A frontend that plays a whole game against a bot, with no rules of its own.

Start `azul-engine serve`, then run `python examples/frontend.py [HOST:PORT [RECORD]]`.
Given a record, it shows that game instead.
"""

import random
import sys
from collections.abc import Sequence

from azul_engine import GameRecord, InputError, Move
from azul_engine.service.client import Client, GameStep, ServiceError

BOT_SEAT, BOT_LEVEL = 1, 5


def ask_person(moves: Sequence[Move]) -> Move:
    """A real frontend would show the position here, and wait for a click."""
    return random.choice(moves)


def show(step: GameStep) -> None:
    if step.move is None or step.player is None:
        print(f"Round {step.position.round}: {' '.join(step.factories)}")
    else:
        print(f"Player {step.player + 1}: {step.move.words()}")


def play_game(client: Client) -> None:
    seed = random.getrandbits(32)  # one for the whole game, so that any call can be repeated
    position, move = client.new_game(players=2, seed=seed), None
    while True:
        bots = {BOT_SEAT: {"level": BOT_LEVEL}}
        turn = client.play_turn(position, move, bots=bots, seed=seed, timeout=10)
        for step in turn.steps:
            show(step)
        if turn.winners:
            break
        position, move = turn.position, ask_person(turn.moves)
    winners = " and ".join(f"player {seat + 1}" for seat in turn.winners)
    print(f"Final scores: {list(turn.position.scores)}, won by {winners}")


def show_record(client: Client, path: str) -> None:
    for step in client.replay_game(GameRecord.from_file(path), timeout=10):
        show(step)


if __name__ == "__main__":
    try:
        with Client(*sys.argv[1:2]) as client:
            if sys.argv[2:]:
                show_record(client, sys.argv[2])
            else:
                play_game(client)
    except (ServiceError, InputError, OSError) as error:
        sys.exit(f"error: {error}")
