"""Uploaded files, read as the command line reads them."""

from io import BytesIO

from azul_engine.formats.errors import PositionError
from azul_engine.formats.json_text import MAX_RECORD_BYTES, parse_json
from azul_engine.formats.reader import normal_form
from azul_engine.formats.record_files import count_records, record_text
from azul_engine.game.position import Position
from azul_engine.game.record import GameRecord
from azul_engine.service.wire.messages import position_message, record_message
from azul_engine.v1 import engine_pb2 as pb


def read_document(request: pb.ReadDocumentRequest) -> pb.ReadDocumentResponse:
    text = record_text(BytesIO(request.content), request.game or 1)
    document = parse_json(text, MAX_RECORD_BYTES, PositionError)
    if isinstance(document, dict) and "rounds" in map(normal_form, document):
        record = GameRecord.from_dict(document)
        return pb.ReadDocumentResponse(
            record=record_message(record),
            warnings=record.first_position().warnings,
            games=count_records(BytesIO(request.content)),
        )
    position = Position.from_json(request.content)
    return pb.ReadDocumentResponse(position=position_message(position), warnings=position.warnings)
