"""Runs the Dockerfile's own install and start commands in a folder, with no container engine."""

import json
import os
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCKERFILE = (ROOT / "Dockerfile").read_text("utf-8")
PREFIX = "/opt/azul-engine"
TIMEOUT_S = 60


def instruction(name: str, prefix: Path) -> str:
    [text] = re.findall(rf"^{name} (.*)$", DOCKERFILE, re.MULTILINE)
    return text.replace(PREFIX, str(prefix))


def copy_context(source: Path) -> None:
    """Only what .dockerignore lets through."""
    rules = (ROOT / ".dockerignore").read_text("utf-8").split()
    ignored = shutil.ignore_patterns(*(rule[3:] for rule in rules if rule.startswith("**/")))
    source.mkdir(parents=True)
    for name in (rule[1:] for rule in rules if rule.startswith("!")):
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, source / name, ignore=ignored)
        else:
            shutil.copy(ROOT / name, source)


def check_start(prefix: Path) -> None:
    """Start the server with no compiler on its PATH, play a game of bots, and stop it."""
    environment = dict(pair.split("=") for pair in instruction("ENV", prefix).split())
    on_loopback = ["--host", "127.0.0.1", "--port", "0", "--http-port", "0"]
    command = [*json.loads(instruction("ENTRYPOINT", prefix)), *on_loopback]
    with subprocess.Popen(command, cwd="/", env=environment, stderr=subprocess.PIPE) as server:
        assert server.stderr is not None
        try:
            url = json.loads(server.stderr.readline())["http_url"]
            position = call(url, "NewGame", {})["position"]
            bots = [{"seat": seat, "level": 5} for seat in (0, 1)]
            assert call(url, "PlayTurn", {"position": position, "bots": bots})["winners"]
        finally:
            server.terminate()
        assert server.wait(TIMEOUT_S) == 0


def call(url: str, name: str, body: object) -> dict[str, object]:
    request = urllib.request.Request(
        f"{url}/azul_engine.v1.EngineService/{name}",
        json.dumps(body).encode(),
        {"content-type": "application/json"},
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=TIMEOUT_S) as response:
        return dict(json.load(response))


def main(folder: Path) -> None:
    source, prefix = folder / "source", folder / "prefix"
    copy_context(source)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "PIP_QUIET": "1"}
    subprocess.run(instruction("RUN", prefix), shell=True, cwd=source, env=environment, check=True)
    subprocess.run([prefix / "bin/python", "-I", ROOT / ".ci/check_installed.py"], check=True)
    check_start(prefix)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
