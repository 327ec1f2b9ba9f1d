"""How a client reaches its servers: addresses, TLS, the token and keepalive."""

import json
import logging
import os
import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from types import ModuleType
from typing import Any

import grpc
from grpc_health.v1.health_pb2 import HealthCheckRequest
from grpc_health.v1.health_pb2_grpc import HealthStub

from azul_engine.formats.errors import InputError
from azul_engine.formats.wording import quoted
from azul_engine.service.addresses import is_loopback, is_numeric
from azul_engine.service.settings import check_token, read_token
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub

logger = logging.getLogger("azul_engine.service.client")

CA_VARIABLE = "AZUL_ENGINE_TLS_CA"
PLAINTEXT_VARIABLE = "AZUL_ENGINE_ALLOW_PLAINTEXT_TOKEN"
TLS_PREFIX = "tls://"
SERVICE_CONFIG = json.dumps(
    {
        # For a name with several addresses. Health is not watched: gRPC would then send nothing to
        # a lone server or a proxy during the drain delay, which is there to keep taking calls.
        "loadBalancingConfig": [{"round_robin": {}}],
        # A health check can go out on the connection that is just being dropped. That is no answer.
        "methodConfig": [
            {
                "name": [{"service": "grpc.health.v1.Health"}],
                "retryPolicy": {
                    "retryableStatusCodes": ["UNAVAILABLE"],
                    "maxAttempts": 5,
                    "initialBackoff": "0.1s",
                    "backoffMultiplier": 2,
                    "maxBackoff": "1s",
                },
            }
        ],
    }
)
# A frozen replica holds a call for a ping's interval, its timeout and one try to reconnect.
KEEPALIVE_MS, ANSWER_MS = 10_000, 5000
CHANNEL_OPTIONS = (
    ("grpc.service_config", SERVICE_CONFIG),
    # Or a new client would inherit an old one's wait before reconnecting.
    ("grpc.use_local_subchannel_pool", 1),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.min_reconnect_backoff_ms", ANSWER_MS),  # despite its name, the time to connect in
    ("grpc.keepalive_time_ms", KEEPALIVE_MS),
    ("grpc.keepalive_timeout_ms", ANSWER_MS),
    ("grpc.http2.ping_timeout_ms", ANSWER_MS),
    ("grpc.http2.max_pings_without_data", 0),
    ("grpc.dns_min_time_between_resolutions_ms", 5000),
    ("grpc.max_receive_message_length", -1),  # the steps of a very long game pass the usual 4 MiB
)


class Replica:
    """One address. Each has its own channel, since a channel checks certificates by one name."""

    def __init__(
        self, host: str, port: int, credentials: grpc.ChannelCredentials | None, api: ModuleType
    ) -> None:
        self.name = f"{host}:{port}"
        self.may_be_many = not (is_numeric(host) or is_loopback(host))  # gRPC does not say
        self.is_private = credentials is not None or is_loopback(host)
        options = [*CHANNEL_OPTIONS, ("grpc.enable_http_proxy", int(not is_loopback(host)))]
        if credentials is None:
            self.channel = api.insecure_channel(f"dns:///{self.name}", options)
        else:
            self.channel = api.secure_channel(f"dns:///{self.name}", credentials, options)
        self.stub = EngineServiceStub(self.channel)  # type: ignore[no-untyped-call]
        self._probe: Any = None

    @property
    def in_use(self) -> bool:
        return self._probe is None or self._probe.done()

    def set_aside(self, cause: str) -> None:
        """Take it out of use until it answers a health check."""
        if self.in_use:
            logger.warning("%s gets no calls until it is healthy again: %s", self.name, cause)
            check = HealthStub(self.channel).Check  # type: ignore[attr-defined]
            start = getattr(check, "future", check)  # an asyncio call starts by itself
            self._probe = start(HealthCheckRequest(), wait_for_ready=True)


class Connection:
    """`api` is `grpc` or `grpc.aio`."""

    def __init__(
        self,
        address: str | Sequence[str],
        token: str | None,
        tls_ca: str | os.PathLike[str] | None,
        allow_plaintext_token: bool | None,
        api: ModuleType,
    ) -> None:
        self.name = address if isinstance(address, str) else ",".join(address)
        places = [_split(part.strip().removeprefix(TLS_PREFIX)) for part in self.name.split(",")]
        wants_tls = TLS_PREFIX in self.name or tls_ca is not None
        credentials = _credentials(tls_ca) if wants_tls else None
        self._token = read_token(None) if token is None else check_token(token)
        if allow_plaintext_token is None:
            setting = os.environ.get(PLAINTEXT_VARIABLE) or "0"
            if setting not in ("0", "1"):
                raise InputError(f"{PLAINTEXT_VARIABLE} must be 1 or 0, not {quoted(setting)}")
            allow_plaintext_token = setting == "1"
        self._allow_plaintext_token = allow_plaintext_token
        self.replicas = [Replica(host, port, credentials, api) for host, port in places]
        self.closed = False
        self._turns = count()

    def withholds_token(self, replica: Replica) -> bool:
        """Whether there is a token, which others could read on its way there."""
        return bool(self._token) and not (replica.is_private or self._allow_plaintext_token)

    def metadata(self, replica: Replica) -> tuple[tuple[str, str], ...]:
        if self._token is None or self.withholds_token(replica):
            return ()
        return (("authorization", f"Bearer {self._token}"),)

    def next_replicas(self) -> list[Replica]:
        """Those in use, beginning with the one whose turn it is; or else all of them."""
        replicas = [each for each in self.replicas if each.in_use] or self.replicas
        first = next(self._turns) % len(replicas)
        return replicas[first:] + replicas[:first]

    def close(self) -> list[Any]:
        """With `grpc.aio`, the results are to be awaited."""
        self.closed = True
        return [replica.channel.close() for replica in self.replicas]


def _split(address: str) -> tuple[str, int]:
    match = re.fullmatch(r"([\w.-]+|\[[0-9A-Fa-f:.]+\]):([0-9]{1,5})", address, re.ASCII)
    if not match or not 0 < int(match[2]) < 2**16:
        raise InputError(
            f"{quoted(address)} is not a server's address; write HOST:PORT or tls://HOST:PORT"
        )
    return match[1], int(match[2])


def _credentials(tls_ca: str | os.PathLike[str] | None) -> grpc.ChannelCredentials:
    path = tls_ca or os.environ.get(CA_VARIABLE)
    try:
        return grpc.ssl_channel_credentials(Path(path).read_bytes() if path else None)
    except OSError as error:
        raise InputError(f"cannot read the CA certificate {path}: {error.strerror}") from None
