"""The calls of EngineService, and how their requests are decoded."""

from typing import NamedTuple

from google.protobuf import message_factory
from google.protobuf.message import DecodeError, Message

from azul_engine.formats.errors import Fault
from azul_engine.service.wire.json_requests import read_json_request
from azul_engine.service.wire.status import invalid, too_large
from azul_engine.v1 import engine_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["EngineService"]


class Method(NamedTuple):
    name: str
    request: type[Message]
    response: type[Message]
    streams: bool

    def read(self, payload: bytes, is_json: bool, max_bytes: int) -> Message:
        """The request, or a Refusal."""
        if len(payload) > max_bytes:
            raise too_large(max_bytes)
        try:
            if is_json:
                return read_json_request(payload, self.request())
            return self.request.FromString(payload)
        except (DecodeError, ValueError, RecursionError) as error:
            cause = f"not a valid {self.name}Request: {' '.join(str(error).split())}"
            raise invalid("BAD_MESSAGE", [Fault("", cause)]) from None


METHODS = [
    Method(
        method.name,
        message_factory.GetMessageClass(method.input_type),
        message_factory.GetMessageClass(method.output_type),
        method.server_streaming,
    )
    for method in SERVICE.methods
]
