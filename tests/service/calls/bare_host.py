"""Makes every call in JSON, in a Python like a browser's: no gRPC, no TLS and no threads.

Run it as a program. It prints each call's responses.
"""

import asyncio
import base64
import json
import sys
import threading
from pathlib import Path


class InlineRunner:
    def __init__(self, engine):
        self._engine = engine

    async def search(self, search, progress):
        return self._engine.run(search.position, search.plan, None, progress)

    async def run_whole(self, work, seconds):
        return work(self._engine, None)

    async def read(self, work):
        return work()


async def main(record):
    from azul_engine import Engine, Position
    from azul_engine.service.calls.handlers import Handlers
    from azul_engine.service.calls.timing import arriving_now
    from azul_engine.service.limits import Limits
    from azul_engine.service.wire.messages import json_document
    from azul_engine.service.wire.methods import METHODS
    from azul_engine.service.wire.status import refusal_for

    limits, opening = Limits(), Position.new().deal(seed=1)
    handlers = Handlers(InlineRunner(Engine(memory_mb=16)), limits)
    methods = {method.name: method for method in METHODS}

    async def call(name, request):
        method = methods[name]
        message = method.read(json.dumps(request).encode(), True, limits.max_message_bytes)
        answer = getattr(handlers, name)(message, arriving_now(None))
        responses = [each async for each in answer] if method.streams else [await answer]
        return list(map(json_document, responses))

    at = {"position": opening.to_dict()}
    requests = {
        "BestMove": at | {"nodes": 1000, "seed": 1},
        "Analyse": at | {"nodes": 1000, "seed": 1},
        "NewGame": {"seed": 1},
        "CheckPosition": at,
        "ListMoves": at,
        "PlayMove": at | {"move": opening.legal_moves()[0].text},
        "Deal": {"position": Position.new().to_dict(), "seed": 1},
        "PlayTurn": at | {"bots": [{"seat": seat, "level": 1} for seat in (0, 1)]},
        "ReplayGame": {"record": json.loads(record)},
        "ReviewGame": {"record": json.loads(record), "nodes": 100},
        "ReadDocument": {"content": base64.b64encode(record).decode()},
        "GetEngineInfo": {},
    }
    answers = {name: await call(name, requests[name]) for name in methods}
    try:
        await call("BestMove", at | {"level": 11})
    except Exception as error:
        answers["refused"] = refusal_for(error).status().code
    print(json.dumps(answers))


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(["grpc", "uvloop", "prometheus_client", "ssl"]))
    del threading.Thread.start
    asyncio.run(main(Path(sys.argv[1]).read_bytes()))
