"""A result is never silently wrong."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from azul_engine import InputError
from azul_engine.arena import MatchFailed, read_match, run_match
from azul_engine.arena.games import provenance
from azul_engine.arena.players.builtin import RandomPlayer
from azul_engine.evaluation.weights import SHIPPED
from azul_engine.formats.errors import EngineFailure
from tests.arena.matches import SIMPLE_ENGINE, InProcess, faulty, games_in, program, quick_match

ENGINES = ["greedy", "random"]


@pytest.fixture
def bot(tmp_path):
    return Path(shutil.copy(SIMPLE_ENGINE, tmp_path / "bot.py"))


def edit(path):
    path.write_text(path.read_text() + "# edited\n")


def test_workers_play_with_the_weights_as_they_were_at_the_start(tmp_path):
    weights = Path(shutil.copy(SHIPPED / "standard-2.azn", tmp_path / "best.azn"))
    engines = [f"auto,weights={weights},memory=1", "greedy"]
    quick_match(engines, nodes=20, out=tmp_path / "calm")
    overwriting = InProcess(lambda index: weights.write_bytes(b"another"), restarts=True)
    quick_match(engines, nodes=20, out=tmp_path / "disturbed", executor=overwriting)
    assert games_in(tmp_path / "calm") == games_in(tmp_path / "disturbed")


def test_another_build_can_neither_join_nor_resume(tmp_path, monkeypatch):
    def upgrade(index):
        monkeypatch.setattr(provenance, "_SIGNATURE_NODES", 100 if index == 2 else 5000)

    engines, options = ["auto,memory=1", "greedy"], {"nodes": 1, "games": 4, "out": tmp_path}
    with pytest.raises(MatchFailed, match="a worker has another build"):
        quick_match(engines, executor=InProcess(upgrade, restarts=True), **options)
    with pytest.raises(InputError, match="another search or network"):
        quick_match(engines, **options)


@pytest.mark.parametrize("edited", ["bot.py", "book.txt", "net.txt"])
def test_an_edited_program_does_not_resume(tmp_path, bot, edited):
    for name in ("book.txt", "net.txt"):
        (tmp_path / name).touch()
    engine = program("bot.py", "--book=book.txt", options=f",dir={tmp_path},option.net=net.txt")
    options = {"time_ms": 60_000, "out": tmp_path / "match"}
    quick_match([engine, "random"], **options)
    edit(tmp_path / edited)
    with pytest.raises(InputError, match=f"{edited} has changed"):
        quick_match([engine, "random"], games=4, **options)


def test_another_program_of_the_same_name_on_the_path_does_not_resume(tmp_path, bot, monkeypatch):
    def play(version):
        launcher = tmp_path / version / "bot"
        launcher.parent.mkdir()
        launcher.write_text(f"#!/bin/sh\nexec '{sys.executable}' '{bot}' {version}")
        launcher.chmod(0o755)
        monkeypatch.setenv("PATH", str(launcher.parent), prepend=":")
        quick_match(["cmd:bot", "random"], time_ms=60_000, out=tmp_path / "match")

    play("old")
    with pytest.raises(InputError, match="PATH/bot has changed"):
        play("new")


def test_a_program_edited_in_mid_match_plays_no_counted_game(tmp_path, bot):
    engines = [program(bot, options=",restart=on"), "random"]
    editing = InProcess(lambda index: index == 2 and edit(bot))
    with pytest.raises(MatchFailed, match=r"bot\.py has changed"):
        quick_match(engines, games=4, time_ms=60_000, executor=editing, out=tmp_path / "match")
    assert len(games_in(tmp_path / "match")) == 2


def test_a_model_that_changes_during_the_first_game_stops_the_match(tmp_path, bot, monkeypatch):
    model, choose = tmp_path / "model.bin", RandomPlayer.choose
    model.write_text("generation 1")

    def beside_training(player, request):
        model.write_text("generation 20")
        return choose(player, request)

    monkeypatch.setattr(RandomPlayer, "choose", beside_training)
    with pytest.raises(MatchFailed, match=r"model\.bin has changed"):
        quick_match([program(bot, f"--model={model}"), "random"], time_ms=6e4, out=tmp_path / "m")
    assert not games_in(tmp_path / "m")


def test_the_message_says_how_to_declare_an_output_and_that_resumes(tmp_path, bot):
    def play(games, options=""):
        engine = program("bot.py", "a.log", "./b.log", options=f",dir={tmp_path}{options}")
        return quick_match([engine, "random"], games=games, time_ms=6e4, out=tmp_path / "m")

    logs = [tmp_path / "a.log", tmp_path / "b.log"]
    for path in logs:
        path.touch()
    play(2)
    for path in logs:
        edit(path)
    with pytest.raises(InputError, match=r"cmd,output=a\.log\+b\.log:COMMAND"):
        play(4)
    assert play(4, ",output=a.log+b.log").games == 4


def test_a_declared_output_may_change_as_the_program_plays(log):
    log.touch()
    declared = faulty("behave", log)
    with pytest.raises(MatchFailed, match=f"cmd,output={log}:"):
        quick_match([declared.replace(f",output={log}", ""), "random"], time_ms=60_000)
    assert quick_match([declared, "random"], time_ms=60_000).games == 2


def test_games_of_another_seed_are_refused(tmp_path):
    quick_match(ENGINES, seed=1, out=tmp_path / "one")
    quick_match(ENGINES, seed=2, games=4, out=tmp_path / "two")
    with (tmp_path / "one" / "games.jsonl").open("a") as games:
        games.write(json.dumps(games_in(tmp_path / "two")[2]) + "\n")
    for read in (read_match, lambda out: quick_match(ENGINES, games=4, out=out)):
        with pytest.raises(InputError, match="line 3: game 3 is from another match"):
            read(tmp_path / "one")


def test_a_folders_report_never_shrinks(tmp_path):
    def reported():
        return json.loads((tmp_path / "report.json").read_text())["games"]

    quick_match(ENGINES, games=104, out=tmp_path)
    assert run_match(ENGINES, out=tmp_path).games == reported() == 104
    fewer = run_match(ENGINES, games=10, out=tmp_path)
    assert (fewer.games, reported()) == (10, 104) and "holds more games" in str(fewer)
    settings = json.loads((tmp_path / "match.json").read_text())
    del settings["games"]  # as the first release wrote it
    (tmp_path / "match.json").write_text(json.dumps(settings))
    assert run_match(ENGINES, out=tmp_path).games == reported() == 104


def test_a_game_played_again_counts_its_moves_once(tmp_path):
    whole = quick_match(ENGINES, out=tmp_path)
    games = tmp_path / "games.jsonl"
    games.write_bytes(games.read_bytes()[:-40])
    for again in (quick_match(ENGINES, out=tmp_path), read_match(tmp_path)):
        assert [e.moves for e in again.engines] == [e.moves for e in whole.engines]


def test_an_engine_that_keeps_failing_stops_the_match_with_no_verdict(cli, tmp_path):
    crasher = """cmd,name=crasher:sh -c 'echo "{\\"ready\\": true}"; read request'"""
    arguments = ["match", "random", crasher, "--sprt", "0,200", "--out", tmp_path, "--json"]
    for failed in (cli(*arguments), cli(*arguments), cli("report", tmp_path, "--json")):
        report = json.loads(failed.stdout)
        assert (failed.status, report["status"], report["sprt"]["verdict"]) == (1, "failed", None)
        assert "'crasher' keeps failing: it forfeited 8 of its last 8 games" in failed.stderr
        assert "resumes" not in failed.stderr
    assert cli(*arguments, "--max-forfeits", 20).json()["sprt"]["verdict"] == "H1"


def test_a_failure_leaves_a_report_and_says_how_to_go_on(cli, tmp_path, monkeypatch):
    choose = RandomPlayer.choose

    def until_game_3(player, request):
        if request.game_id == "3":
            raise EngineFailure("the scheduler is gone")
        return choose(player, request)

    arguments = ["match", *ENGINES, "--games", 4, "--out", tmp_path]
    with monkeypatch.context() as patch:
        patch.setattr(RandomPlayer, "choose", until_game_3)
        failed = cli(*arguments)
    assert failed.status == 1 and "2 games of 4 (failed)" in failed.stdout
    assert "the scheduler is gone\nOnce that is mended, the same command resumes" in failed.stderr
    assert json.loads((tmp_path / "report.json").read_text())["games"] == 2
    assert cli(*arguments, "--json").json()["games"] == 4
