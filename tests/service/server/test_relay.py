import asyncio
import socket
from pathlib import Path

import uvloop

from azul_engine.service.server.relay import Backend, ClientConnection


async def hang_up(reader, writer):
    await reader.read(1)
    writer.close()


async def echo(reader, writer):
    while data := await reader.read(2**16):
        writer.write(data)
        await writer.drain()
    writer.close()


def test_a_connection_passes_dead_and_dying_backends_and_loses_no_byte(tmp_path, monkeypatch):
    async def run():
        backends = [Backend(Path(name)) for name in ("dead", "dying", "sound")]
        async with (
            asyncio.timeout(60),
            await asyncio.start_unix_server(hang_up, "dying"),
            await asyncio.start_unix_server(echo, "sound"),
            await asyncio.get_running_loop().create_server(
                lambda: ClientConnection(lambda: backends), "127.0.0.1", 0
            ) as relay,
        ):
            reader, writer = await asyncio.open_connection(*relay.sockets[0].getsockname())
            for data in (b"hello", bytes(range(256)) * 2**16):  # more than any buffer holds
                writer.write(data)
                assert await reader.readexactly(len(data)) == data
            assert [each.connections for each in backends] == [0, 0, 1]
            writer.close()
            while backends[2].connections:
                await asyncio.sleep(0.001)

    monkeypatch.chdir(tmp_path)  # a socket's path has to be short
    uvloop.run(run())


def test_a_client_that_is_still_sending_gets_all_that_a_backend_wrote_before_it_closed(
    tmp_path, monkeypatch
):
    answer = bytes(range(256)) * 2**16  # more than any buffer holds

    async def answer_and_close(listener):
        loop = asyncio.get_running_loop()
        connection, _ = await loop.sock_accept(listener)
        with connection:
            await loop.sock_sendall(connection, answer)

    async def run():
        loop, received = asyncio.get_running_loop(), bytearray()
        with socket.create_server("backend", family=socket.AF_UNIX) as listener:
            listener.setblocking(False)
            async with (
                asyncio.timeout(60),
                asyncio.TaskGroup() as tasks,
                await loop.create_server(
                    lambda: ClientConnection(lambda: [Backend(Path("backend"))]), "127.0.0.1", 0
                ) as relay,
            ):
                tasks.create_task(answer_and_close(listener))
                with socket.create_connection(relay.sockets[0].getsockname()) as client:
                    client.setblocking(False)
                    while data := await loop.sock_recv(client, 2**14):
                        received += data
                        await loop.sock_sendall(client, b"!")  # as HTTP/2 acknowledges data
                        await asyncio.sleep(0)
        assert len(received) == len(answer)
        assert received == answer

    monkeypatch.chdir(tmp_path)
    uvloop.run(run())
