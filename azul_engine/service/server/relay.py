"""Passes each connection on the gRPC port to one of several server processes.

gRPC for Python cannot take over a listening socket. Its own way to share a port, SO_REUSEPORT,
lets any other server of the same user join silently, and spreads connections only by chance.
"""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import cast


@dataclass(eq=False)
class Backend:
    path: Path  # of its Unix socket
    connections: int = 0


class _Half(asyncio.Protocol):
    """One of a relayed connection's two sockets. It reads no faster than the other can write."""

    transport: asyncio.Transport
    other: "_Half"

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if not self.other.transport.is_closing():
            self.other.transport.write(data)

    def pause_writing(self) -> None:
        self.other.transport.pause_reading()

    def resume_writing(self) -> None:
        self.other.transport.resume_reading()

    def connection_lost(self, error: Exception | None) -> None:
        self.other.transport.close()


class ClientConnection(_Half):
    """A client's connection, which goes to the backend that has fewest."""

    def __init__(self, backends: Callable[[], Sequence[Backend]]) -> None:
        self._backends = backends
        self._backend: Backend | None = None
        self._early: list[bytes] | None = []  # what came before the backend's socket was ready

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        for backend in sorted(self._backends(), key=lambda each: each.connections):
            with suppress(OSError):  # it has just died
                inner = _connect(backend.path, transport.get_extra_info("peername"))
                self._backend = backend
                backend.connections += 1
                self._joining = asyncio.create_task(self._join(inner))
                return
        transport.close()

    def data_received(self, data: bytes) -> None:
        if self._early is None:
            super().data_received(data)
        else:
            self._early.append(data)

    def connection_lost(self, error: Exception | None) -> None:
        if self._backend is not None:
            self._backend.connections -= 1
        if self._early is None:
            super().connection_lost(error)

    async def _join(self, inner: socket.socket) -> None:
        self.other = _Half()
        self.other.other = self
        await asyncio.get_running_loop().create_unix_connection(lambda: self.other, sock=inner)
        early, self._early = self._early or [], None
        self.data_received(b"".join(early))
        if self.transport.is_closing():
            self.other.transport.close()


def _connect(path: Path, peer: tuple[str, int] | None) -> socket.socket:
    inner = socket.socket(socket.AF_UNIX)
    try:
        inner.setblocking(False)
        if peer is not None:
            # The backend sees this socket's name as its peer, and so can log the real client.
            name = path.with_name(f"{peer[0]}:{peer[1]}")
            with suppress(OSError):  # too long a path
                inner.bind(str(name))
                name.unlink()
        inner.connect(str(path))
    except OSError:
        inner.close()
        raise
    return inner
