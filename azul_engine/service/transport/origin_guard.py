"""Keeps web pages that the operator did not allow away from the HTTP port."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from azul_engine.service.addresses import is_loopback, is_numeric
from azul_engine.service.settings import ServerSettings

MONITORING_PATHS = ("/healthz", "/metrics")


def host_name(host_header: str) -> str:
    try:
        return urlsplit(f"//{host_header}").hostname or ""
    except ValueError:
        return ""


class OriginGuard:
    """Refuses a foreign Origin, and the foreign Host that DNS rebinding gives a page."""

    def __init__(self, app: ASGIApp, settings: ServerSettings) -> None:
        self._app = app
        self._origins = settings.allowed_origins
        self._hosts = {host_name(host) for host in settings.allowed_hosts} - {""}
        self._checks_host = is_loopback(settings.host) or bool(self._hosts)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cause = self._objection(Headers(scope=scope), scope["path"])
        app = self._app
        if cause is not None:
            app = JSONResponse({"code": "permission_denied", "message": cause}, 403)
        await app(scope, receive, send)

    def _objection(self, headers: Headers, path: str) -> str | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        name = host_name(host)
        # Probes and scrapes give a pod's own address, or no Host. Rebinding needs a name.
        monitoring = path in MONITORING_PATHS and (not host or is_numeric(name))
        if self._checks_host and not (monitoring or is_loopback(name) or name in self._hosts):
            return f"the Host {host!r} is not this server's; see --allow-host"
        if origin is None or origin in (f"http://{host}", f"https://{host}"):
            return None
        if origin in self._origins or "*" in self._origins:
            return None
        return f"pages from {origin!r} may not use this server; see --allow-origin"
