"""From a caller's options to what a search will do."""

from collections.abc import Sequence
from typing import NamedTuple

from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.game.position import Position, code_of, random_seed, state_of
from azul_engine.search.core.parameters import SearchParams
from azul_engine.search.core.time_manager import allot_ms
from azul_engine.search.levels import Skill
from azul_engine.search.options import DEFAULT_TIME_MS, MAX_NODES, NoMoveError, SearchOptions

NODES_PER_MS = 8000  # at most; it sizes tables and caps the tier of sampling
MAX_MOVES = 256


class SearchPlan(NamedTuple):
    """The options, and what had to be decided about them."""

    options: SearchOptions
    searcher: str
    time_ms: float | None
    nodes: int | None
    expected_nodes: int
    top: int
    seed: int
    threads: int
    skill: Skill | None
    moves: list[int]  # the core's codes; none means every move
    compare: list[int]
    long_term: bool = True  # whether `explain` may spend on playouts


def auto_searcher(players: int) -> str:
    """The stronger searcher (docs/strength.md), which is also the one that values every player."""
    return "expectimax" if players == 2 else "mcts"


def make_plan(
    options: SearchOptions, position: Position, engine_threads: int, params: SearchParams
) -> SearchPlan:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
    if position.phase in NO_MOVE_REASONS:
        raise NoMoveError(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")
    skill = options.skill
    time_ms, nodes = options.time_ms, options.nodes
    top, threads = options.top, options.threads or engine_threads
    if skill is not None:
        nodes = min(nodes or skill.nodes, skill.nodes)
        top, threads = max(top, skill.choices), 1
    elif options.clock is not None:
        allotted = allot_ms(options.clock, state_of(position), params)
        time_ms = min(time_ms or allotted, allotted)
    if time_ms is None and nodes is None:
        time_ms = DEFAULT_TIME_MS
    searcher = auto_searcher(position.players) if options.searcher == "auto" else options.searcher
    return SearchPlan(
        options=options,
        searcher=searcher,
        time_ms=time_ms,
        nodes=nodes,
        # Under a node limit the clock may stop the search, but must not shape it.
        expected_nodes=nodes or int(min((time_ms or 0) * NODES_PER_MS * threads, MAX_NODES)),
        top=min(top, MAX_MOVES),
        seed=random_seed() if options.seed is None else options.seed,
        threads=threads,
        skill=skill,
        moves=_codes(position, options.moves),
        compare=_codes(position, options.compare),
    )


def _codes(position: Position, moves: Sequence[str] | None) -> list[int]:
    return list(dict.fromkeys(code_of(position, move) for move in moves)) if moves else []
