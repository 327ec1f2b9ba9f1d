"""Requests, and what a refusal holds, as a frontend with only the generated code sees them."""

from types import SimpleNamespace

import grpc
import pytest
from google.rpc.error_details_pb2 import BadRequest, ErrorInfo
from grpc_status import rpc_status

from azul_engine import Position
from azul_engine.service.wire.positions import position_message
from azul_engine.v1 import engine_pb2 as pb

# Four players on the gray wall: no search of this ends before its budget does.
OPENING = Position.new(4, "gray").deal(seed=1)
MINUTE_MS = 60_000


def best_move(position=OPENING, **options):
    return pb.BestMoveRequest(position=position_message(position), **options)


def analyse(position=OPENING, **options):
    return pb.AnalyseRequest(position=position_message(position), **options)


def refusal(method, request, **options):
    with pytest.raises(grpc.RpcError) as caught:
        response = method(request, **options)
        list(response)  # a stream fails only when it is read
    info, violations = ErrorInfo(), BadRequest()
    for detail in rpc_status.from_call(caught.value).details:
        assert detail.Unpack(info) or detail.Unpack(violations)
    return SimpleNamespace(
        code=caught.value.code().name,
        message=caught.value.details(),
        reason=info.reason,
        metadata=dict(info.metadata),
        words=[each.localized_message.message for each in violations.field_violations],
        fields={each.field: each.description for each in violations.field_violations},
    )
