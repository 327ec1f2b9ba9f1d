"""Passes each connection on the gRPC port to one of several server processes.

gRPC for Python cannot take over a listening socket. Its own way to share a port, SO_REUSEPORT,
lets any other server of the same user join silently, and spreads connections only by chance.
"""

import asyncio
import socket
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import cast

MAX_GREETING_BYTES = 2**16
READ_BYTES = 2**16
LINGER_SECONDS = 30


@dataclass(eq=False)
class Backend:
    path: Path  # of its Unix socket
    connections: int = 0


class _Half(asyncio.Protocol):
    """One of a relayed connection's two sockets. It reads no faster than the other can write."""

    transport: asyncio.Transport
    other: "_Half | None" = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        if self.other is not None and not self.other.transport.is_closing():
            self.other.transport.write(data)

    def pause_writing(self) -> None:
        if self.other is not None:
            self.other.transport.pause_reading()

    def resume_writing(self) -> None:
        if self.other is not None:
            self.other.transport.resume_reading()


class ClientConnection(_Half):
    """A client's connection, which goes to the backend that has fewest.

    A dying process can still accept, just when its clients come back. So the client's greeting is
    kept until a backend answers it, for the next to try.
    """

    def __init__(self, backends: Callable[[], Sequence[Backend]]) -> None:
        self.greeting: bytearray | None = bytearray()
        self._untried = sorted(backends(), key=lambda each: each.connections)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.join_backend()

    def data_received(self, data: bytes) -> None:
        if self.greeting is not None:
            self.greeting += data
            if len(self.greeting) > MAX_GREETING_BYTES and self.other is not None:
                self.greeting = None
        super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        if self.other is not None:
            self.other.transport.close()

    def join_backend(self) -> None:
        self.other = None
        while self._untried and self.greeting is not None and not self.transport.is_closing():
            backend = self._untried.pop(0)
            with suppress(OSError):
                inner = _connect(backend.path, self.transport.get_extra_info("peername"))
                backend.connections += 1
                protocol = partial(_BackendConnection, backend, self, inner)
                joining = asyncio.get_running_loop().create_unix_connection(protocol, sock=inner)
                self._joining = asyncio.create_task(joining)
                return
        self._close_gently()

    def _close_gently(self) -> None:
        """Bytes that reach a closed socket reset it, and what it had yet to send is lost."""
        self.greeting = None
        if not self.transport.is_closing():
            self.transport.resume_reading()
            self.transport.write_eof()
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.close)


class _BackendConnection(_Half):
    def __init__(self, backend: Backend, client: ClientConnection, inner: socket.socket) -> None:
        self._backend, self._socket = backend, inner
        self.other = self._client = client

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._client.other = self
        self.transport.write(bytes(self._client.greeting or b""))
        if self._client.transport.is_closing():
            self.transport.close()

    def data_received(self, data: bytes) -> None:
        self._client.greeting = None
        super().data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        # A failed write ends the transport at once, though the last answers may still be unread.
        with suppress(OSError):
            while error is not None and (data := self._socket.recv(READ_BYTES)):
                self.data_received(data)
        self._backend.connections -= 1
        self._client.join_backend()  # which closes a connection that was under way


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
