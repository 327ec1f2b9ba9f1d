"""Making one result of what several MCTS threads found."""

from collections.abc import Sequence

from azul_engine.search.core.findings import Findings, Line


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


def _best_first(lines: Sequence[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.utility)
