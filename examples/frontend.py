"""A frontend that plays a whole game between bots, with no rules of its own.

Start `azul-engine serve`, then run `python examples/frontend.py [HOST:PORT]`.
"""

import sys

from azul_engine.service.client import Client, ServiceError

LEVELS = (5, 3)  # one for each seat


def play_game(client: Client) -> None:
    position = client.new_game(players=len(LEVELS))
    while not position.winners:
        if position.phase == "deal":
            print(f"Scores after round {position.round - 1}: {list(position.scores)}")
            position = client.deal(position)
            continue
        # For a person, offer client.list_moves(position) instead.
        move = client.best_move(position, level=LEVELS[position.to_move], timeout=10).move
        print(f"Player {position.to_move + 1}: {move.words()}")
        position = client.play_move(position, move).position
    winners = " and ".join(f"player {seat + 1}" for seat in position.winners)
    print(f"Final scores: {list(position.scores)}, won by {winners}")


if __name__ == "__main__":
    try:
        with Client(*sys.argv[1:2]) as client:
            play_game(client)
    except ServiceError as error:
        sys.exit(f"error: {error}")
