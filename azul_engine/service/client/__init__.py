"""Typed clients that take and return our own types.

Bad input raises what it would in-process; any other failure is a `ServiceError`. Each `timeout`
is the call's deadline in seconds, before which a search answers with its best move so far.
"""

from azul_engine.service.client.clients import AsyncClient, Client
from azul_engine.service.client.results import EngineInfo, GameStep, PlayedMove, PlayedTurn
from azul_engine.service.errors import ServerBusyError, ServiceError, ServiceTimeoutError

__all__ = [
    "AsyncClient",
    "Client",
    "EngineInfo",
    "GameStep",
    "PlayedMove",
    "PlayedTurn",
    "ServerBusyError",
    "ServiceError",
    "ServiceTimeoutError",
]
