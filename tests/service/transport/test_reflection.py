import grpc
import pytest
from google.protobuf import descriptor_pool, json_format, message_factory
from grpc_reflection.v1alpha.proto_reflection_descriptor_database import (
    ProtoReflectionDescriptorDatabase,
)
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from azul_engine import Position
from azul_engine.service.wire.positions import read_position
from azul_engine.v1 import engine_pb2 as pb
from tests.game.games import example_document


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_each_version_describes_every_service_that_it_lists(server, version):
    name = f"grpc.reflection.{version}.ServerReflection"
    method = server.channel.stream_stream(
        f"/{name}/ServerReflectionInfo",
        ServerReflectionRequest.SerializeToString,
        ServerReflectionResponse.FromString,
    )
    [listed] = method(iter([ServerReflectionRequest(list_services="")]))
    services = [service.name for service in listed.list_services_response.service]
    assert {name, "azul_engine.v1.EngineService", "grpc.health.v1.Health"} <= set(services)
    symbols = [*services, "google.rpc.BadRequest"]
    answers = method(ServerReflectionRequest(file_containing_symbol=each) for each in symbols)
    assert [each.HasField("file_descriptor_response") for each in answers] == [True] * len(symbols)


@pytest.mark.parametrize("agent", ["grpcurl/v1.9.3", "other"])
def test_only_grpcurl_is_shown_a_marker_outside_a_oneof(server, agent):
    options = [("grpc.primary_user_agent", agent), ("grpc.enable_http_proxy", 0)]
    with grpc.insecure_channel(server.address, options) as channel:
        pool = descriptor_pool.DescriptorPool(ProtoReflectionDescriptorDatabase(channel))
        schema = pool.FindMessageTypeByName("azul_engine.v1.Position")
    assert (schema.fields_by_name["marker"].containing_oneof is None) == (agent != "other")
    for marker in (None, 0, 1):
        document = example_document() | {"marker": marker}
        message = json_format.ParseDict(document, message_factory.GetMessageClass(schema)())
        sent = read_position(pb.Position.FromString(message.SerializeToString()))
        assert sent == Position.from_dict(document)
