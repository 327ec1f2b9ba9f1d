"""The service as a Web Worker runs it. tests/heavy/package has the same in WebAssembly."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from azul_engine import Engine, Position
from azul_engine.evaluation import weights
from azul_engine.search import long_term_reasons
from azul_engine.service import embedded
from azul_engine.service.embedded import EmbeddedService
from tests.review.records import conformance_record

OPENING = Position.new().deal(seed=1)
AT_OPENING = {"position": OPENING.to_dict()}
SHIPPED = weights.SHIPPED


class Caller:
    def __init__(self, has_left=lambda caller: False, fetch_failure=None):
        self.responses, self.fetched, self.polls = [], [], 0
        self._has_left, self._fetch_failure = has_left, fetch_failure

    def send(self, response):
        self.responses.append(json.loads(response))

    def has_left(self):
        self.polls += 1
        return self._has_left(self)

    async def fetch(self, path):
        self.fetched.append(Path(path).name)
        if self._fetch_failure is None:
            shutil.copy(SHIPPED / Path(path).name, path)
        return self._fetch_failure


@pytest.fixture
def call():
    service = EmbeddedService(memory_mb=8)

    def call(name, request, caller):
        error = asyncio.run(service.call(name, json.dumps(request), caller))
        return error and json.loads(error)

    return call


def test_an_analysis_reports_until_its_caller_leaves_and_spoils_no_later_search(call):
    caller = Caller(lambda caller: len(caller.responses) == 2)
    assert call("Analyse", AT_OPENING | {"time_ms": 60_000}, caller)["code"] == "cancelled"
    assert [response["final"] for response in caller.responses] == [False, False]

    caller = Caller()
    assert call("BestMove", AT_OPENING | {"nodes": 2000, "seed": 1}, caller) is None
    expected = Engine(memory_mb=8).analyse(OPENING, nodes=2000, seed=1).candidates[0]
    assert caller.responses[0]["candidates"][0]["win_probability"] == expected.win_probability


def test_a_review_stops_inside_a_search(call):
    caller = Caller(lambda caller: caller.polls == 3)
    request = {"record": conformance_record(rounds=1), "time_ms": 30_000}
    assert call("ReviewGame", request, caller)["code"] == "cancelled"
    assert (caller.responses, caller.polls) == ([], 3)


@pytest.mark.parametrize("work", ["play_out", "assess"])
def test_a_review_stops_inside_its_playouts_and_its_samples(call, monkeypatch, work):
    begun, real = [], getattr(Engine, work)

    def noting(*given, **options):
        begun.append(options.get("nodes", 1))
        return real(*given, **options)

    monkeypatch.setattr(Engine, work, noting)
    monkeypatch.setattr(embedded, "POLL_SECONDS", 0)
    monkeypatch.setattr(long_term_reasons, "score_sheets_of", None)  # it must not get so far
    caller = Caller(lambda caller: any(begun))
    request = {"record": conformance_record(rounds=1), "nodes": 40_000}
    if work == "assess":
        request["record"]["rounds"] = [{"factories": OPENING.to_dict()["factories"], "moves": []}]
    assert call("ReviewGame", request, caller)["code"] == "cancelled"
    assert sum(map(bool, begun)) == 1


def test_a_missing_network_is_fetched_once(call, monkeypatch, tmp_path):
    monkeypatch.setattr(weights, "SHIPPED", tmp_path)
    weights.shipped_network.cache_clear()
    request = AT_OPENING | {"nodes": 100}
    error = call("BestMove", request, Caller(fetch_failure="no connection"))
    assert (error["code"], error["message"]) == ("unavailable", "no connection")

    caller = Caller()
    assert call("BestMove", request, caller) is call("BestMove", request, caller) is None
    assert (caller.fetched, len(caller.responses)) == (["standard-2.azn"], 2)
