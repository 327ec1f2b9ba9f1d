"""Python, the command line, gRPC and engine specifications offer the same search options."""

import re
from dataclasses import fields

import pytest

import azul_engine
from azul_engine import Engine, Position
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.spec_options import KEYS_OF_KIND, SETTINGS
from azul_engine.review.results import DealLuck, GradedMove, PlayerSummary
from azul_engine.search.options import OPTIONS, SearchArguments, SearchOptions
from azul_engine.search.results import Candidate, Statistics
from azul_engine.service.client import Client
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import EXAMPLE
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
    "top": "2",
    "seed": "0",
    "threads": "1",
    "evaluation": "heuristic",
    "sampling": "off",
    "moves": "4B5+4B1",
    "compare": "4B1",
    "explain": "on",
}
VALUES = {name: OPTIONS[name].read(text) for name, text in TYPED.items()}


def short(name):
    """A time is typed with its unit."""
    return name.removesuffix("_ms")


def message_fields(message):
    return set(message.DESCRIPTOR.fields_by_name)


def test_each_interface_has_every_option_and_no_other(cli):
    names, shorts = set(OPTIONS), set(map(short, OPTIONS))
    assert set(SearchOptions(**VALUES).given()) == set(SearchArguments.__annotations__) == names
    for request in (pb.BestMoveRequest, pb.AnalyseRequest):
        assert message_fields(request) - {"position", "memory_mb"} == names
    assert message_fields(pb.Bot) - {"seat", "memory_mb"} == names - {"moves", "compare"}
    for kind in ("auto", "grpc"):
        assert set(KEYS_OF_KIND[kind]) - {*SETTINGS, "option.NAME"} == shorts
    flags = set(
        re.findall(r"^\W+--(?!no-)([a-z-]+)", cli("analyse", "--help").stdout, re.MULTILINE)
    )
    assert flags - {"at", "game", "weights", "memory-mb", "server", "json", "help"} == shorts


def test_each_interface_gives_the_engine_the_same_options(cli, monkeypatch):
    seen, search = [], Engine.run
    monkeypatch.setattr(
        Engine, "run", lambda *given: seen.append(given[2].options) or search(*given)
    )
    azul_engine.analyse(POSITION, **VALUES)
    switches = {"on": "--{}", "off": "--no-{}"}
    flags = [switches.get(text, f"--{{}}={text}").format(short(n)) for n, text in TYPED.items()]
    assert cli("analyse", EXAMPLE, *flags).status == 0
    with running_server() as server, Client(server.address) as client:
        client.best_move(POSITION, **VALUES)
        list(client.analyse(POSITION, **VALUES))
    assert seen == [SearchOptions(**VALUES)] * 4
    for left_out in ("time_ms", "clock"):  # a match keeps one kind of time or the other
        names = [name for name in OPTIONS if name != left_out]
        written = ",".join(f"{short(name)}={TYPED[name]}" for name in names)
        expected = SearchOptions(**{name: VALUES[name] for name in names})
        assert EngineSpec.parse(f"auto,{written}").search == expected


@pytest.mark.parametrize("kind", [Candidate, Statistics, GradedMove, PlayerSummary, DealLuck])
def test_a_result_has_the_same_fields_on_the_wire(kind):
    own = {each.name for each in fields(kind) if each.compare} - {"position"}
    assert message_fields(getattr(pb, kind.__name__)) == own
