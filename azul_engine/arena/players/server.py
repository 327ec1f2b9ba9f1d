"""An engine behind a gRPC server."""

import time

from azul_engine.arena.players.base import Forfeit, MoveRequest
from azul_engine.arena.players.searching import SearchingPlayer
from azul_engine.arena.spec import EngineSpec
from azul_engine.search.options import SearchOptions
from azul_engine.search.results import Analysis
from azul_engine.service.client import Client
from azul_engine.service.errors import ServerBusyError, ServiceError, ServiceTimeoutError

_STARTUP_MS = 5000
_RETRY_SECONDS = 0.25


class ServerPlayer(SearchingPlayer):
    def __init__(self, spec: EngineSpec) -> None:
        super().__init__(spec)
        self._client = _connect(spec.target, (spec.startup_ms or _STARTUP_MS) / 1000)

    def _search(self, request: MoveRequest, options: SearchOptions) -> Analysis:
        try:
            return self._client.best_move(
                request.position, timeout=request.patience_seconds, **options.given()
            )
        except ServiceTimeoutError as error:
            raise Forfeit("timeout", str(error)) from None
        except ServerBusyError as error:
            raise Forfeit("error", str(error)) from None
        except ServiceError as error:
            raise Forfeit("crash", str(error)) from None

    def close(self) -> None:
        self._client.close()


def _connect(address: str, seconds: float) -> Client:
    """Keep trying for a while, since the server may have only just been started."""
    deadline = time.monotonic() + seconds
    while True:
        client = Client(address)
        try:
            client.info(timeout=seconds)
        except ServiceError:
            client.close()
            if time.monotonic() + _RETRY_SECONDS > deadline:
                raise
            time.sleep(_RETRY_SECONDS)
        else:
            return client
