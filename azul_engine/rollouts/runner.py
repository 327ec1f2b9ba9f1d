"""Runs a rollout: hands games to workers, and tallies them until the order is sure."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from azul_engine.executors import open_executor
from azul_engine.formats.move_text import NO_MOVE_REASONS
from azul_engine.game.move import Move
from azul_engine.game.position import Position, random_seed
from azul_engine.rollouts.breakdown import BreakdownTally
from azul_engine.rollouts.first_round import FirstRound
from azul_engine.rollouts.playout import Playout, Playouts
from azul_engine.rollouts.results import Rollout, StopReason
from azul_engine.rollouts.tally import Tally
from azul_engine.search.checks import check_whole_number, switch
from azul_engine.search.core.control import SearchControl
from azul_engine.search.engine import Engine
from azul_engine.search.options import MAX_NODES, NoMoveError, SearchOptions

DEFAULT_GAMES = 1000
DEFAULT_NODES = 2000
MAX_GAMES = 10**9
MAX_JOBS = 1024


def rollout(
    position: Position,
    *,
    moves: Iterable[Move | str] | None = None,
    goal: str = "win",
    games: int = DEFAULT_GAMES,
    nodes: int = DEFAULT_NODES,
    seed: int | None = None,
    stop_early: bool = True,
    jobs: int = 1,
    cluster: str | None = None,
    weights: str | os.PathLike[str] | None = None,
    control: SearchControl | None = None,
    progress: Callable[[Rollout], None] | None = None,
) -> Rollout:
    """Play each of `moves`, or of the three best, to the game's end, at most `games` times.

    A seed gives the same result on any number of workers. `progress` gets the result so far after
    each game, and `control.stop()` makes the call return it.
    """
    _check_position(position)
    options = SearchOptions(moves=moves, goal=goal, seed=seed)  # type: ignore[arg-type]
    games = check_whole_number("games", games, 1, MAX_GAMES)
    nodes = check_whole_number("nodes", nodes, 1, MAX_NODES)
    jobs = check_whole_number("jobs", jobs, 1, MAX_JOBS)
    switch("stop_early", stop_early)
    seed = random_seed() if options.seed is None else options.seed
    control = control or SearchControl()
    engine = Engine(weights=weights)
    first_round = FirstRound(engine, goal, nodes, control)
    candidates = first_round.candidates(position, options.moves)

    with open_executor(jobs, cluster) as executor:
        openings = first_round.openings(position, candidates)
        tally = Tally(openings, engine.goal(goal, position.players))
        breakdowns = {each.move: BreakdownTally(position, each) for each in openings}

        def result(stop_reason: StopReason) -> Rollout:
            ranked = tuple(
                replace(each, breakdown=breakdowns[each.move].means())
                for each in tally.candidates()
            )
            return Rollout(ranked, tally.games, nodes, seed, stop_reason, goal, position.warnings)

        if control.stopped:
            return result("stopped")
        starts = [opening.start for opening in openings]
        playouts = Playouts(starts, position.to_move, nodes, seed, goal, weights)
        with closing(executor.map(playouts, range(games))) as finished:
            for game in _in_order(finished):
                tally.add([playout.value for playout in game])
                for breakdown, playout in zip(breakdowns.values(), game, strict=True):
                    breakdown.add(playout)
                if progress is not None:
                    progress(result(""))
                if control.stopped:
                    return result("stopped")
                if stop_early and (verdict := tally.verdict()):
                    return result(verdict)
        return result("games")


def _check_position(position: Position) -> None:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {type(position).__name__}")
    if position.phase in NO_MOVE_REASONS:
        raise NoMoveError(f"there is no move to make: {NO_MOVE_REASONS[position.phase]}")


def _in_order(finished: Iterable[tuple[int, list[Playout]]]) -> Iterator[list[Playout]]:
    """Counting games as they finish would favour the short ones whenever a rollout stops."""
    waiting: dict[int, list[Playout]] = {}
    due = 0
    for number, game in finished:
        waiting[number] = game
        while due in waiting:
            yield waiting.pop(due)
            due += 1
