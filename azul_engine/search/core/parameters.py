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
    # is really worth. The late ones hold from round 5 on.
    instinct: Annotated[float, 0.1, 20] = 1.4
    late_instinct: Annotated[float, 0.1, 20] = 3
    foresight: Annotated[float, 0.01, 20] = 0.6
    late_foresight: Annotated[float, 0.05, 20] = 1.4
    haze_per_pile: Annotated[float, 0, 2] = 0.12  # the share that each pile left adds to those two
    least_prior: Annotated[float, 0.000001, 0.5] = 0.003  # of the best's; they overlook the rest
    # Factors on a network's log-odds: a lead is less safe among people than among its teachers.
    tempering: Annotated[float, 0.1, 4] = 0.68
    late_tempering: Annotated[float, 0.1, 4] = 0.85

    # Guesses at what the evaluation makes of a move, in points, so that only the likeliest get one.
    tile_placed: Annotated[float, 0, 1] = 0.6
    tile_dropped: Annotated[float, 0, 1.5] = 0.9
    line_completed: Annotated[float, 0, 3] = 1.6
    guess_rate: Annotated[float, 0, 1] = 0.2  # how fast the search learns the rest
    pile_share: Annotated[float, 0, 1] = 0.25  # of that rate, for the pile that is taken

    # Alpha-beta. Margins are in points, and reductions in plies.
    futility_depth: Annotated[float, 0, 12] = 6  # for reverse futility pruning and razoring
    futility_margin: Annotated[float, 0, 6] = 1.1
    futility_per_ply: Annotated[float, 0, 3] = 0.35
    late_moves: Annotated[float, 1, 16] = 8  # late move pruning tries so many, besides the table's
    late_moves_growth: Annotated[float, 0.05, 4] = 0.15  # and more, for the square of the depth
    first_lessons: Annotated[float, 0, 1e4] = 100  # of the guesses, before any move is pruned
    reduction: Annotated[float, 0, 3] = 0.9  # of a late move
    reduction_per_point: Annotated[float, 0, 3] = 1.3  # behind the best-evaluated move
    reduction_per_move: Annotated[float, 0, 1] = 0.3  # before it, at the root
    most_reduction: Annotated[float, 0, 20] = 8  # so that deepening soon outgrows them all
    job_depth: Annotated[float, 2, 8] = 2  # a shallower search is not passed to another thread
    split_depth: Annotated[float, 3, 12] = 4  # nor does a shallower node offer its moves
    # The lesser candidates' share of the nodes, for each tenfold past the least.
    multipv_share: Annotated[float, 0, 0.5] = 0.12
    multipv_least_nodes: Annotated[float, 1, 1e6] = 1000
    multipv_most_share: Annotated[float, 0, 0.9] = 0.7

    # Expectimax's sampling.
    spare_plies: Annotated[float, -2, 12] = 3  # it starts when the best line ends with these left
    passes_per_depth: Annotated[float, 1, 30] = 6  # the round is deepened when a pass is this cheap
    contenders: Annotated[float, 1, 12] = 3.5  # the most moves whose lines are sampled in a pass
    contender_window: Annotated[float, 0, 8] = 2  # the points that they may trail the listed by
    closest_moves: Annotated[float, 1, 12] = 3  # the other contenders are sampled a tier lower
    first_deals: Annotated[float, 2, 32] = 5  # at the lowest tier
    deal_growth: Annotated[float, 1.05, 2] = 1.5  # for each tier, which is also a ply deeper
    luck_deals: Annotated[float, 1, 64] = 12  # evaluated for each that is searched, to judge luck
    # The tier is such that a search some times as long as this one has been affords so many ends.
    ends_per_search: Annotated[float, 2, 200] = 6
    breadth_per_tier: Annotated[float, 0, 1] = 0.25  # the share more of ends and of contention
    planning_ratio: Annotated[float, 1, 64] = 8
    least_planned_nodes: Annotated[float, 0, 1e7] = 30_000
    deal_nodes: Annotated[float, 10, 1000] = 120  # what a deal is expected to cost at first
    branching: Annotated[float, 1.2, 8] = 2.5  # and how many times that for each ply
    evaluation_deals: Annotated[float, 0.1, 16] = 1.2  # what it counts for, before a last round
    evaluation_growth: Annotated[float, 1, 4] = 1.7  # and how much more for each round earlier
    margin_deals: Annotated[float, 0, 100] = 25  # what the mean margin counts for in a chance
    # Variances, against an end's own: of the error of all ends, and of the luck that they share.
    common_variance: Annotated[float, 0.1, 20] = 2
    common_luck: Annotated[float, 0, 20] = 2.5
    sharpening_tier: Annotated[float, 0, 40] = 3  # lower ones cannot tell how safe a lead is
    even_variance: Annotated[float, 0.1, 50] = 2  # added to a lead's square in that fit

    # MCTS. Values are in points.
    exploration: Annotated[float, 0.5, 50] = 6.5  # PUCT's constant
    last_exploration: Annotated[float, 0.5, 50] = 8.3  # in a last round, where tactics decide
    odds_visits: Annotated[float, 0, 1e9] = 3000  # from which another's node goes by their odds
    last_odds_visits: Annotated[float, 0, 1e9] = 100  # in a last round, whose values are less noisy
    optimism: Annotated[float, 0, 20] = 0.5  # added to another's move, over the root of its visits
    prior_temperature: Annotated[float, 0.2, 6] = 1.2  # of the softmax over the moves' evaluations
    prior_floor: Annotated[float, 0, 0.1] = 0.01
    value_weighting: Annotated[float, 0.3, 1000] = 4.7  # a child this far behind counts a third
    lcb: Annotated[float, 0, 12] = 1.7  # taken off a ranked value, over the root of its visits
    shortlist: Annotated[float, 2, 32] = 8  # moves that are evaluated when a node is expanded
    widening_visits: Annotated[float, 2, 1000] = 17  # after which a node evaluates all its moves
    # Of a child's visits, that it may get at one selection.
    batch_share: Annotated[float, 0, 0.5] = 0.06
    most_batch: Annotated[float, 1, 128] = 32  # simulations from the root
    sampling_visits: Annotated[float, 1, 1000] = 21  # before a chance node samples any deal
    deal_widening: Annotated[float, 0.2, 8] = 2  # its deals, for each root of its later visits
    tree_evaluation_deals: Annotated[float, 0.1, 32] = 4  # what the evaluation counts for
    virtual_loss: Annotated[float, 0, 20] = 1  # for each thread that is already below a move
    multipv_batches: Annotated[float, 2, 100] = 12  # one in so many goes to a lesser candidate
    solver_visits: Annotated[float, 1, 1000] = 8  # before it first tries a node of a last round
    solver_effort: Annotated[float, 0, 200] = 9.3  # its nodes for each visit

    # The time manager.
    even_time: Annotated[float, 0, 1] = 0  # 1 splits the clock evenly between moves, as a baseline
    reserve_ms: Annotated[float, 0, 60_000] = 30  # kept on the clock, for delays outside the search
    time_per_pile: Annotated[float, 0, 3] = 1.8  # a move's share grows as this power of piles left
    time_per_round: Annotated[float, 0.3, 3] = 1.2  # and by this factor each round
    overrun_chance: Annotated[float, 0, 1] = 0.2  # that the game outlasts its shortest course
    placement_piles: Annotated[float, 1, 20] = 4  # what a gray placement counts as
    most_clock_share: Annotated[float, 0.05, 0.9] = 0.5  # in case the game outlasts the estimate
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
