import pytest

from azul_engine import InputError
from azul_engine.arena.conditions import read_engines
from azul_engine.arena.spec import EngineSpec


def test_every_search_option_is_read():
    spec = EngineSpec.parse(
        "MCTS, time=1.5s,nodes=10_000,level=4,threads=2,evaluation=heuristic,sampling=off,"
        "weights=nets/a:b.bin,memory=16,name=My bot"
    )
    assert (spec.name, spec.time_ms, spec.nodes) == ("My bot", 1500, 10_000)
    assert (spec.weights, spec.memory_mb) == ("nets/a:b.bin", 16)
    assert spec.search_options() == {
        "searcher": "mcts",
        "level": 4,
        "threads": 2,
        "evaluation": "heuristic",
        "sampling": False,
    }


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
    assert (spec.target, spec.name, spec.time_ms) == (target, name, 50)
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
        ("mcts,nodes=0", "above 0"),
        ("mcts,nodes=1,nodes=2", "twice"),
        ("mcts,sampling=maybe", "on or off"),
        ("mcts,name=a\x1bb", "printable"),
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
    limits = [(spec.time_ms, spec.nodes) for spec in read_engines(engines, 20, 99)]
    assert limits == [(20, 99), (5, None), (None, 7), (None, None), (20, 99), (None, None)]


def test_names_are_made_distinct():
    names = [spec.name for spec in read_engines(["greedy"] * 3, 20, None)]
    assert names == ["greedy", "greedy #2", "greedy #3"]
