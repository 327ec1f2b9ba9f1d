"""How a client reaches its servers: addresses, TLS, the token, balancing and retries."""

import json
import os
import re
import socket
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType
from typing import Any, cast

import grpc

from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted
from azul_engine.service.addresses import is_loopback
from azul_engine.service.client.exchanges import Exchange
from azul_engine.service.errors import ServiceError
from azul_engine.service.settings import check_token, read_token
from azul_engine.service.wire.status import error_for
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub

CA_VARIABLE = "AZUL_ENGINE_TLS_CA"
TLS_PREFIX = "tls://"
# Every call can be repeated safely. Watching health keeps calls off a replica that is draining.
SERVICE_CONFIG = {
    "loadBalancingConfig": [{"round_robin": {}}],
    "healthCheckConfig": {"serviceName": ""},
    "methodConfig": [
        {
            "name": [{"service": "azul_engine.v1.EngineService"}],
            "retryPolicy": {
                "maxAttempts": 5,
                "initialBackoff": "0.02s",
                "maxBackoff": "0.2s",
                "backoffMultiplier": 2,
                # A closing server cancels calls that it has not seen yet.
                "retryableStatusCodes": ["UNAVAILABLE", "CANCELLED"],
            },
        }
    ],
}


class Connection:
    def __init__(
        self, address: str | Sequence[str], token: str | None, tls_ca: str | os.PathLike[str] | None
    ) -> None:
        self.name = address if isinstance(address, str) else ",".join(address)
        places = [_split(part.strip().removeprefix(TLS_PREFIX)) for part in self.name.split(",")]
        self._options: list[tuple[str, Any]] = [
            ("grpc.service_config", json.dumps(SERVICE_CONFIG)),
            # Or a new client would inherit an old one's wait before reconnecting.
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.max_reconnect_backoff_ms", 2000),
        ]
        if all(is_loopback(host) for host, _ in places):
            self._options.append(("grpc.enable_http_proxy", 0))
        first = "{}:{}".format(*places[0])
        self._target = f"dns:///{first}"
        if len(places) > 1:
            self._target = "ipv4:" + ",".join(f"{_ipv4(host)}:{port}" for host, port in places)
            self._options.append(("grpc.default_authority", first))
        wants_tls = TLS_PREFIX in self.name or tls_ca is not None
        self._credentials = _credentials(tls_ca) if wants_tls else None
        token = read_token(None) if token is None else check_token(token)
        self._metadata = (("authorization", f"Bearer {token}"),) if token else ()

    def open(self) -> grpc.Channel:
        return cast(grpc.Channel, self._open(grpc))

    def open_async(self) -> grpc.aio.Channel:
        return cast(grpc.aio.Channel, self._open(grpc.aio))

    def send(self, exchange: Exchange[Any], timeout: float | None) -> Any:
        """What the stub returns: a response, something to await, or a stream of either kind."""
        method = getattr(self._stub, exchange.method)
        return method(exchange.request, timeout=timeout, metadata=self._metadata)

    def _open(self, api: ModuleType) -> object:
        if self._credentials is None:
            channel = api.insecure_channel(self._target, self._options)
        else:
            channel = api.secure_channel(self._target, self._credentials, self._options)
        self._stub = EngineServiceStub(channel)  # type: ignore[no-untyped-call]
        return channel

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as failure:
            raise error_for(cast(grpc.Call, failure), self.name) from None


def _split(address: str) -> tuple[str, int]:
    match = re.fullmatch(r"([\w.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})", address, re.ASCII)
    if not match or not 0 < int(match[2]) < 2**16:
        raise InputError(
            f"{quoted(address)} is not a server's address; write HOST:PORT or tls://HOST:PORT"
        )
    return match[1], int(match[2])


def _ipv4(host: str) -> str:
    """gRPC takes a list of replicas only as numbers."""
    try:
        return socket.gethostbyname(host)
    except (OSError, UnicodeError) as error:
        raise ServiceError(f"cannot find an IPv4 address for {host}: {error}") from None


def _credentials(tls_ca: str | os.PathLike[str] | None) -> grpc.ChannelCredentials:
    path = tls_ca or os.environ.get(CA_VARIABLE)
    try:
        return grpc.ssl_channel_credentials(Path(path).read_bytes() if path else None)
    except OSError as error:
        raise InputError(f"cannot read the CA certificate {path}: {error.strerror}") from None
