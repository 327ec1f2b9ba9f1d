"""What an operator can set. Everything is checked before a port is opened."""

import math
import os
import re
import ssl
from dataclasses import dataclass, field
from pathlib import Path

from azul_engine.formats.errors import InputError
from azul_engine.service.addresses import is_loopback
from azul_engine.service.limits import MAX_LIMIT, Limits

TOKEN_VARIABLE = "AZUL_ENGINE_TOKEN"
LOG_LEVELS = ("debug", "info", "warning", "error")
MAX_PROCESSES = 256


def check_token(token: str) -> str:
    if not re.fullmatch(r"[!-~]+", token):
        raise InputError("a token must be one word of printable ASCII, and not empty")
    return token


def read_token(token_file: Path | None) -> str | None:
    """The bearer token from a file, or else the environment. An empty one is an error."""
    if token_file is not None:
        try:
            return check_token(token_file.read_text("utf-8-sig", "replace").strip())
        except (OSError, InputError) as error:
            raise InputError(f"--token-file: {error}") from None
    if (token := os.environ.get(TOKEN_VARIABLE)) is None:
        return None
    try:
        return check_token(token.strip())
    except InputError as error:
        raise InputError(f"{TOKEN_VARIABLE}: {error}") from None


@dataclass(frozen=True)
class ServerSettings:
    """A port of 0 is any free one, and None is no such port."""

    host: str = "127.0.0.1"
    port: int | None = 50051
    http_port: int | None = None
    processes: int = 1
    limits: Limits = field(default_factory=Limits)  # of each process
    weights: Path | None = None
    tls_cert: Path | None = None
    tls_key: Path | None = None
    token: str | None = field(default=None, repr=False)
    allowed_origins: tuple[str, ...] = ()
    allowed_hosts: tuple[str, ...] = ()
    static_directory: Path | None = None
    drain_delay_s: float = 0
    grace_s: float = 25
    max_connection_age_s: float = 300
    http_idle_s: float = 620  # a balancer must be the one to close, and Google's waits 600 s
    log_level: str = "info"

    def __post_init__(self) -> None:
        if not self.host.strip():
            raise InputError("--host must not be empty")
        for option, port in (("--port", self.port), ("--http-port", self.http_port)):
            if port is not None and not 0 <= port <= 65535:
                raise InputError(f"{option} must be from 0 to 65535, not {port}")
        if self.port and self.port == self.http_port:
            raise InputError("--port and --http-port must differ")
        if not 1 <= self.processes <= MAX_PROCESSES:
            raise InputError(f"--processes must be from 1 to {MAX_PROCESSES}, not {self.processes}")
        if not (0 <= self.grace_s < math.inf and 0 <= self.drain_delay_s < math.inf):
            raise InputError("--grace and --drain-delay must not be negative")
        for option, seconds in (
            ("--max-connection-age", self.max_connection_age_s),
            ("--http-idle-time", self.http_idle_s),
        ):
            if not 0.1 <= seconds <= MAX_LIMIT // 1000:
                raise InputError(f"{option} must be from 100ms to {MAX_LIMIT // 1000}s")
        if self.log_level not in LOG_LEVELS:
            raise InputError(f"--log-level must be one of {', '.join(LOG_LEVELS)}")
        if self.token is not None:
            check_token(self.token)
        for origin in self.allowed_origins:
            if not re.fullmatch(r"\*|[a-z][a-z0-9+.-]*://[^/\sA-Z*]+", origin):
                raise InputError(
                    f"--allow-origin: write {origin!r} as a browser sends it, in lower case and "
                    "without a path, such as https://example.com"
                )
        self._check_certificate()

    def _check_certificate(self) -> None:
        if self.tls_cert is None and self.tls_key is None:
            return
        if self.tls_cert is None or self.tls_key is None:
            raise InputError("--tls-cert and --tls-key go together")
        for option, path in (("--tls-cert", self.tls_cert), ("--tls-key", self.tls_key)):
            if not path.is_file():
                raise InputError(f"{option}: {path} is not a file")
        try:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(self.tls_cert, self.tls_key, password="")
        except OSError as error:
            raise InputError(
                f"{self.tls_cert} and {self.tls_key} must be a PEM certificate and its "
                f"unencrypted key: {error}"
            ) from None

    def exposure_warning(self) -> str | None:
        """What is missing, if the server can be reached from other machines."""
        protections = {"TLS": self.tls_cert, "a token": self.token}
        missing = [name for name, value in protections.items() if value is None]
        if is_loopback(self.host) or not missing:
            return None
        return f"listening on {self.host}, beyond this machine, without {' or '.join(missing)}"
