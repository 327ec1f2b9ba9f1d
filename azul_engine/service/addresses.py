"""Host names, and the sockets that a server listens on."""

import errno
import ipaddress
import socket

from azul_engine.formats.errors import EngineFailure
from azul_engine.service.errors import PortBusyError

BACKLOG = 2048  # connections that wait to be accepted


def is_numeric(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def is_loopback(host: str) -> bool:
    """Whether a host certainly means this machine. Names are not looked up."""
    if is_numeric(host):
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def join_address(host: str, port: int) -> str:
    host = host.strip("[]")
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def listen(host: str, port: int, option: str) -> socket.socket:
    """Claim a port. `option` is the flag that a person would change if that fails."""
    try:
        candidates = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        # IPv4 first. The protocol is spelt out, or asyncio would leave Nagle's delay on.
        family, kind, protocol, _, address = min(candidates, key=lambda found: found[0])
        listener = socket.socket(family, kind, protocol)
        try:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind(address)
            listener.listen(BACKLOG)
        except OSError:
            listener.close()
            raise
    except (OSError, UnicodeError) as error:
        where = join_address(host, port)
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise PortBusyError(
                f"{where} is already in use: stop the program that has it, or change {option}"
            ) from None
        raise EngineFailure(f"cannot listen on {where}: {error}") from None
    return listener


def reserve(host: str, port: int, option: str) -> socket.socket:
    """Hold a port for processes that will each listen on it with SO_REUSEPORT.

    It is first claimed without that option, as is any port of ours, so two servers never share one.
    """
    with listen(host, port, option) as probe:
        family, address = probe.family, probe.getsockname()
    holder = socket.socket(family)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)  # despite closing connections
    holder.bind(address)
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 0)  # held, though it never listens
    return holder
