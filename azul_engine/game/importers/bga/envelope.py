"""Finds a log's packets in the archive's reply, a saved replay page or an extension's export."""

import json
import re

from azul_engine.formats.errors import RecordError
from azul_engine.formats.json_text import MAX_RECORD_BYTES, check_limits
from azul_engine.formats.wording import printable
from azul_engine.game.importers.values import Value

_PAGE = re.compile(r"\s*+(?:<|(?:var\s+)?g_gamelogs\b)")
_ASSIGNMENT = re.compile(r"g_gamelogs\s*+=\s*+(?=[{\[])")
_MAX_ERROR_LENGTH = 200


def log_in_page(text: str) -> object | None:
    """The log that a web page holds; None if the text is not a web page."""
    if not _PAGE.match(text):
        return None
    check_limits(text, MAX_RECORD_BYTES, RecordError)
    if assignment := _ASSIGNMENT.search(text):
        try:
            log: object = json.JSONDecoder().raw_decode(text, assignment.end())[0]
        except (ValueError, RecursionError):
            raise RecordError.of("the game log in this page is cut short or damaged") from None
        if is_bga_log(log):
            return log
    raise RecordError.of(
        "this is a web page with no game log in it; on Board Game Arena, open the game's replay "
        "and save that page as HTML"
    )


def is_bga_log(document: object) -> bool:
    reply = Value(document)
    is_error = reply.get("status").raw in (0, "0") and bool(reply.get("error").text())
    return is_error or _packet_list(reply) is not None


def packets_of(document: object) -> list[Value]:
    reply = Value(document)
    if (packets := _packet_list(reply)) is None:
        error = printable(reply.get("error").text()[:_MAX_ERROR_LENGTH])
        raise RecordError.of(f"Board Game Arena sent an error in place of the log: {error}")
    return packets.items()


def roster_of(document: object) -> dict[int, str]:
    """The names by id, which only the extension's export lists."""
    export = Value(document)
    if not _is_export(export) or export.get("players").raw is None:
        return {}
    players = export.get("players").by_number()
    return {player: entry.get("name").text() or entry.text() for player, entry in players}


def _is_export(document: Value) -> bool:
    return isinstance(document.get("packets").raw, list)


def _packet_list(reply: Value) -> Value | None:
    if _is_export(reply):
        return reply.get("packets")
    data = reply.get("data")
    for candidate in (data.get("logs", "data"), reply.get("logs", "data"), reply):
        packets = candidate.raw
        if isinstance(packets, list) and packets and Value(packets[0]).get("channel").text():
            return candidate
    return None
