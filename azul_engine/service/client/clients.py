"""The blocking client and the asyncio one."""

import asyncio
import os
import time
from collections.abc import AsyncGenerator, Generator, Mapping, Sequence
from typing import Self, TypeVar, Unpack

import grpc

from azul_engine.game.move import Move
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.review.results import GradedMove, Summary
from azul_engine.search.results import Analysis
from azul_engine.service.client import exchanges
from azul_engine.service.client.attempts import Attempts
from azul_engine.service.client.connection import Connection
from azul_engine.service.client.exchanges import Exchange, RemoteArguments
from azul_engine.service.client.results import EngineInfo, GameStep, PlayedMove, PlayedTurn

Result = TypeVar("Result")
Seconds = float | None


class Client:
    """A connection to `HOST:PORT` or `tls://HOST:PORT`, or to a list of replicas. Thread-safe.

    Calls go to the replicas in turn, and on to the next if one is down or busy. `token` defaults
    to AZUL_ENGINE_TOKEN, and `tls_ca`, a private authority's PEM file, to AZUL_ENGINE_TLS_CA.
    Without TLS the token goes only to loopback, unless `allow_plaintext_token` is true; that
    defaults to AZUL_ENGINE_ALLOW_PLAINTEXT_TOKEN.
    """

    def __init__(
        self,
        address: str | Sequence[str] = "127.0.0.1:50051",
        *,
        token: str | None = None,
        tls_ca: str | os.PathLike[str] | None = None,
        allow_plaintext_token: bool | None = None,
    ) -> None:
        self._connection = Connection(address, token, tls_ca, allow_plaintext_token, grpc)

    def best_move(
        self, position: Position, *, timeout: Seconds = None, **options: Unpack[RemoteArguments]
    ) -> Analysis:
        return self._call(exchanges.search("BestMove", position, options), timeout)

    def analyse(
        self, position: Position, *, timeout: Seconds = None, **options: Unpack[RemoteArguments]
    ) -> Generator[Analysis, None, None]:
        """Improving analyses; only the last has a `stop_reason`. Closing it stops the search."""
        return self._stream(exchanges.search("Analyse", position, options), timeout)

    def new_game(
        self,
        players: int = 2,
        variant: str = "standard",
        *,
        seed: int | None = None,
        first_player: int = 0,
        timeout: Seconds = None,
    ) -> Position:
        return self._call(exchanges.new_game(players, variant, seed, first_player), timeout)

    def list_moves(self, position: Position, *, timeout: Seconds = None) -> list[Move]:
        return self._call(exchanges.list_moves(position), timeout)

    def play_move(
        self, position: Position, move: Move | str, *, timeout: Seconds = None
    ) -> PlayedMove:
        return self._call(exchanges.play_move(position, move), timeout)

    def play_turn(
        self,
        position: Position,
        move: Move | str | None = None,
        *,
        bots: Mapping[int, RemoteArguments] | None = None,
        seed: int | None = None,
        stop_at_deal: bool = False,
        max_steps: int | None = None,
        timeout: Seconds = None,
    ) -> PlayedTurn:
        """Play `move`, then deals and the `bots`, by seat, until a person must move."""
        turn = exchanges.play_turn(position, move, bots or {}, seed, stop_at_deal, max_steps)
        return self._call(turn, timeout)

    def replay_game(self, record: GameRecord, *, timeout: Seconds = None) -> list[GameStep]:
        return self._call(exchanges.replay_game(record), timeout)

    def deal(
        self,
        position: Position,
        seed: int | None = None,
        *,
        factories: Sequence[str] | None = None,
        timeout: Seconds = None,
    ) -> Position:
        return self._call(exchanges.deal(position, seed, factories), timeout)

    def review_game(
        self,
        record: GameRecord,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
        goal: str = "win",
        timeout: Seconds = None,
    ) -> Generator[GradedMove | Summary, None, None]:
        """Each move, graded, and then the summary."""
        return self._stream(exchanges.review_game(record, time_ms, nodes, seed, goal), timeout)

    def info(self, *, timeout: Seconds = None) -> EngineInfo:
        return self._call(exchanges.info(), timeout)

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _call(self, exchange: Exchange[Result], timeout: Seconds) -> Result:
        attempts = Attempts(self._connection, exchange, timeout)
        while True:
            try:
                return exchange.read(attempts.send())
            except grpc.RpcError as failure:
                time.sleep(attempts.pause_after(failure))

    def _stream(
        self, exchange: Exchange[Result], timeout: Seconds
    ) -> Generator[Result, None, None]:
        attempts = Attempts(self._connection, exchange, timeout)
        while True:
            responses = attempts.send()
            try:
                for response in responses:
                    attempts.committed = True
                    yield exchange.read(response)
                return
            except grpc.RpcError as failure:
                time.sleep(attempts.pause_after(failure))
            finally:
                responses.cancel()


