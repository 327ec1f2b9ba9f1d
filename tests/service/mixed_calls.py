"""A seeded mixture of valid, malformed and cancelled calls, for a test and the soak bench."""

import asyncio
from collections import Counter

import grpc

from azul_engine.service.wire.positions import position_message
from azul_engine.v1 import engine_pb2 as pb
from azul_engine.v1.engine_pb2_grpc import EngineServiceStub
from tests.game.games import SIX_GAMES, random_game

TIMEOUT_S = 30
METHODS = list(pb.DESCRIPTOR.services_by_name["EngineService"].methods)


def positions_to_move(games=SIX_GAMES):
    return [
        position
        for seed, (players, variant) in enumerate(games)
        for position in random_game(seed, players, variant)
        if position.phase in ("offer", "tiling")
    ]


class MixedCalls:
    """`outcomes` counts status codes, and ILLEGAL_MOVE for a move that the rules refuse."""

    def __init__(self, channel, random):
        self.outcomes = Counter()
        self._channel, self._stub, self._random = channel, EngineServiceStub(channel), random
        self._cases = [
            (position_message(position), [move.text for move in position.legal_moves()])
            for position in positions_to_move()
        ]

    async def call(self):
        kinds = (self._search, self._play, self._damaged, self._cancelled)
        [kind] = self._random.choices(kinds, weights=(4, 2, 3, 1))
        try:
            outcome = await kind(*self._random.choice(self._cases))
        except grpc.aio.AioRpcError as error:
            outcome = error.code().name
        self.outcomes[outcome or "OK"] += 1

    async def _search(self, position, legal):
        limit = self._random.choice([{"level": 3}, {"nodes": 2000}, {"time_ms": 1}])
        searcher = self._random.choice(["auto", "mcts", "expectimax"])
        request = pb.BestMoveRequest(position=position, searcher=searcher, **limit)
        response = await self._stub.BestMove(request, timeout=TIMEOUT_S)
        return None if response.move.text in legal else "ILLEGAL_MOVE"

    async def _play(self, position, legal):
        request = pb.PlayMoveRequest(position=position, move=self._random.choice(legal))
        await self._stub.PlayMove(request, timeout=TIMEOUT_S)

    async def _damaged(self, position, legal):
        """A search request with some bytes changed, sent to any of the calls."""
        data = bytearray(pb.BestMoveRequest(position=position, level=1).SerializeToString())
        for _ in range(self._random.randint(1, 3)):
            # The level stays, or a request that is still valid would search for a second.
            place = self._random.randrange(len(data) - 2)
            data[place] = self._random.choice([*b"BYRKW.", self._random.randrange(256)])
        method = self._random.choice(METHODS)
        call = self._channel.unary_stream(f"/{method.containing_service.full_name}/{method.name}")
        async for _ in call(bytes(data), timeout=TIMEOUT_S):
            pass

    async def _cancelled(self, position, legal):
        name = self._random.choice(["BestMove", "Analyse"])
        request = getattr(pb, f"{name}Request")(position=position, time_ms=5000)
        call = getattr(self._stub, name)(request, timeout=TIMEOUT_S)
        await asyncio.sleep(self._random.random() * 0.005)
        call.cancel()
        return (await call.code()).name
