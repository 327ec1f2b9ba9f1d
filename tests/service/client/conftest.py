import pytest


@pytest.fixture
def as_if_remote(monkeypatch):
    """The client takes loopback for another machine."""
    monkeypatch.setattr("azul_engine.service.client.connection.is_loopback", lambda _: False)
    monkeypatch.setenv("no_grpc_proxy", "127.0.0.1,localhost")
