import pytest

from azul_engine import GameRecord
from azul_engine.arena import run_match
from tests.arena.matches import faulty, games_in, is_running, logged, wait_until


@pytest.mark.parametrize(
    ("how", "cause", "story"),
    [
        ("crash", "crash", "exited with status 3"),
        ("orphan", "crash", "exited with status 3"),
        ("hang", "timeout", "no reply in 1501ms"),
        ("flood", "flood", "over 1 MiB"),
        ("chatter", "flood", "lines for one move"),
        ("illegal", "illegal_move", "9R1 is illegal: there are only 5 factories"),
        ("bare", "bad_reply", "in place of a reply"),
        ("twice", "bad_reply", "not been asked"),
        ("error", "error", "out of ideas"),
    ],
)
def test_a_fault_forfeits_one_game_and_the_engine_restarts(tmp_path, log, how, cause, story):
    engine = faulty(how, log, ",margin=1.5s" if how == "hang" else ",margin=60s")
    result = run_match([engine, "random"], games=2, time_ms=1, seed=1, out=tmp_path / "match")

    forfeited, played_out = games_in(tmp_path / "match")
    assert forfeited["termination"] == {"cause": cause, "player": 0}
    assert GameRecord.from_dict(forfeited).winners == (1,)
    assert "termination" not in played_out and "final_scores" in played_out
    assert [engine.faults for engine in result.engines] == [{cause: 1}, {}]
    for kept in ((tmp_path / "match" / "faults.log").read_text(), str(result)):
        assert story in kept and f"about to {how}" in kept and "\x1b" not in kept
    wait_until(lambda: not any(map(is_running, logged(log, "pid"))))


def test_the_other_seats_share_a_forfeited_game(tmp_path, log):
    result = run_match(["random", faulty("crash", log)], games=3, players=3, seed=1, out=tmp_path)
    assert games_in(tmp_path)[0]["winners"] == [0, 2]
    assert (result.by_seat[0].draws, result.by_seat[0].score) == (1, 0.5)


def test_much_stderr_is_no_fault(log):
    result = run_match([faulty("noisy", log), "random"], games=2, time_ms=30_000, seed=1)
    assert result.engines[0].faults == {}


def test_a_built_in_engine_is_held_to_the_margin_too():
    result = run_match(["expectimax", "greedy"], games=2, time_ms=0.001, time_margin_ms=0)
    assert (result.losses, result.engines[0].faults) == (2, {"timeout": 2})


def test_restart_gives_each_game_a_new_process(log):
    run_match([faulty("behave", log, ",restart=on"), "random"], games=2, time_ms=30_000)
    assert len(set(logged(log, "pid"))) == 2


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ("stillborn", "did not start: it exited with status 1\n  no weights found"),
        ("mute", 'did not start: it did not print {"ready": true} in 200ms'),
        ("missing", "did not start: cannot run 'no-such-engine'"),
    ],
)
def test_an_engine_that_never_starts_stops_the_match(cli, tmp_path, log, how, message):
    engine = faulty(how, log, ",startup=200ms" if how == "mute" else "")
    engine = "cmd:no-such-engine" if how == "missing" else engine
    failed = cli("match", engine, "random", "--out", tmp_path / "match")
    assert (failed.status, failed.stdout) == (1, "")
    assert message in failed.stderr
    assert not any(map(is_running, logged(log, "pid")))