class AsyncClient:
    """`Client` for asyncio. Create it in the event loop that will use it."""

    def __init__(
        self,
        address: str | Sequence[str] = "127.0.0.1:50051",
        *,
        token: str | None = None,
        tls_ca: str | os.PathLike[str] | None = None,
        allow_plaintext_token: bool | None = None,
    ) -> None:
        self._connection = Connection(address, token, tls_ca, allow_plaintext_token, grpc.aio)

    async def best_move(
        self, position: Position, *, timeout: Seconds = None, **options: Unpack[RemoteArguments]
    ) -> Analysis:
        return await self._call(exchanges.search("BestMove", position, options), timeout)

    def analyse(
        self, position: Position, *, timeout: Seconds = None, **options: Unpack[RemoteArguments]
    ) -> AsyncGenerator[Analysis, None]:
        return self._stream(exchanges.search("Analyse", position, options), timeout)

    async def new_game(
        self,
        players: int = 2,
        variant: str = "standard",
        *,
        seed: int | None = None,
        first_player: int = 0,
        timeout: Seconds = None,
    ) -> Position:
        return await self._call(exchanges.new_game(players, variant, seed, first_player), timeout)

    async def list_moves(self, position: Position, *, timeout: Seconds = None) -> list[Move]:
        return await self._call(exchanges.list_moves(position), timeout)

    async def play_move(
        self, position: Position, move: Move | str, *, timeout: Seconds = None
    ) -> PlayedMove:
        return await self._call(exchanges.play_move(position, move), timeout)

    async def play_turn(
        self,
        position: Position,
        move: Move | str | None = None,
        *,
        bots: Mapping[int, RemoteArguments] | None = None,
        seed: int | None = None,
        stop_at_deal: bool = False,
        max_steps: int | None = None,
        timeout: Seconds = None,
    ) -> PlayedTurn:
        turn = exchanges.play_turn(position, move, bots or {}, seed, stop_at_deal, max_steps)
        return await self._call(turn, timeout)

    async def replay_game(self, record: GameRecord, *, timeout: Seconds = None) -> list[GameStep]:
        return await self._call(exchanges.replay_game(record), timeout)

    async def deal(
        self,
        position: Position,
        seed: int | None = None,
        *,
        factories: Sequence[str] | None = None,
        timeout: Seconds = None,
    ) -> Position:
        return await self._call(exchanges.deal(position, seed, factories), timeout)

    def review_game(
        self,
        record: GameRecord,
        *,
        time_ms: float | None = None,
        nodes: int | None = None,
        seed: int | None = None,
        goal: str = "win",
        timeout: Seconds = None,
    ) -> AsyncGenerator[GradedMove | Summary, None]:
        return self._stream(exchanges.review_game(record, time_ms, nodes, seed, goal), timeout)

    async def info(self, *, timeout: Seconds = None) -> EngineInfo:
        return await self._call(exchanges.info(), timeout)

    async def close(self) -> None:
        await asyncio.gather(*self._connection.close())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def _call(self, exchange: Exchange[Result], timeout: Seconds) -> Result:
        attempts = Attempts(self._connection, exchange, timeout)
        while True:
            try:
                return exchange.read(await attempts.send())
            except grpc.RpcError as failure:
                await asyncio.sleep(attempts.pause_after(failure))

    async def _stream(
        self, exchange: Exchange[Result], timeout: Seconds
    ) -> AsyncGenerator[Result, None]:
        attempts = Attempts(self._connection, exchange, timeout)
        while True:
            responses = attempts.send()
            try:
                async for response in responses:
                    attempts.committed = True
                    yield exchange.read(response)
                return
            except grpc.RpcError as failure:
                await asyncio.sleep(attempts.pause_after(failure))
            finally:
                responses.cancel()
