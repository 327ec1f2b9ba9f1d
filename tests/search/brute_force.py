"""Exhaustive searches of a last round, in plain Python, as oracles for the searchers."""

import functools
from collections import defaultdict
from itertools import count
from math import exp
from statistics import fmean

from azul_engine.evaluation.evaluator import Evaluator
from azul_engine.evaluation.goals import Goal, Outlook
from azul_engine.evaluation.weights import shipped_network
from azul_engine.game.position import state_of
from azul_engine.search.core.goals import goal_of
from azul_engine.search.core.parameters import SearchParams
from tests.game.games import random_game

PARAMS = SearchParams()
EVALUATOR = Evaluator(tempering=(PARAMS.tempering, PARAMS.late_tempering))
PEOPLE = Goal(
    "people",
    Outlook(
        PARAMS.people_win_points,
        PARAMS.people_rivalry,
        PARAMS.people_place_points,
        1 - PARAMS.people_rivalry,
    ),
)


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
def helped(state, player):
    """The most of the win that any line gives `player`."""
    if not state.legal_moves():
        return result(state, player)[0]
    return max(helped(child, player) for child in children(state))


@functools.cache
def final_outlook(state, player):
    boards = state.fields().players
    ranks = [
        (score, sum("." not in row for row in board.wall))
        for score, board in zip(state.scores, boards, strict=True)
    ]
    own = ranks.pop(player)
    placing = fmean(((own > rank) + (own >= rank)) / 2 for rank in ranks)
    return Outlook(*result(state, player), placing, own[0] - fmean(score for score, _ in ranks))


@functools.cache
def among_people(state, player, goal):
    """Everyone's outlook when `player` plays for the goal, and the others as the model says."""
    if not state.legal_moves():
        return [final_outlook(state, seat) for seat in range(state.players)]
    mover = state.to_move
    moves = distinct_moves(state) if state.phase == "offer" else state.legal_moves()
    values = {code: among_people(state.play(code), player, goal) for code in moves}
    is_advised = mover == player or state.players == 2
    utility = (goal_of(goal, state.players) if is_advised else PEOPLE).utility
    worth = {code: utility(values[code][mover]) for code in moves}
    if is_advised or state.phase != "offer" or state.piles() == 1:
        odds = {code: 1 for code in moves if worth[code] >= max(worth.values()) - 0.01}
    else:
        odds = people_odds(state, worth)
    weights = list(odds.values())
    if len(odds) == 1:
        return values[min(odds)]
    return [
        Outlook(*(fmean(figure, weights) for figure in zip(*seat, strict=True)))
        for seat in zip(*map(values.get, odds), strict=True)
    ]


def people_odds(state, worth):
    late = "late_" if state.round >= 5 else ""
    instinct, foresight = (getattr(PARAMS, late + name) for name in ("instinct", "foresight"))
    foresight *= 1 + PARAMS.haze_per_pile * state.piles()
    EVALUATOR.use(shipped_network(state.players, state.variant))
    after = EVALUATOR.outlooks_after_moves(state)
    looks = {code: PEOPLE.utility(Outlook(*after[code][state.to_move])) for code in worth}
    piles = defaultdict(dict)
    for code in worth:
        prior = exp((looks[code] - max(looks.values())) / instinct)
        if prior >= PARAMS.least_prior:
            move = state.describe(code)
            piles[move.factory, move.color][code] = prior * exp(worth[code] / foresight)
    odds = {}
    for pile in piles.values():
        likeliest = [code for code in pile if pile[code] >= 0.999 * max(pile.values())]
        odds |= {code: pile[code] / len(likeliest) for code in likeliest}
    return odds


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
