"""The manual's proxy and the Kubernetes example, against real servers on loopback."""

import re
import shlex
import socket
import subprocess
import urllib.request
from contextlib import ExitStack

import grpc
import yaml

from azul_engine.formats.duration import parse_duration
from azul_engine.service.settings import ServerSettings
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.game.games import EXAMPLE, ROOT
from tests.service.callers import steady_calls
from tests.service.manual import manual_block
from tests.service.requests import best_move
from tests.service.servers import PATIENCE_S, SERVE, ServerProcess, health, open_channel

BASE_MEMORY_MB = 150


def free_ports(count):
    with ExitStack() as stack:
        held = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in held]


def test_two_replicas_behind_haproxy_restart_in_turn_and_no_call_is_lost(tmp_path):
    config = manual_block("deployment.md", "haproxy", "backend")
    commands = manual_block("deployment.md", "sh", "--drain-delay 3s")
    written = sorted(set(re.findall(r"\b(?:500[56]\d|808\d)\b", config)))
    ports = dict(zip(written, map(str, free_ports(len(written))), strict=True))

    def with_free_ports(text):
        return re.sub(r"\d+", lambda number: ports.get(number[0], number[0]), text)

    def start(number):
        options = shlex.split(with_free_ports(commands).splitlines()[number], comments=True)[2:]
        # So that a slow machine refuses nothing, and that each call is logged.
        extra = ("--max-wait", "60s", "--log-level", "debug")
        return stack.enter_context(ServerProcess(*options, *extra))

    def without_retries():
        assert stub.BestMove(best_move(nodes=20_000), timeout=PATIENCE_S).move.text

    def analyse_on_server():
        command = [*SERVE[:-1], "analyse", EXAMPLE, "--level", "7", "--server", address]
        result = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
        assert result.returncode == 0, result.stderr

    address = f"127.0.0.1:{ports['50051']}"
    (tmp_path / "haproxy.cfg").write_text(with_free_ports(config))
    with ExitStack() as stack:
        replicas = [start(0), start(1)]
        proxy = stack.enter_context(subprocess.Popen(["haproxy", "-f", tmp_path / "haproxy.cfg"]))
        stack.callback(proxy.kill)
        no_retries = [("grpc.enable_retries", 0), ("grpc.enable_http_proxy", 0)]
        channel = grpc.insecure_channel(address, no_retries)
        stub = EngineServiceStub(stack.enter_context(channel))
        stub.NewGame(pb.NewGameRequest(), wait_for_ready=True, timeout=PATIENCE_S)
        with steady_calls(address, without_retries, analyse_on_server):
            for number in (0, 1):
                replicas[number].wait_for("call")
                replicas[number].process.terminate()
                assert replicas[number].process.wait(PATIENCE_S) == 0
                replicas[number] = start(number)
                replicas[number].wait_for("call")


def test_the_kubernetes_example_fits_the_server_and_its_image():
    deployment, service, _ = yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text())
    pod = deployment["spec"]["template"]
    [container] = pod["spec"]["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    image = dict(re.findall(r"(AZUL_\w+)=(\S+)", (ROOT / "Dockerfile").read_text()))
    assert ports == {"grpc": ServerSettings.port, "http": int(image["AZUL_ENGINE_HTTP_PORT"])}
    assert {port["targetPort"] for port in service["spec"]["ports"]} == set(ports)
    assert service["spec"]["selector"] == pod["metadata"]["labels"]
    assert container["readinessProbe"]["grpc"]["port"] == ports["grpc"]

    times = dict(each.split("=") for each in container["args"])
    delay, grace, longest = (
        parse_duration(times[name]) for name in ("--drain-delay", "--grace", "--max-time")
    )
    assert longest < grace < pod["spec"]["terminationGracePeriodSeconds"] * 1000 - delay

    environment = {each["name"]: "secret" for each in container["env"]}
    options = (*container["args"], "--host", "127.0.0.1", "--http-port", 0)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        ServerProcess(*options, environment=image | environment) as server,
        open_channel(server.address) as channel,
    ):
        assert health(channel) == "SERVING"
        for probe in ("startupProbe", "livenessProbe"):
            with direct.open(server.url + container[probe]["httpGet"]["path"]) as response:
                assert (response.status, container[probe]["httpGet"]["port"]) == (200, "http")
    limits, allowed = server.events[-1]["limits"], container["resources"]["limits"]
    assert limits["workers"] < allowed["cpu"]
    needed_mb = (limits["workers"] + 1) * limits["max_memory_mb"] + BASE_MEMORY_MB
    assert needed_mb <= int(allowed["memory"].removesuffix("Mi"))
