"""Every constant of the search that a match or a tuning run may set."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from azul_engine.formats.wording import quoted
from azul_engine.search.checks import OptionError, finite_number


def _range(default: float, lowest: float, highest: float) -> Any:
    return field(default=default, metadata={"range": (lowest, highest)})


@dataclass(frozen=True, slots=True, kw_only=True)
class SearchParams:
    """Each has its default, then its range. Names and meanings may change between releases."""

    # With three or four players: the points of lead that a win, or finishing above all, is worth.
    win_points: float = _range(80, 0, 1024)  # under the goal `win`
    win_place_points: float = _range(16, 0, 256)
    place_points: float = _range(80, 0, 1024)  # under the goal `place`
    people_win_points: float = _range(1, 0, 1024)  # to the others, whatever the goal
    people_place_points: float = _range(2, 0, 256)
    # How far the others count their points against the leader's, rather than against the mean.
    people_rivalry: float = _range(0.2, 0, 1)
    # Temperatures, in points, of the others' choice: for how a move looks at once, and for what it
    # is really worth. From round 5 on, the networks' points are less shrunken.
    instinct: float = _range(0.8, 0.1, 20)
    late_instinct: float = _range(1.6, 0.1, 20)
    foresight: float = _range(0.25, 0.01, 20)
    late_foresight: float = _range(0.55, 0.05, 20)
    haze_per_pile: float = _range(0.12, 0, 2)  # the share that each pile left adds to those two
    least_prior: float = _range(0.003, 0.000001, 0.5)  # of the best's: they overlook any below it

    # Alpha-beta. Margins are in points, and reductions in plies.
    futile_depth: float = _range(6, 0, 12)  # the deepest node that the evaluation alone may settle
    ahead_margin: float = _range(1.0, 0, 6)  # how far above beta it must then be
    ahead_margin_per_ply: float = _range(0.4, 0, 3)
    behind_margin: float = _range(1.5, 0, 6)  # or how far below alpha
    behind_margin_per_ply: float = _range(0.6, 0, 3)
    evaluated_depth: float = _range(4, 2, 8)  # from here up, moves are ranked by evaluating them
    guessed_moves: float = _range(3, 1, 16)  # below it they are guessed at, and this many are tried
    guessed_moves_per_ply: float = _range(3, 0, 8)
    unreduced_guesses: float = _range(3, 1, 8)
    reduction_per_point: float = _range(0.8, 0, 3)  # behind the best-ranked move
    reduction_per_move: float = _range(0.2, 0, 1)  # searched before this one
    reduction_per_ply: float = _range(0.08, 0, 0.4)
    root_reduction: float = _range(0.3, 0, 3)
    root_reduction_per_move: float = _range(0.15, 0, 0.6)
    root_reduction_per_ply: float = _range(0.1, 0, 0.4)
    aspiration: float = _range(1.0, 0, 8)  # half the first window around the last value; 0 for none
    # Of the nodes, for the lesser candidates, per tenfold.
    listing_share: float = _range(0.1, 0, 0.5)

    # Expectimax's sampling.
    # It starts when the best line reaches a deal with these left.
    spare_plies: float = _range(3, -2, 12)
    sampling_ratio: float = _range(1.9, 0.1, 10)  # its nodes for each node of a pass over the round
    passes_per_depth: float = _range(6, 1, 30)  # the round is deepened when a pass is this cheap
    contenders: float = _range(5, 1, 12)  # the most moves whose lines are sampled in a pass
    # How far they may trail, in errors of the evaluation.
    contender_window: float = _range(1.5, 0, 5)
    first_deals: float = _range(4, 2, 32)  # at the lowest tier of sampling
    deal_growth: float = _range(1.4, 1.05, 2)  # for each tier, which is also a ply deeper
    # The tier is such that this many ends can be afforded.
    ends_per_search: float = _range(11, 2, 200)
    # What the evaluation counts for, before a last round.
    evaluation_deals: float = _range(1.0, 0.1, 16)
    evaluation_growth: float = _range(1.9, 1, 4)  # and how much more for each round earlier
    # Of an end's error, that it has in common with like rows.
    row_share: float = _range(0.6, 0, 0.95)
    # What the mean margin counts for in the chance of winning.
    margin_deals: float = _range(12, 0, 100)
    probe_spread: float = _range(1.0, 0, 4)  # of the errors that probes suppose; 0 for no probes

    # MCTS. Values are in points.
    exploration: float = _range(4.3, 0.5, 50)  # PUCT's constant
    last_exploration: float = _range(8.3, 0.5, 50)  # in a last round, where tactics decide
    odds_visits: float = _range(3000, 0, 1e9)  # from which another's node is valued by their odds
    last_odds_visits: float = _range(100, 0, 1e9)  # in a last round, whose values are less noisy
    optimism: float = _range(0.5, 0, 20)  # added to another's move, over the root of its visits
    log_odds: float = _range(0.185, 0.01, 3)  # of winning, that a point is taken to be worth
    last_log_odds: float = _range(0.59, 0.01, 3)
    prior_temperature: float = _range(1.2, 0.2, 6)  # of the softmax over the moves' evaluations
    prior_floor: float = _range(0.01, 0, 0.1)
    fading: float = _range(4.7, 0.3, 50)  # a child this far behind the best has a third of its say
    inertia: float = _range(1.4, 0, 20)  # visits that a node's earlier value counts for in a backup
    doubt: float = _range(1.7, 0, 12)  # taken off a ranked value, over the root of its visits
    shortlist: float = _range(8, 2, 32)  # moves that are evaluated when a node is expanded
    shortlist_window: float = _range(7, 0.5, 7)  # if they are guessed to trail by less than this
    guess_rate: float = _range(0.25, 0, 1)  # how fast the guesses behind the shortlist learn
    widening_visits: float = _range(17, 2, 1000)  # after which a node evaluates all its moves
    # Of a child's visits, that it may get at one selection.
    batch_share: float = _range(0.06, 0, 0.5)
    sampling_visits: float = _range(21, 1, 1000)  # before a chance node samples any deal
    deal_widening: float = _range(2, 0.2, 8)  # its deals, for each square root of its later visits
    tree_evaluation_deals: float = _range(4, 0.1, 32)  # what the evaluation counts for among them
    # Nodes for each visit, to solve the end of a last round.
    solver_effort: float = _range(9.3, 0, 200)

    # The time manager.
    even_time: float = _range(0, 0, 1)  # 1 splits the clock evenly between moves, as a baseline
    reserve_ms: float = _range(30, 0, 60_000)  # kept on the clock, for delays outside the search
    time_per_pile: float = _range(1.8, 0, 3)  # a move's share grows as this power of piles left
    time_per_round: float = _range(1.2, 0.3, 3)  # and by this factor each round
    overrun_chance: float = _range(0.2, 0, 1)  # that the game outlasts its shortest course
    overspend: float = _range(1.2, 0.3, 3)  # many searches end early, so each may plan for more


RANGES: Mapping[str, tuple[float, float]] = {
    one.name: one.metadata["range"] for one in fields(SearchParams)
}


def search_params(changes: Mapping[str, object]) -> SearchParams:
    """The defaults with some changes, which may be given as text."""
    return replace(SearchParams(), **{name: _checked(name, changes[name]) for name in changes})


def _checked(name: str, value: object) -> float:
    if name not in RANGES:
        raise OptionError("parameters", f"{quoted(name)} is not one of {', '.join(RANGES)}")
    lowest, highest = RANGES[name]
    try:
        number = finite_number(float(value) if isinstance(value, str) else value)
    except ValueError:
        number = None
    if number is None or not lowest <= number <= highest:
        raise OptionError(name, f"must be a number from {lowest} to {highest}, not {quoted(value)}")
    return number
