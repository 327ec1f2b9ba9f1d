import pytest

from azul_engine import InputError
from azul_engine.arena.games.conditions import make_conditions
from azul_engine.arena.spec import EngineSpec


def test_every_search_option_is_read():
    spec = EngineSpec.parse(
        "MCTS, time=1.5s,nodes=10_000,level=4,threads=2,evaluation=heuristic,sampling=off,"
        "weights=nets/a:b.bin,memory=16,name=My bot"
    )
    assert (spec.name, spec.weights, spec.memory_mb) == ("My bot", "nets/a:b.bin", 16)
    assert spec.search.given() == {
        "time_ms": 1500,
        "nodes": 10_000,
        "searcher": "mcts",
        "level": 4,
        "top": 1,
        "threads": 2,
        "evaluation": "heuristic",
        "sampling": False,
    }


@pytest.mark.parametrize(
    "text",
    [
        "grpc:host:1,searcher=auto,time=2s,nodes=5,level=3,threads=2,evaluation=network,sampling=on",
        "mcts,nodes=5,sampling=off,weights=a.azn,memory=8,margin=50ms",
        "cmd,time=50ms,margin=1s,startup=3s,restart=off:python bot.py",
        "auto,clock=10s+100ms,top=3,seed=0,moves=4B1+CK2,explain=on,option.reserve_ms=5",
    ],
)
def test_the_spelling_that_folders_store_does_not_change(text):
    assert str(EngineSpec.parse(text)) == text


def test_own_options_keep_their_case_and_types():
    spec = EngineSpec.parse("cmd,option.Hash=16,OPTION.c=1e-1,option.b=TRUE,option.s=a b:bot")
    assert repr(dict(spec.own)) == repr({"Hash": 16, "b": True, "c": 0.1, "s": "a b"})
    assert EngineSpec.parse(str(spec)) == spec


def test_a_name_may_hold_joiners_and_wide_spaces():
    name = "\u5c71\u3000\U0001f469\u200d\U0001f4bb"
    assert EngineSpec.parse(f"greedy,name={name}").name == name


@pytest.mark.parametrize(
    ("text", "target", "name"),
    [
        (
            "cmd,time=50ms:python3 a/bot.py --x=1,y:2",
            "python3 a/bot.py --x=1,y:2",
            "bot.py --x=1,y:2",
        ),
        ("grpc:localhost:50051,time=50ms", "localhost:50051", "grpc:localhost:50051,time=50ms"),
        ("grpc,time=50ms:[::1]:50051", "[::1]:50051", "grpc:[::1]:50051,time=50ms"),
        ("auto,time=0.05s", "", "auto,time=50ms"),
    ],
)
def test_targets_and_names(text, target, name):
    spec = EngineSpec.parse(text)
    assert (spec.target, spec.name, spec.search.time_ms) == (target, name, 50)
    assert EngineSpec.parse(str(spec)) == spec


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "an engine is auto"),
        ("minimax", "an engine is auto"),
        ("mcts:time=5ms", "options follow commas"),
        ("mcts,depth=3", "no option 'depth'"),
        ("mcts,time", "needs a value"),
        ("mcts,time=50", "needs a unit"),
        ("mcts,nodes=0", "at least 1"),
        ("mcts,time=1s,clock=5s", "one or the other"),
        ("mcts,clock=5", "needs a unit"),
        ("mcts,moves=4Z1", "4Z1"),
        ("mcts,searcher=expectimax", "no option 'searcher'"),
        ("cmd,option.=1:bot", "an option's name"),
        ("cmd,option.a=1,option.a=2:bot", "twice"),
        ("grpc:localhost:1,option.a=1", "no option 'option.a'"),
        ("mcts,nodes=1,nodes=2", "twice"),
        ("mcts,sampling=maybe", "on or off"),
        ("mcts,name=a\x1bb", "printable"),
        ("mcts,name=" + "n" * 81, "at most 80 characters"),
        ("auto,level=11", "level"),
        ("auto,evaluation=magic", "evaluation"),
        ("greedy,level=3", "no option 'level'"),
        ("grpc:localhost", "grpc:HOST:PORT"),
        ("grpc:localhost:1,weights=a", "no option 'weights'"),
        ("cmd:", "cmd:COMMAND"),
        ("cmd:python 'bot", "no closing quotation"),
    ],
)
def test_a_bad_engine_is_refused_with_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        EngineSpec.parse(text)


def test_an_engines_own_limit_replaces_the_matchs():
    engines = ["auto", "auto,time=5ms", "auto,nodes=7", "auto,level=3", "auto,level=10", "greedy"]
    specs = make_conditions(engines, time_ms=20, nodes=99).engines
    limits = [(spec.search.time_ms, spec.search.nodes) for spec in specs]
    assert limits == [(20, 99), (5, None), (None, 7), (None, None), (20, 99), (None, None)]


def test_names_are_made_distinct():
    names = [spec.name for spec in make_conditions(["greedy"] * 3).engines]
    assert names == ["greedy", "greedy #2", "greedy #3"]
