"""Server reflection: grpcio's, with two things that it lacks.

It knows only the protocol's version v1alpha, which is v1 under another name. And with its schema
grpcurl refuses the `"marker": null` of a position file, which users pipe straight into a call.
"""

from collections.abc import AsyncIterator, Sequence
from functools import cache
from typing import Any

from google.protobuf import descriptor_pool, text_format
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from google.rpc import error_details_pb2, status_pb2
from grpc_health.v1 import health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from azul_engine.v1 import engine_pb2 as pb

REFLECTION_SERVICES = ("grpc.reflection.v1.ServerReflection", reflection.SERVICE_NAME)
NO_SEAT = "-1"  # what `grpcurl -emit-defaults` then prints for an absent marker, rather than seat 0


async def reflect(
    requests: Any, services: Sequence[str], user_agent: str, context: Any
) -> AsyncIterator[Any]:
    standard: Any = reflection.aio.ReflectionServicer([*services, *REFLECTION_SERVICES], _pool())
    async for response in standard.ServerReflectionInfo(requests, context):
        if user_agent.startswith("grpcurl"):
            files = response.file_descriptor_response.file_descriptor_proto
            for index, file in enumerate(files):
                if FileDescriptorProto.FromString(file).name == pb.DESCRIPTOR.name:
                    files[index] = _schema_for_grpcurl()
        yield response


@cache
def _pool() -> descriptor_pool.DescriptorPool:
    """The schemas of the services that we list. v1's is v1alpha's, renamed."""
    pool = descriptor_pool.DescriptorPool()
    for module in (pb, health_pb2, reflection_pb2):
        pool.AddSerializedFile(module.DESCRIPTOR.serialized_pb)
    for file in (error_details_pb2.DESCRIPTOR, status_pb2.DESCRIPTOR):  # for a status's details
        for each in (*file.dependencies, file):
            pool.AddSerializedFile(each.serialized_pb)
    alpha = FileDescriptorProto.FromString(reflection_pb2.DESCRIPTOR.serialized_pb)
    renamed = text_format.MessageToString(alpha).replace("v1alpha", "v1")
    pool.Add(text_format.Parse(renamed, FileDescriptorProto()))
    return pool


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
