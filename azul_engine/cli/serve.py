"""`azul-engine serve`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from azul_engine.formats.duration import parse_duration
from azul_engine.formats.wording import quoted
from azul_engine.service.cores import core_count
from azul_engine.service.limits import Limits
from azul_engine.service.settings import ServerSettings, read_token

LIMITS, SECURITY, FLEET = "Limits", "Security", "Behind a balancer"
DEFAULTS = Limits()
DEFAULT_PORT = 50051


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


def _port(name: str, text: str, default: int | None) -> Any:
    """Kubernetes sets AZUL_ENGINE_PORT to tcp://HOST:PORT for a Service named azul-engine."""

    def read(context: typer.Context, option: typer.CallbackParam, value: str | None) -> int | None:
        source = context.get_parameter_source(option.name or "")
        injected = source and source.name == "ENVIRONMENT" and str(value).startswith("tcp://")
        if value is None or injected:
            return default
        try:
            return int(value)
        except ValueError:
            raise typer.BadParameter(f"{quoted(value)} is not a port's number") from None

    return _option(name, text, callback=read, parser=str, metavar="PORT")


def command(
    host: Annotated[str, _option("host", "The address to listen on.")] = ServerSettings.host,
    port: Annotated[
        int, _port("port", "The gRPC port; 0 is any free one.", DEFAULT_PORT)
    ] = DEFAULT_PORT,
    http_port: Annotated[
        int | None, _port("http-port", "A port for Connect, gRPC-Web and /metrics.", None)
    ] = None,
    processes: Annotated[int, _option("processes", "Server processes behind those ports.")] = 1,
    workers: Annotated[
        int | None,
        _option("workers", "Searches at once, in each process.", show_default="its share of cores"),
    ] = None,
    weights: Annotated[
        Path | None, _option("weights", "Network weights to use instead of the shipped.")
    ] = None,
    grace: Annotated[
        str, _time("grace", "How long running calls get after SIGTERM.", None)
    ] = f"{ServerSettings.grace_s:g}s",
    log_level: Annotated[
        str, _option("log-level", "debug (every call), info (failed calls), warning or error.")
    ] = ServerSettings.log_level,
    drain_delay: Annotated[
        str | None, _time("drain-delay", "How long after SIGTERM new calls are still taken.", FLEET)
    ] = None,
    max_connection_age: Annotated[
        str, _time("max-connection-age", "When a gRPC client is asked to connect again.", FLEET)
    ] = f"{ServerSettings.max_connection_age_s:g}s",
    http_idle_time: Annotated[
        str, _time("http-idle-time", "How long an idle HTTP connection stays open.", FLEET)
    ] = f"{ServerSettings.http_idle_s:g}s",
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
    from azul_engine.service.server.supervisor import supervise

    limits = Limits(
        workers=max(core_count() // max(processes, 1), 1) if workers is None else workers,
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
    run = supervise if processes > 1 else serve
    run(
        ServerSettings(
            host=host,
            port=port,
            http_port=http_port,
            processes=processes,
            limits=limits,
            weights=weights,
            tls_cert=tls_cert,
            tls_key=tls_key,
            token=read_token(token_file),
            allowed_origins=tuple(allow_origin or ()),
            allowed_hosts=tuple(allow_host or ()),
            drain_delay_s=parse_duration(drain_delay) / 1000 if drain_delay else 0,
            grace_s=parse_duration(grace) / 1000,
            max_connection_age_s=parse_duration(max_connection_age) / 1000,
            http_idle_s=parse_duration(http_idle_time) / 1000,
            log_level=log_level.lower(),
        )
    )
