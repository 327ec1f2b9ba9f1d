"""Errors on the wire: from our exceptions to a google.rpc status."""

from collections.abc import Iterable

from google.rpc import code_pb2, error_details_pb2, status_pb2

from azul_engine.formats.errors import (
    DocumentError,
    Fault,
    IllegalMoveError,
    InputError,
    RecordError,
)
from azul_engine.formats.move_text import BrokenRuleError
from azul_engine.formats.reader import join_path
from azul_engine.search.checks import OptionError
from azul_engine.search.options import NoMoveError
from azul_engine.service.errors import ServerBusyError

DOMAIN = "azul-engine"
DETAILS_KEY = "grpc-status-details-bin"
# A status travels in headers, of which gRPC clients accept 8 KiB. It holds its message twice, once
# percent-encoded, and the faults again as details.
MESSAGE_BYTES = 1000
FAULT_BYTES = 2400
FAULT_FRAMING_BYTES = 8
PUSHBACK_KEY = "grpc-retry-pushback-ms"


class Refusal(Exception):
    """A failed call, for any transport. `reason` and `rule` go in its google.rpc.ErrorInfo."""

    def __init__(
        self,
        code: str,  # its name in google.rpc.Code
        reason: str,
        message: str = "",
        faults: Iterable[Fault] = (),
        rule: str = "",
    ) -> None:
        self.code = code
        self.reason = reason
        self.metadata = {"rule": rule} if rule else {}
        self.faults = _fitting(list(faults))
        self.message = _clipped(message or "; ".join(map(str, self.faults)))
        super().__init__(self.message)

    def status(self) -> status_pb2.Status:
        status = status_pb2.Status(code=code_pb2.Code.Value(self.code), message=self.message)
        if self.faults:
            request = error_details_pb2.BadRequest()
            for fault in self.faults:
                request.field_violations.add(field=fault.field, description=fault.message)
            for fault, violation in zip(self.faults, request.field_violations, strict=True):
                words = fault.in_words()
                if request.ByteSize() + len(words.encode()) < FAULT_BYTES:
                    violation.localized_message.locale = "en"
                    violation.localized_message.message = words
            status.details.add().Pack(request)
        info = error_details_pb2.ErrorInfo(
            reason=self.reason, domain=DOMAIN, metadata=self.metadata
        )
        status.details.add().Pack(info)
        return status

    def trailers(self) -> list[tuple[str, str | bytes]]:
        trailers: list[tuple[str, str | bytes]] = [(DETAILS_KEY, self.status().SerializeToString())]
        if self.reason == "OVER_LIMIT":
            # A client that retries RESOURCE_EXHAUSTED, for BUSY's sake, is told not to.
            trailers.append((PUSHBACK_KEY, "-1"))
        return trailers


def invalid(reason: str, faults: Iterable[Fault]) -> Refusal:
    return Refusal("INVALID_ARGUMENT", reason, faults=faults)


def wrong_phase(message: str) -> Refusal:
    fault = Fault("position.phase", message)
    return Refusal("FAILED_PRECONDITION", "WRONG_PHASE", message, [fault])


def shutting_down() -> Refusal:
    return Refusal("UNAVAILABLE", "SHUTTING_DOWN", "the server is shutting down")


def too_large(max_bytes: int) -> Refusal:
    message = f"the request is over this server's max_message_bytes of {max_bytes}"
    return Refusal("RESOURCE_EXHAUSTED", "OVER_LIMIT", message)


class inside:
    """Gives the faults of a document, of options or of a move their whole path in the request.

    It is on every call's path, where `contextmanager` would cost several times as much.
    """

    def __init__(self, field: str) -> None:
        self._field = field

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        match error:
            case None:
                pass
            case DocumentError():
                raise type(error)(self._moved(error.faults)) from None
            case OptionError():
                raise OptionError(join_path(self._field, error.field), error.message) from None
            case IllegalMoveError():
                raise _bad_move(error, self._field) from None
            case Refusal():
                raise Refusal(error.code, error.reason, faults=self._moved(error.faults)) from None

    def _moved(self, faults: Iterable[Fault]) -> list[Fault]:
        return [Fault(join_path(self._field, fault.field), fault.message) for fault in faults]


def _bad_move(error: IllegalMoveError, field: str) -> Refusal:
    faults = [Fault(field, str(error))]
    if isinstance(error, BrokenRuleError):
        return Refusal("INVALID_ARGUMENT", "ILLEGAL_MOVE", faults=faults, rule=error.rule)
    return invalid("BAD_MOVE_TEXT", faults)


def refusal_for(error: Exception) -> Refusal | None:
    """None if the error is the server's own fault."""
    match error:
        case Refusal():
            return error
        case ServerBusyError():
            return Refusal("RESOURCE_EXHAUSTED", "BUSY", str(error))
        case RecordError():
            return invalid("BAD_RECORD", error.faults)
        case DocumentError():
            return invalid("BAD_POSITION", error.faults)
        case IllegalMoveError():
            return _bad_move(error, "move")
        case OptionError():
            return invalid("BAD_OPTION", [Fault(error.field, error.message)])
        case NoMoveError():
            return wrong_phase(str(error))
        case InputError():
            return invalid("BAD_MESSAGE", [Fault("", str(error))])
    return None


def _clipped(text: str) -> str:
    data = text.encode(errors="replace")
    return data[:MESSAGE_BYTES].decode(errors="ignore") + "..." * (len(data) > MESSAGE_BYTES)


def _fitting(faults: list[Fault]) -> list[Fault]:
    kept: list[Fault] = []
    room = FAULT_BYTES
    for field, message in faults:
        fault = Fault(_clipped(field), _clipped(message))
        room -= len(str(fault).encode()) + FAULT_FRAMING_BYTES
        if room < 0:
            return [*kept, Fault("", f"and {len(faults) - len(kept)} more faults")]
        kept.append(fault)
    return kept
