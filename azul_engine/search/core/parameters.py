"""Every constant of the search that a match or a tuning run may set."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from azul_engine.formats.wording import quoted
from azul_engine.search.checks import OptionError, finite_number


class SearchParams(NamedTuple):
    """Each has its range, then its default. Names and meanings may change between releases."""

    # With three or four players: the points of lead that a win, or finishing above all, is worth.
    win_points: Annotated[float, 0, 1024] = 80  # under the goal `win`
    win_place_points: Annotated[float, 0, 256] = 16
    place_points: Annotated[float, 0, 1024] = 80  # under the goal `place`
    people_win_points: Annotated[float, 0, 1024] = 1  # to the others, whatever the goal
    people_place_points: Annotated[float, 0, 256] = 2
    # How far the others count their points against the leader's, rather than against the mean.
    people_rivalry: Annotated[float, 0, 1] = 0.2
    # Temperatures, in points, of the others' choice: for how a move looks at once, and for what it
    # is really worth. From round 5 on, the networks' points are less shrunken.
    instinct: Annotated[float, 0.1, 20] = 0.8
    late_instinct: Annotated[float, 0.1, 20] = 1.6
    foresight: Annotated[float, 0.01, 20] = 0.25
    late_foresight: Annotated[float, 0.05, 20] = 0.55
    haze_per_pile: Annotated[float, 0, 2] = 0.12  # the share that each pile left adds to those two
    least_prior: Annotated[float, 0.000001, 0.5] = 0.003  # of the best's; they overlook the rest

    # Alpha-beta. Margins are in points, and reductions in plies.
    futile_depth: Annotated[float, 0, 12] = 6  # the deepest node that the evaluation may settle
    ahead_margin: Annotated[float, 0, 6] = 1.0  # how far above beta it must then be
    ahead_margin_per_ply: Annotated[float, 0, 3] = 0.4
    behind_margin: Annotated[float, 0, 6] = 1.5  # or how far below alpha
    behind_margin_per_ply: Annotated[float, 0, 3] = 0.6
    evaluated_depth: Annotated[float, 2, 8] = 4  # from here up, moves are ranked by evaluating them
    guessed_moves: Annotated[float, 1, 16] = 3  # below it, the likeliest moves that are tried
    guessed_moves_per_ply: Annotated[float, 0, 8] = 3
    unreduced_guesses: Annotated[float, 1, 8] = 3
    reduction_per_point: Annotated[float, 0, 3] = 0.8  # behind the best-ranked move
    reduction_per_move: Annotated[float, 0, 1] = 0.2  # searched before this one
    reduction_per_ply: Annotated[float, 0, 0.4] = 0.08
    root_reduction: Annotated[float, 0, 3] = 0.3
    root_reduction_per_move: Annotated[float, 0, 0.6] = 0.15
    root_reduction_per_ply: Annotated[float, 0, 0.4] = 0.1
    aspiration: Annotated[float, 0, 8] = 1.0  # half the window around the last value; 0 for none
    # Of the nodes, for the lesser candidates, per tenfold.
    listing_share: Annotated[float, 0, 0.5] = 0.1

    # Expectimax's sampling.
    # It starts when the best line reaches a deal with these left.
    spare_plies: Annotated[float, -2, 12] = 3
    sampling_ratio: Annotated[float, 0.1, 10] = 1.9  # its nodes for each node of a pass
    passes_per_depth: Annotated[float, 1, 30] = 6  # the round is deepened when a pass is this cheap
    contenders: Annotated[float, 1, 12] = 5  # the most moves whose lines are sampled in a pass
    # How far they may trail, in errors of the evaluation.
    contender_window: Annotated[float, 0, 5] = 1.5
    first_deals: Annotated[float, 2, 32] = 4  # at the lowest tier of sampling
    deal_growth: Annotated[float, 1.05, 2] = 1.4  # for each tier, which is also a ply deeper
    # The tier is such that this many ends can be afforded.
    ends_per_search: Annotated[float, 2, 200] = 11
    # What the evaluation counts for, before a last round.
    evaluation_deals: Annotated[float, 0.1, 16] = 1.0
    evaluation_growth: Annotated[float, 1, 4] = 1.9  # and how much more for each round earlier
    # Of an end's error, that it has in common with like rows.
    row_share: Annotated[float, 0, 0.95] = 0.6
    # What the mean margin counts for in the chance of winning.
    margin_deals: Annotated[float, 0, 100] = 12
    probe_spread: Annotated[float, 0, 4] = 1.0  # of the errors that probes suppose; 0 for no probes

    # MCTS. Values are in points.
    exploration: Annotated[float, 0.5, 50] = 4.3  # PUCT's constant
    last_exploration: Annotated[float, 0.5, 50] = 8.3  # in a last round, where tactics decide
    odds_visits: Annotated[float, 0, 1e9] = 3000  # from which another's node goes by their odds
    last_odds_visits: Annotated[float, 0, 1e9] = 100  # in a last round, whose values are less noisy
    optimism: Annotated[float, 0, 20] = 0.5  # added to another's move, over the root of its visits
    prior_temperature: Annotated[float, 0.2, 6] = 1.2  # of the softmax over the moves' evaluations
    prior_floor: Annotated[float, 0, 0.1] = 0.01
    fading: Annotated[float, 0.3, 50] = 4.7  # a child this far behind has a third of its say
    inertia: Annotated[float, 0, 20] = 1.4  # visits that a node's earlier value counts for
    doubt: Annotated[float, 0, 12] = 1.7  # taken off a ranked value, over the root of its visits
    shortlist: Annotated[float, 2, 32] = 8  # moves that are evaluated when a node is expanded
    shortlist_window: Annotated[float, 0.5, 7] = 7  # if they are guessed to trail by less than this
    guess_rate: Annotated[float, 0, 1] = 0.25  # how fast the guesses behind the shortlist learn
    widening_visits: Annotated[float, 2, 1000] = 17  # after which a node evaluates all its moves
    # Of a child's visits, that it may get at one selection.
    batch_share: Annotated[float, 0, 0.5] = 0.06
    sampling_visits: Annotated[float, 1, 1000] = 21  # before a chance node samples any deal
    deal_widening: Annotated[float, 0.2, 8] = 2  # its deals, for each root of its later visits
    tree_evaluation_deals: Annotated[float, 0.1, 32] = 4  # what the evaluation counts for
    # Nodes for each visit, to solve the end of a last round.
    solver_effort: Annotated[float, 0, 200] = 9.3

    # The time manager.
    even_time: Annotated[float, 0, 1] = 0  # 1 splits the clock evenly between moves, as a baseline
    reserve_ms: Annotated[float, 0, 60_000] = 30  # kept on the clock, for delays outside the search
    time_per_pile: Annotated[float, 0, 3] = 1.8  # a move's share grows as this power of piles left
    time_per_round: Annotated[float, 0.3, 3] = 1.2  # and by this factor each round
    overrun_chance: Annotated[float, 0, 1] = 0.2  # that the game outlasts its shortest course
    overspend: Annotated[float, 0.3, 3] = 1.2  # many searches end early, so each may plan for more


RANGES: Mapping[str, tuple[float, float]] = {
    name: kind.__metadata__ for name, kind in SearchParams.__annotations__.items()
}


def search_params(changes: Mapping[str, object]) -> SearchParams:
    """The defaults with some changes, which may be given as text."""
    return SearchParams(**{name: _checked(name, changes[name]) for name in changes})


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
