"""Which replica a call tries next, and when it gives up. Every call is safe to repeat.

gRPC's own retries stay within one channel, and would ask a lone busy server again and again.
"""

import time
from typing import Any, cast

import grpc
from grpc import StatusCode

from azul_engine.service.client.connection import PLAINTEXT_VARIABLE, Connection, Replica
from azul_engine.service.client.exchanges import Exchange
from azul_engine.service.client.failures import error_for, reason_for
from azul_engine.service.errors import ServiceError

# A closing server cancels calls that it has not seen yet.
UNREACHABLE = (StatusCode.UNAVAILABLE, StatusCode.CANCELLED)
PAUSES = (0.02, 0.04, 0.08, 0.16, 0.32, 0.64)  # in seconds, each after every replica has been tried
TRIES_PER_NAME = 4  # between pauses, since a name may stand for many replicas


class Attempts:
    def __init__(
        self, connection: Connection, exchange: Exchange[Any], timeout: float | None
    ) -> None:
        self.committed = False  # a stream that has delivered a message cannot begin again
        self._connection = connection
        self._exchange = exchange
        self._timeout = timeout
        self._started = time.monotonic()
        self._replica, *self._untried = connection.next_replicas()
        self._pauses = list(PAUSES)
        self._tried: list[Replica] = []
        self._spent_s = 0.0

    def send(self) -> Any:
        """What the stub returns: a response, something to await, or a stream of either kind."""
        method = getattr(self._replica.stub, self._exchange.method)
        timeout = None if self._timeout is None else self._timeout - self._spent_s
        request = self._exchange.request_after(self._spent_s)
        return method(request, timeout=timeout, metadata=self._connection.metadata(self._replica))

    def pause_after(self, failure: grpc.RpcError) -> float:
        """The seconds to wait before the next `send`. If there is to be none, raises the error."""
        call, connection, replica = cast(grpc.Call, failure), self._connection, self._replica
        error, code = error_for(call, replica.name), call.code()
        if code == StatusCode.UNAUTHENTICATED and connection.withholds_token(replica):
            error = ServiceError(
                f"{replica.name} needs the token, which is not sent beyond this machine without "
                f"TLS: call tls://{replica.name} or, on a network that you trust, "
                f"set {PLAINTEXT_VARIABLE}=1"
            )
        if connection.closed:
            raise error from None
        unreachable, refused = code in UNREACHABLE, reason_for(call) in ("BUSY", "SHUTTING_DOWN")
        silent = not refused and (unreachable or code == StatusCode.DEADLINE_EXCEEDED)
        if silent and len(connection.replicas) > 1:
            replica.set_aside(call.details() or code.name)
        if not (refused or unreachable):
            raise error from None
        self._tried.append(replica)
        if refused and replica.may_be_many and self._tried.count(replica) < TRIES_PER_NAME:
            self._untried.append(replica)
        pause = 0.0
        if unreachable and not self._untried and self._pauses:
            pause, self._untried, self._tried = self._pauses.pop(0), connection.next_replicas(), []
        self._spent_s = time.monotonic() + pause - self._started
        out_of_time = self._timeout is not None and self._spent_s >= self._timeout
        if self.committed or out_of_time or not self._untried:
            raise error from None
        self._replica = self._untried.pop(0)
        return pause
