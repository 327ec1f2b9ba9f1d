"""The calls that take a whole file or game."""

from azul_engine.game.documents import read_upload
from azul_engine.game.record import GameRecord
from azul_engine.service.wire.messages import read_record, record_message, step_message
from azul_engine.service.wire.positions import position_message
from azul_engine.service.wire.status import inside
from azul_engine.v1 import engine_pb2 as pb


def read_document(request: pb.ReadDocumentRequest) -> pb.ReadDocumentResponse:
    document, game, games, warnings = read_upload(request.content, request.game or None)
    if isinstance(document, GameRecord):
        record = record_message(document)
        return pb.ReadDocumentResponse(record=record, warnings=warnings, games=games, game=game)
    return pb.ReadDocumentResponse(position=position_message(document), warnings=warnings)


def replay_game(request: pb.ReplayGameRequest) -> pb.ReplayGameResponse:
    with inside("record"):
        record = read_record(request.record)
    start, steps = record.first_position(), record.replay()
    return pb.ReplayGameResponse(
        start=position_message(start),
        steps=[step_message(step.before, step.move, step.after) for step in steps],
        winners=record.ending_at(steps[-1].after if steps else start).winners,
    )
