"""Making one result of what several threads found. The first part is the leading thread's."""

from collections.abc import Sequence
from statistics import fmean

from azul_engine.search.findings import Findings, Line


def join_divided_moves(parts: Sequence[Findings]) -> Findings:
    """For searches of different root moves. Each thread's favourite is its best searched."""
    best = max(parts, key=lambda part: part.lines[0].utility)
    others = [line for part in parts for line in part.lines if line is not best.lines[0]]
    unsolved = [part.stop_reason for part in parts if part.stop_reason != "solved"]
    return Findings(
        [best.lines[0], *_best_first(others)],
        best.prospects,
        max(part.depth for part in parts),
        sum(part.deals_sampled for part in parts),
        unsolved[0] if unsolved else "solved",
    )


def pool_samples(parts: Sequence[Findings]) -> Findings:
    """For searches of the same moves on different deals.

    Values compare only on the same deals, so it is each move's gap to the leader's favourite
    that is averaged, over the threads that rated both.
    """
    leader = parts[0]
    favourite = leader.lines[0]
    ratings = [
        (part.deals_sampled, rated)
        for part in parts
        if part.deals_sampled and favourite.move in (rated := {x.move: x for x in part.lines})
    ]

    def pooled(line: Line) -> Line:
        if line.proven:
            return line
        gaps = [
            (deals, rated[line.move], rated[favourite.move])
            for deals, rated in ratings
            if line.move in rated
        ]
        weights = [deals for deals, _, _ in gaps]
        win = favourite.win + fmean([own.win - base.win for _, own, base in gaps], weights)
        margin = fmean([own.margin - base.margin for _, own, base in gaps], weights)
        return line._replace(win=min(max(win, 0), 1), margin=favourite.margin + margin)

    if not leader.deals_sampled:
        return leader
    return leader._replace(
        lines=_best_first([pooled(line) for line in leader.lines]),
        deals_sampled=sum(part.deals_sampled for part in parts),
    )


def _best_first(lines: Sequence[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.utility)
