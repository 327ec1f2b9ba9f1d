"""The scheduler's decisions, on a clock that the tests set."""

import pytest

from azul_engine.service.scheduling.admission import (
    BRIEF,
    HANDOVER,
    Demand,
    WorkerQueue,
    choose_queue,
)

FLOOR = 0.001
MAX_WAIT = 2


def timed(budget, arrival=0.0):
    start_by = arrival + min(budget - FLOOR, MAX_WAIT)
    return Demand(
        arrival=arrival,
        size=budget,
        need=FLOOR,
        start_by=start_by,
        flexible=True,
        short=budget <= 2,
    )


def whole(size, arrival=0.0):
    start_by = arrival + MAX_WAIT
    return Demand(
        arrival=arrival,
        size=size,
        need=size,
        start_by=start_by,
        flexible=False,
        short=size <= BRIEF,
    )


def running(job, *waiting):
    queue = WorkerQueue()
    queue.running, job.started = job, job.arrival
    for other in waiting:
        queue.add(other)
    return queue


def test_equal_searches_share_their_budget_equally():
    queue = running(*(timed(0.2) for _ in range(4)))
    assert queue.share() == pytest.approx((0.2 - 3 * HANDOVER) / 4)


def test_a_burst_is_admitted_down_to_the_floor_and_then_all_start_in_time():
    queue = running(timed(0.2))
    while queue.admits(job := timed(0.2), now=0):
        queue.add(job)
    assert len(queue) == pytest.approx(0.2 / (FLOOR + HANDOVER), abs=1)
    now = queue.share()
    while queue.waiting:
        queue.running = job = queue.waiting.pop(0)
        job.started = now
        assert now <= job.start_by
        assert queue.share() >= FLOOR
        now += queue.share() + HANDOVER


def test_the_most_urgent_job_goes_first():
    relaxed, urgent, bot = timed(1), timed(0.1), whole(0.001)
    assert running(timed(1), relaxed, urgent, bot).waiting == [bot, urgent, relaxed]


def test_a_job_is_refused_rather_than_make_an_earlier_arrival_late():
    queue = running(whole(0.03), timed(0.06))
    assert queue.admits(whole(0.01), now=0)
    assert not queue.admits(whole(0.04), now=0)


def test_a_whole_job_that_outruns_its_estimate_stops_promising_an_end():
    queue = running(whole(0.1))
    assert queue.admits(timed(0.2, arrival=0.1), now=0.1)
    assert not queue.admits(timed(0.2, arrival=1), now=1)


def test_an_idle_worker_is_preferred_and_takes_any_budget():
    idle = WorkerQueue()
    assert choose_queue(timed(1e-6), [running(timed(1)), idle], WorkerQueue(), now=5) is idle


@pytest.mark.parametrize("analysis", [timed(60), whole(30)])
@pytest.mark.parametrize("bot_move", [timed(0.05), timed(2), whole(0.001)])
def test_a_bot_move_passes_a_long_analysis_on_the_reserve_worker(analysis, bot_move):
    reserve = WorkerQueue()
    assert choose_queue(bot_move, [running(analysis)], reserve, now=0) is reserve


def test_the_reserve_is_not_for_ordinary_load_or_long_jobs():
    worker = running(timed(0.2))
    assert choose_queue(timed(0.2), [worker], WorkerQueue(), now=0) is worker
    assert choose_queue(timed(60), [running(whole(30))], WorkerQueue(), now=0) is None
    assert choose_queue(whole(1), [running(whole(30))], WorkerQueue(), now=0) is None


def test_a_crowd_of_bot_moves_takes_time_from_the_analysis_too():
    analysis, reserve = running(timed(60)), running(timed(0.2), timed(0.2))
    assert choose_queue(timed(0.2), [analysis], reserve, now=0) is analysis


def test_a_second_analysis_starts_within_the_longest_wait():
    assert running(timed(60), timed(60, arrival=1)).share() == pytest.approx(3, abs=0.001)
