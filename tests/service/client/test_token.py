"""Where a client sends its token without TLS."""

import asyncio

import pytest

from azul_engine import InputError
from azul_engine.service.client import AsyncClient, Client, ServiceError
from azul_engine.service.transport.dispatch import Dispatcher
from tests.game.games import EXAMPLE, ROOT
from tests.service.servers import running_server

ALLOW = "AZUL_ENGINE_ALLOW_PLAINTEXT_TOKEN"


@pytest.fixture(scope="module")
def guarded():
    with running_server(token="secret") as running:
        yield running


@pytest.fixture(autouse=True)
def token(monkeypatch):
    monkeypatch.setenv("AZUL_ENGINE_TOKEN", "secret")


def test_another_machine_never_sees_it_and_answers_if_it_needs_none(
    server, as_if_remote, monkeypatch
):
    async def ask():
        async with AsyncClient(server.address) as client:
            await client.info()

    seen = []
    monkeypatch.setattr(Dispatcher, "check_token", lambda _, header: seen.append(header))
    for given in (None, "other"):
        with Client(server.address, token=given) as client:
            client.info()
    asyncio.run(ask())
    assert seen == [""] * 3


def test_a_server_that_needs_it_gets_it_once_that_is_allowed(
    guarded, as_if_remote, monkeypatch, cli
):
    command = ("analyse", EXAMPLE, "--level", 1, "--server", guarded.address)
    refused = cli(*command)
    assert refused.status == 1 and f"{ALLOW}=1" in refused.stderr and "tls://" in refused.stderr
    with Client(guarded.address, allow_plaintext_token=True) as client:
        assert client.info()
    monkeypatch.setenv(ALLOW, "1")
    assert cli(*command).status == 0
    with (
        Client(guarded.address, allow_plaintext_token=False) as client,
        pytest.raises(ServiceError),
    ):
        client.info()
    assert f'{ALLOW}, value: "1"' in (ROOT / "deploy/kubernetes.yaml").read_text()


def test_loopback_gets_it(guarded):
    for host in ("127.0.0.1", "localhost"):
        with Client(guarded.address.replace("127.0.0.1", host)) as client:
            assert client.info()


def test_an_unclear_permission_is_an_error(guarded, monkeypatch):
    monkeypatch.setenv(ALLOW, "maybe")
    with pytest.raises(InputError, match=ALLOW):
        Client(guarded.address)
