"""The private socket between the supervisor and one of its processes."""

import asyncio
import pickle
import socket
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Self

from prometheus_client import Metric

from azul_engine.service.settings import ServerSettings

LENGTH_BYTES = 4

Order = Literal["drain", "hurry"]


class Assignment(NamedTuple):
    """The supervisor's first message. Each later one is an `Order`, or the text of /metrics."""

    settings: ServerSettings
    grpc_address: str | None
    http_descriptor: int | None


class Report(NamedTuple):
    """A process's heartbeat. One that cannot start sends its error instead."""

    metrics: list[Metric]
    wants_totals: bool


class Link(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    @classmethod
    async def over(cls, end: socket.socket) -> Self:
        return cls(*await asyncio.open_connection(sock=end))

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        if not self.writer.is_closing():
            self.writer.write(len(data).to_bytes(LENGTH_BYTES) + data)

    async def flush(self) -> None:
        with suppress(OSError):
            await self.writer.drain()

    async def receive(self) -> Any:
        """The next message; None once the other end has gone."""
        try:
            length = int.from_bytes(await self.reader.readexactly(LENGTH_BYTES))
            return pickle.loads(await self.reader.readexactly(length))
        except (EOFError, OSError):
            return None
