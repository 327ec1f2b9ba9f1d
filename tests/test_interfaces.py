"""Python, the command line, gRPC and engine specifications offer the same search options."""

import re
from dataclasses import fields

import pytest

import azul_engine
from azul_engine import Engine, Position
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.spec_options import KEYS_OF_KIND, SETTINGS
from azul_engine.formats.errors import InputError
from azul_engine.review.rating import RatingEvidence
from azul_engine.review.results import Balance, DealLuck, GradedMove, PlayerSummary
from azul_engine.search.options import OPTIONS, SearchArguments, SearchOptions
from azul_engine.search.results import Candidate, Statistics
from azul_engine.service.client import Client
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import EXAMPLE
from tests.service.requests import best_move, refusal
from tests.service.servers import running_server

POSITION = Position.from_json(EXAMPLE.read_text())
# As typed, and none at its default.
TYPED = {
    "time_ms": "50s",
    "nodes": "1000",
    "clock": "5min+5s",
    "searcher": "mcts",
    "goal": "points",
    "level": "10",
    "elo": "1400",
    "top": "2",
    "seed": "0",
    "threads": "1",
    "evaluation": "heuristic",
    "sampling": "off",
    "moves": "4B5+4B1",
    "compare": "4B1",
    "explain": "on",
}
STRENGTHS = ("level", "elo")  # a search takes one or the other


def values_of(typed):
    return {name: OPTIONS[name].read(text) for name, text in typed.items()}


def typed_without(left_out):
    return {name: text for name, text in TYPED.items() if name != left_out}


def short(name):
    """A time is typed with its unit."""
    return name.removesuffix("_ms")


def message_fields(message):
    return set(message.DESCRIPTOR.fields_by_name)


def test_each_interface_has_every_option_and_no_other(cli):
    names, shorts = set(OPTIONS), set(map(short, OPTIONS))
    assert set(SearchArguments.__annotations__) == names
    for name in STRENGTHS:
        assert set(SearchOptions(**values_of(typed_without(name))).given()) == names - {name}
    for request in (pb.BestMoveRequest, pb.AnalyseRequest):
        assert message_fields(request) - {"position", "memory_mb"} == names
    assert message_fields(pb.Bot) - {"seat", "memory_mb"} == names - {"moves", "compare"}
    for kind in ("auto", "grpc"):
        assert set(KEYS_OF_KIND[kind]) - {*SETTINGS, "option.NAME"} == shorts
    flags = set(
        re.findall(r"^\W+--(?!no-)([a-z-]+)", cli("analyse", "--help").stdout, re.MULTILINE)
    )
    assert flags - {"at", "game", "weights", "memory-mb", "server", "json", "help"} == shorts


@pytest.mark.parametrize("unused", STRENGTHS)
def test_each_interface_gives_the_engine_the_same_options(cli, monkeypatch, unused):
    typed = typed_without(unused)
    values = values_of(typed)
    seen, search = [], Engine.run
    monkeypatch.setattr(
        Engine, "run", lambda *given: seen.append(given[2].options) or search(*given)
    )
    azul_engine.analyse(POSITION, **values)
    switches = {"on": "--{}", "off": "--no-{}"}
    flags = [switches.get(text, f"--{{}}={text}").format(short(n)) for n, text in typed.items()]
    assert cli("analyse", EXAMPLE, *flags).status == 0
    with running_server() as server, Client(server.address) as client:
        client.best_move(POSITION, **values)
        list(client.analyse(POSITION, **values))
    assert seen == [SearchOptions(**values)] * 4
    for left_out in ("time_ms", "clock"):  # a match keeps one kind of time or the other
        names = [name for name in typed if name != left_out]
        written = ",".join(f"{short(name)}={TYPED[name]}" for name in names)
        expected = SearchOptions(**{name: values[name] for name in names})
        assert EngineSpec.parse(f"auto,{written}").search == expected


def test_each_interface_refuses_a_rating_with_a_level(cli):
    refused = "elo: takes the place of a level"
    with pytest.raises(InputError, match=refused):
        azul_engine.analyse(POSITION, elo=900, level=10)
    with pytest.raises(InputError, match=refused):
        EngineSpec.parse("auto,elo=900,level=3")
    assert refused in cli("analyse", EXAMPLE, "--elo", 900, "--level", 3).stderr
    with running_server() as server:
        refusal_of_both = refusal(server.stub.BestMove, best_move(elo=900, level=3))
    assert refusal_of_both.reason == "BAD_OPTION"


@pytest.mark.parametrize(
    "kind", [Candidate, Statistics, GradedMove, PlayerSummary, DealLuck, Balance, RatingEvidence]
)
def test_a_result_has_the_same_fields_on_the_wire(kind):
    own = {each.name for each in fields(kind) if each.compare} - {"position"}
    assert message_fields(getattr(pb, kind.__name__)) == own
