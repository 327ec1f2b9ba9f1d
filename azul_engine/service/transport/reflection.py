"""Standard server reflection, adapted so that grpcurl takes a position file as it is."""

from collections.abc import AsyncIterator, Sequence
from functools import cache
from typing import Any

from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_reflection.v1alpha import reflection

from azul_engine.v1 import engine_pb2 as pb

NO_SEAT = "-1"  # what `grpcurl -emit-defaults` then prints for an absent marker, rather than seat 0


async def reflect(
    requests: Any, services: Sequence[str], user_agent: str, context: Any
) -> AsyncIterator[Any]:
    standard: Any = reflection.aio.ReflectionServicer([*services, reflection.SERVICE_NAME])
    async for response in standard.ServerReflectionInfo(requests, context):
        if user_agent.startswith("grpcurl"):
            files = response.file_descriptor_response.file_descriptor_proto
            for index, file in enumerate(files):
                if FileDescriptorProto.FromString(file).name == pb.DESCRIPTOR.name:
                    files[index] = _schema_for_grpcurl()
        yield response


@cache
def _schema_for_grpcurl() -> bytes:
    """Our schema in proto2, which is the same on the wire.

    Position files have `"marker": null`. Protobuf's JSON allows that, but grpcurl refuses null
    for any member of a oneof, which is how proto3 describes an `optional` field.
    """
    schema = FileDescriptorProto.FromString(pb.DESCRIPTOR.serialized_pb)
    schema.syntax = "proto2"
    for message in schema.message_type:
        for field in message.field:
            field.ClearField("proto3_optional")
            if (message.name, field.name) == ("Position", "marker"):
                _leave_oneof(message, field)
    return schema.SerializeToString()


def _leave_oneof(message: Any, field: Any) -> None:
    index = field.oneof_index
    field.ClearField("oneof_index")
    field.default_value = NO_SEAT
    del message.oneof_decl[index]
    for other in message.field:
        if other.oneof_index > index:
            other.oneof_index -= 1
