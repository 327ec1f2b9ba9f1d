import pytest

from azul_engine.service.scheduling.bursts import BurstClock

BUDGET_S = 0.2


def last_wait(gaps, *, has_queue=True, busy_share=0.0):
    clock, now = BurstClock(), 0.0
    for gap in (0, *gaps):
        now += gap
        wait = clock.unseen_wait(now, busy_share * now, BUDGET_S, has_queue=has_queue)
    return wait


def test_calls_that_come_back_to_back_were_sent_when_the_first_was():
    assert last_wait([]) == 0
    assert last_wait([0.001] * 150) == pytest.approx(0.15)
    assert last_wait([0.001] * 500) == BUDGET_S


def test_a_stall_does_not_end_a_burst_but_a_pause_or_a_slower_pace_does():
    assert last_wait([0.001] * 100 + [0.04]) == pytest.approx(0.14)
    assert last_wait([0.001] * 100_000 + [0.1]) == 0
    assert last_wait([0.001] * 100 + [0.01] * 20) == 0


def test_a_machine_that_takes_calls_in_slowly_still_sees_a_burst():
    assert last_wait([0.006] * 30, busy_share=0.5) == pytest.approx(0.18)
    assert last_wait([0.006] * 30) == 0
    assert last_wait([0.01] * 500, busy_share=1) == 0


def test_steady_load_and_load_that_meets_no_queue_are_charged_nothing():
    assert last_wait([0.01] * 500) == 0
    assert last_wait([0.001] * 500, has_queue=False) == 0
