"""Exhaustive searches of a last round, in plain Python, as oracles for the searchers."""

import functools
from fractions import Fraction
from itertools import count
from statistics import mean

from azul_engine.game.position import state_of
from tests.game.games import random_game


class DealAheadError(Exception):
    pass


def result(state, player):
    """The share of the win and the margin; tuples compare as the engine must."""
    if state.phase == "deal":
        raise DealAheadError
    opponents = [score for seat, score in enumerate(state.scores) if seat != player]
    return (player in state.winners) / len(state.winners), state.scores[player] - max(opponents)


def children(state):
    return [state.play(code) for code in state.legal_moves()]


@functools.cache
def paranoid(state, player):
    """Everyone else plays against `player`. For two players this is minimax."""
    if not state.legal_moves():
        return result(state, player)
    values = [paranoid(child, player) for child in children(state)]
    return max(values) if state.to_move == player else min(values)


@functools.cache
def selfish(state):
    """Everyone's result when each plays for themselves, and picks evenly among equal moves."""
    if not state.legal_moves():
        return [tuple(map(Fraction, result(state, player))) for player in range(state.players)]
    options = [selfish(state.play(code)) for code in distinct_moves(state)]
    best = max(option[state.to_move] for option in options)
    chosen = [option for option in options if option[state.to_move] == best]
    return [
        tuple(mean(option[player][part] for option in chosen) for part in (0, 1))
        for player in range(state.players)
    ]


def distinct_moves(state):
    """Of identical factories, only the first counts."""
    factories = state.fields().factories
    return [
        code
        for code in state.legal_moves()
        if (source := state.describe(code).factory) is None
        or factories.index(factories[source]) == source
    ]


def piles(position):
    document = position.to_dict()
    return sum(len(set(tiles)) for tiles in [*document["factories"], document["center"]])


@functools.cache
def endgames(players, variant, wanted=4):
    """Positions with a choice of moves, in which the game ends this round whatever is played."""
    found = []
    most_piles = 5 if variant == "standard" else 3
    for seed in count():
        game = random_game(seed, players, variant)
        last_round = [p for p in game if p.round == game[-1].round and p.phase == "offer"]
        for position in last_round:
            if 2 < piles(position) <= most_piles and len(position.legal_moves()) > 2:
                try:
                    paranoid(state_of(position), position.to_move)
                except DealAheadError:
                    continue
                found.append(position)
                break
        if len(found) == wanted:
            return found
