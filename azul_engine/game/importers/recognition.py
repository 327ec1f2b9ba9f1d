"""Tells the kinds of game file apart."""

from azul_engine.formats.errors import DocumentError
from azul_engine.formats.json_text import MAX_RECORD_BYTES, parse_json
from azul_engine.formats.position_text import is_position_text
from azul_engine.formats.reader import normal_form
from azul_engine.game.importers.bga.envelope import is_bga_log, log_in_page
from azul_engine.game.importers.faience import import_faience, is_faience


def parse_document(text: str, error: type[DocumentError], first_line: int = 1) -> object:
    """Parse a JSON document, or the log inside a saved replay page."""
    if is_position_text(text):
        raise error.of("this is a position, not a game record")
    return log_in_page(text) or parse_json(text, MAX_RECORD_BYTES, error, first_line=first_line)


def is_game(document: object) -> bool:
    """Whether a parsed file is meant as a game, in any format, and not as a position."""
    is_ours = isinstance(document, dict) and "rounds" in map(normal_form, document)
    return is_ours or is_faience(document) or is_bga_log(document)


def as_our_record(document: object) -> object:
    """Rewrite another program's game. Anything else is left for our own reader to judge."""
    if is_faience(document):
        return import_faience(document)
    if is_bga_log(document):
        from azul_engine.game.importers.bga.replay import import_bga  # kept out of start-up

        return import_bga(document)
    return document
