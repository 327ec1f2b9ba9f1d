"""A review as a series of jobs, one a move, so that other calls get in between."""

from collections.abc import AsyncGenerator

from azul_engine.formats.errors import Fault
from azul_engine.review.judge import ReviewStopped
from azul_engine.review.results import GradedMove, Summary
from azul_engine.review.reviewer import DEFAULT_NODES, DEFAULT_TIME_MS, Reviewer
from azul_engine.service.calls.runner import Runner, outlasting_load
from azul_engine.service.calls.searches import check_limits
from azul_engine.service.calls.timing import nominal_ms
from azul_engine.service.limits import Limits
from azul_engine.service.wire.messages import optional, read_record
from azul_engine.service.wire.status import inside, invalid, shutting_down
from azul_engine.v1 import engine_pb2 as pb

PATIENCE_SECONDS = 10  # a review that has begun outlasts a busy spell, rather than lose its work


def prepare_review(request: pb.ReviewGameRequest, limits: Limits) -> Reviewer:
    check_limits(limits, time_ms=request.time_ms, nodes=request.nodes)
    with inside("record"):
        record = read_record(request.record)
    time_ms, nodes = request.time_ms or None, request.nodes or None
    if time_ms is None and nodes is None:  # the default gives way to the limits
        nodes = min(DEFAULT_NODES, limits.max_nodes)
        time_ms = limits.max_time_ms if limits.max_time_ms < DEFAULT_TIME_MS else None
    seed, goal = optional(request, "seed"), request.goal or "win"
    return Reviewer(record, time_ms=time_ms, nodes=nodes, seed=seed, goal=goal)


async def stream_review(
    reviewer: Reviewer, runner: Runner, limits: Limits
) -> AsyncGenerator[pb.ReviewGameResponse, None]:
    total_ms = reviewer.total_moves * nominal_ms(reviewer.time_ms, reviewer.nodes)
    if total_ms > limits.max_review_ms:
        cause = (
            f"{reviewer.total_moves} moves would take about {total_ms:.0f} ms, "
            f"over this server's max_review_ms of {limits.max_review_ms:g}"
        )
        raise invalid("OVER_LIMIT", [Fault("time_ms" if reviewer.time_ms else "nodes", cause)])
    result = await _step(reviewer, runner, patience_s=0)
    while not isinstance(result, Summary):
        if result is not None:
            yield pb.ReviewGameResponse(move=result.to_dict())
        result = await _step(reviewer, runner, PATIENCE_SECONDS)
    yield pb.ReviewGameResponse(summary=result.to_dict())


async def _step(
    reviewer: Reviewer, runner: Runner, patience_s: float
) -> GradedMove | Summary | None:
    seconds = nominal_ms(reviewer.time_ms, reviewer.nodes) / 1000
    try:
        return await outlasting_load(lambda: runner.run_whole(reviewer.step, seconds), patience_s)
    except ReviewStopped:
        raise shutting_down() from None
