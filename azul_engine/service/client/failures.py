"""From a failed call's status to an exception."""

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from azul_engine.formats.errors import (
    Fault,
    InputError,
    MoveTextError,
    PositionError,
    RecordError,
)
from azul_engine.formats.move_text import BrokenRuleError
from azul_engine.search.checks import OptionError
from azul_engine.search.options import NoMoveError
from azul_engine.service.errors import ServerBusyError, ServiceError, ServiceTimeoutError
from azul_engine.service.wire.status import DETAILS_KEY


def error_for(failure: grpc.Call, address: str) -> Exception:
    """What a client raises for a failed call: what the same mistake raises in-process."""
    message = failure.details() or ""
    info, faults = _read_details(failure)
    first = faults[0] if faults else Fault("", message)
    match info.reason, failure.code():
        case "BAD_POSITION", _:
            return PositionError(_without("position", faults))
        case "BAD_RECORD", _:
            return RecordError(_without("record", faults))
        case "BAD_MOVE_TEXT", _:
            return MoveTextError(first.message)
        case "ILLEGAL_MOVE", _:
            return BrokenRuleError(first.message, info.metadata["rule"])
        case "BAD_OPTION" | "OVER_LIMIT", _ if faults:
            return OptionError(first.field, first.message)
        case "WRONG_PHASE", _:
            return NoMoveError(message)
        case "BAD_MESSAGE" | "OVER_LIMIT", _:
            return InputError(message)
        case "BUSY", _:
            return ServerBusyError(f"{address}: {message}")
        case _, StatusCode.DEADLINE_EXCEEDED:
            return ServiceTimeoutError(f"{address} did not answer in time")
        case _, StatusCode.UNAVAILABLE:
            return ServiceError(f"cannot reach a server at {address}: {message}")
    return ServiceError(f"{address}: {message} ({failure.code().name})")


def reason_for(failure: grpc.Call) -> str:
    return str(_read_details(failure)[0].reason)


def _read_details(failure: grpc.Call) -> tuple[error_details_pb2.ErrorInfo, list[Fault]]:
    info, request = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for key, value in failure.trailing_metadata() or ():
        if key == DETAILS_KEY:
            for detail in status_pb2.Status.FromString(value).details:
                detail.Unpack(info) or detail.Unpack(request)
    return info, [Fault(each.field, each.description) for each in request.field_violations]


def _without(prefix: str, faults: list[Fault]) -> list[Fault]:
    return [Fault(field.removeprefix(prefix).removeprefix("."), cause) for field, cause in faults]
