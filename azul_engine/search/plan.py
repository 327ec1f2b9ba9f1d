"""From a caller's options to what a search will do."""

from typing import NamedTuple

from azul_engine.game.position import random_seed
from azul_engine.rules.game_state import GameState
from azul_engine.search.levels import Level, level_settings
from azul_engine.search.options import DEFAULT_TIME_MS, MAX_NODES, SearchOptions

NODES_PER_MS = 8000  # roughly; it only sizes tables
MAX_MOVES = 256


class SearchPlan(NamedTuple):
    searcher: str
    time_ms: float | None
    nodes: int | None
    expected_nodes: int
    top: int
    seed: int
    threads: int
    sampling: bool
    level: Level | None


def stronger_searcher(state: GameState) -> str:
    """What `auto` uses; docs/strength.md has the matches behind it."""
    return "expectimax" if state.players == 2 else "mcts"


def make_plan(options: SearchOptions, state: GameState, engine_threads: int) -> SearchPlan:
    level = level_settings(options.level)
    time_ms, nodes = options.time_ms, options.nodes
    top, threads = options.top, options.threads or engine_threads
    if level is not None:
        nodes = min(nodes or level.nodes, level.nodes)
        top, threads = max(top, level.choices), 1
    if time_ms is None and nodes is None:
        time_ms = DEFAULT_TIME_MS
    # Under a node limit the clock may stop the search, but must not shape it.
    expected_nodes = nodes or int(min((time_ms or 0) * NODES_PER_MS * threads, MAX_NODES))
    searcher = options.searcher
    return SearchPlan(
        stronger_searcher(state) if searcher == "auto" else searcher,
        time_ms,
        nodes,
        expected_nodes,
        min(top, MAX_MOVES),
        random_seed() if options.seed is None else options.seed,
        threads,
        options.sampling,
        level,
    )
