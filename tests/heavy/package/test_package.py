"""The npm package that `make site` has packed, installed as a user would, in Node."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from azul_engine import __version__
from azul_engine.service.wire.methods import METHODS
from tests.game.games import ROOT
from tests.service.servers import running_server

TSC = ROOT / "browser" / "node_modules" / ".bin" / "tsc"


def run(folder, *command, **environment):
    result = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a project #1")
    for source in (ROOT / "examples" / "embedded_engine", Path(__file__).with_name("scripts")):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    shutil.copy(ROOT / "examples" / "game.json", folder)
    tarball = ROOT / "dist" / f"azul-engine-{__version__}.tgz"
    run(folder, "npm", "install", "--offline", "--no-audit", "--no-fund", tarball)
    return folder


@pytest.fixture(scope="module")
def server():
    with running_server(http_port=0) as running:
        yield running


@pytest.fixture(scope="module")
def answers(project):
    return json.loads(run(project, "node", "every_call.mjs"))


def comparable(value):
    """Less what depends on the machine: speed, limits, and the last digits of its `exp`."""

    def without_timings(members):
        return {key: members[key] for key in members.keys() - {"elapsed_ms", "limits"}}

    text = json.dumps(value)
    return json.loads(text, object_hook=without_timings, parse_float=lambda x: round(float(x), 6))


def test_the_bench_signature_is_the_native_one(project):
    result = json.loads(run(project, "node", "signature.mjs"))
    assert result["kernels"] == ["simd128", "portable"]
    assert result["signature"] == int((ROOT / "bench" / "signature.txt").read_text())


def test_every_call_and_error_is_as_a_servers(project, answers, server):
    remote = json.loads(run(project, "node", "every_call.mjs", server.url))
    assert {name for name, _ in answers["responses"]} == {method.name for method in METHODS}
    assert answers["errors"] == remote["errors"]
    for ours, theirs in zip(answers["responses"], remote["responses"], strict=True):
        assert comparable(ours) == comparable(theirs)


def test_an_error_names_its_cause(answers):
    illegal, position, *_ = answers["errors"]
    assert (illegal["code"], illegal["reason"]) == ("invalid_argument", "ILLEGAL_MOVE")
    assert illegal["rule"] == "no_such_factory"
    [fault] = position["faults"]
    assert fault["field"] == "position.players[1].score" and "layer 2" in fault["words"]


def test_the_types_fit_real_responses_and_catch_mistakes(project, answers):
    responses = "".join(
        f"export const r{index}: azul.{name}Response = {json.dumps(response)};\n"
        for index, (name, response) in enumerate(answers["responses"])
    )
    (project / "responses.mts").write_text(
        f'import type * as azul from "azul-engine";\n{responses}'
    )
    options = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022"]
    run(project, TSC, *options, "responses.mts", "typed.mts")


def test_cancelling_closing_and_failing(project):
    run(project, "node", "lifetime.test.mjs")


def test_the_example_plays_a_game_here_and_on_a_server(project, server):
    example = (project / "game.mjs").read_text()
    assert len(example.splitlines()) <= 20
    remote = re.sub(
        r"createEngine\(\);.*server: (create.*)http:[^\"]*", rf"\1{server.url}", example
    )
    (project / "remote.mjs").write_text(remote)
    for script, uses_server in (("game.mjs", False), ("remote.mjs", True)):
        before = server.metric("azul_call_seconds_count", method="PlayTurn") or 0
        assert re.search(r"Final scores: \d+, \d+\n$", run(project, "node", script))
        after = server.metric("azul_call_seconds_count", method="PlayTurn") or 0
        assert (after > before) == uses_server
