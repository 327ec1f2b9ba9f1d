"""`azul-engine serve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from azul_engine.formats.duration import parse_duration
from azul_engine.service.settings import Limits, ServerSettings, read_token

LIMITS, SECURITY = "Limits", "Security"
DEFAULTS = Limits()


def _option(name: str, text: str, panel: str | None = None, **settings: Any) -> Any:
    variable = f"AZUL_ENGINE_{name.upper().replace('-', '_')}"
    return typer.Option(
        f"--{name}",
        help=text,
        envvar=variable,
        show_envvar=False,
        rich_help_panel=panel,
        **settings,
    )


def _time(name: str, text: str, panel: str | None = LIMITS) -> Any:
    return _option(name, text, panel, metavar="TIME")


def command(
    host: Annotated[str, _option("host", "The address to listen on.")] = ServerSettings.host,
    port: Annotated[int, _option("port", "The gRPC port; 0 is any free one.")] = 50051,
    http_port: Annotated[
        int | None, _option("http-port", "A port for Connect, gRPC-Web and /metrics.")
    ] = None,
    workers: Annotated[
        int, _option("workers", "Searches at once.", show_default="cores")
    ] = DEFAULTS.workers,
    weights: Annotated[
        Path | None, _option("weights", "Network weights to use instead of the shipped.")
    ] = None,
    grace: Annotated[
        str, _time("grace", "How long running calls get after SIGTERM.", None)
    ] = f"{ServerSettings.grace_s:g}s",
    log_level: Annotated[
        str, _option("log-level", "debug (every call), info (failed calls), warning or error.")
    ] = ServerSettings.log_level,
    max_queue: Annotated[
        int, _option("max-queue", "Searches that may wait.", LIMITS)
    ] = DEFAULTS.max_queue,
    max_wait: Annotated[
        str, _time("max-wait", "The longest wait for a worker.")
    ] = f"{DEFAULTS.max_wait_ms / 1000:g}s",
    min_time: Annotated[
        str, _time("min-time", "The floor to which load shortens a search.")
    ] = f"{DEFAULTS.min_time_ms:g}ms",
    max_time: Annotated[
        str, _time("max-time", "The longest search.")
    ] = f"{DEFAULTS.max_time_ms / 1000:g}s",
    max_review: Annotated[
        str, _time("max-review", "The most search time for one review.")
    ] = f"{DEFAULTS.max_review_ms / 1000:g}s",
    max_nodes: Annotated[
        int, _option("max-nodes", "The most nodes for a search.", LIMITS)
    ] = DEFAULTS.max_nodes,
    max_threads: Annotated[
        int, _option("max-threads", "The most threads for a search.", LIMITS, show_default="cores")
    ] = DEFAULTS.max_threads,
    max_memory_mb: Annotated[
        int, _option("max-memory-mb", "Each worker's tables, in MiB.", LIMITS)
    ] = DEFAULTS.max_memory_mb,
    max_message_bytes: Annotated[
        int, _option("max-message-bytes", "The largest request.", LIMITS)
    ] = DEFAULTS.max_message_bytes,
    tls_cert: Annotated[
        Path | None, _option("tls-cert", "A PEM certificate chain, for both ports.", SECURITY)
    ] = None,
    tls_key: Annotated[Path | None, _option("tls-key", "Its PEM key.", SECURITY)] = None,
    token_file: Annotated[
        Path | None,
        _option("token-file", "Holds the bearer token; or set AZUL_ENGINE_TOKEN.", SECURITY),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        _option("allow-origin", "A site whose pages may call. Repeatable.", SECURITY),
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        _option("allow-host", "A name that HTTP clients may call this by. Repeatable.", SECURITY),
    ] = None,
) -> None:
    """Serve the engine over gRPC, and over HTTP if asked.

    Every option can also come from the environment: --http-port is AZUL_ENGINE_HTTP_PORT.
    """
    from azul_engine.service.server.lifecycle import serve

    limits = Limits(
        workers=workers,
        max_queue=max_queue,
        max_wait_ms=parse_duration(max_wait),
        min_time_ms=parse_duration(min_time),
        max_time_ms=parse_duration(max_time),
        max_review_ms=parse_duration(max_review),
        max_nodes=max_nodes,
        max_threads=max_threads,
        max_memory_mb=max_memory_mb,
        max_message_bytes=max_message_bytes,
    )
    serve(
        ServerSettings(
            host=host,
            port=port,
            http_port=http_port,
            limits=limits,
            weights=weights,
            tls_cert=tls_cert,
            tls_key=tls_key,
            token=read_token(token_file),
            allowed_origins=tuple(allow_origin or ()),
            allowed_hosts=tuple(allow_host or ()),
            grace_s=parse_duration(grace) / 1000,
            log_level=log_level.lower(),
        )
    )
