"""The goals' utilities, for the Python code that ranks or grades moves as a search does."""

from functools import lru_cache

from azul_engine.evaluation import goals
from azul_engine.search.core import parameters

GOALS = ("win", "place", "points")  # in the order of Goal


@lru_cache(maxsize=64)
def goal_of(name, int players, params=parameters.SearchParams(), bint paranoid=False):
    cdef SearchParams constants = params._asdict()
    cdef Utility utility = goal_utility(&constants, GOALS.index(name), players)
    if paranoid and players > 2 and name == "win":  # as expectimax/value.pxd packs them
        utility = goal_utility(&constants, WIN, 2)
    elif paranoid and players > 2 and name == "place":
        utility.placing = DUEL_WIN_POINTS
    return goals.Goal(
        name, goals.Outlook(utility.win, utility.margin, utility.placing, utility.lead)
    )
