"""A gRPC server that does nothing but answer: the limit for `service_load bot-moves`."""

import json
import sys

import grpc
import uvloop


async def answer(request: bytes, context: object) -> bytes:
    return b""


async def serve() -> None:
    server = grpc.aio.server()
    handlers = {"BestMove": grpc.unary_unary_rpc_method_handler(answer)}
    server.add_registered_method_handlers("azul_engine.v1.EngineService", handlers)
    address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    await server.start()
    print(json.dumps({"event": "listening", "grpc": address, "http_url": None}), file=sys.stderr)
    await server.wait_for_termination()


if __name__ == "__main__":
    uvloop.run(serve())
