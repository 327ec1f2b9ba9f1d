"""From a game record document to its values. Whether they make a game is left to replay."""

from collections.abc import Mapping
from typing import NamedTuple

from azul_engine.formats.deals import read_factories
from azul_engine.formats.errors import Fault, MoveTextError, PositionError, RecordError
from azul_engine.formats.move_text import read_move
from azul_engine.formats.position_reader import read_position
from azul_engine.formats.reader import Reader, join_path
from azul_engine.formats.wording import counted, quoted
from azul_engine.rules.fields import LAST_ROUND, PLAYER_COUNTS, VARIANTS, StateFields, Variant

_MAX_MOVES_PER_ROUND = 100
_MAX_MOVES = _MAX_MOVES_PER_ROUND * LAST_ROUND


class RoundRecord(NamedTuple):
    """One round. `factories` is None if the record starts inside it.

    `scores` are after tiling and before end bonuses; `legal` counts the moves open before each.
    """

    factories: tuple[str, ...] | None
    moves: tuple[str, ...] = ()
    scores: tuple[int, ...] | None = None
    legal: tuple[int, ...] | None = None


class Termination(NamedTuple):
    """A forfeit by `player`, which ends the game; the others share the win."""

    cause: str
    player: int


class Resignation(NamedTuple):
    """`player` left after `move` moves of the record, and comes last; the game may go on."""

    player: int
    move: int


class RecordFields(NamedTuple):
    variant: Variant
    players: int
    first_player: int
    rounds: tuple[RoundRecord, ...]
    final_scores: tuple[int, ...] | None
    winners: tuple[int, ...] | None
    names: tuple[str, ...] | None
    id: str | None
    source: str | None
    start: tuple[StateFields, list[str]] | None
    termination: Termination | None
    resignations: tuple[Resignation, ...] | None


def read_record(document: object, *, strict: bool = False) -> RecordFields:
    """Return a record's values, or raise RecordError with every fault."""
    if isinstance(document, Mapping) and "factories" in document and "rounds" not in document:
        raise RecordError([Fault("", "this is a position, not a game record")])
    return _RecordReader(RecordError, strict=strict).read(document)


class _RecordReader(Reader):
    """An empty list is an absent one, as it is in protobuf."""

    def read(self, document: object) -> RecordFields:
        given = self.document(document, "game record", ("version", *RecordFields._fields))
        self.require(given, "", "rounds", "each round's factories and moves")
        variant = self.choice(given.get("variant"), "variant", VARIANTS)
        players = self.integer(
            given.get("players"), "players", min(PLAYER_COUNTS), max(PLAYER_COUNTS)
        )
        first_player = self.seat(
            given.get("first_player"), "first_player", players or max(PLAYER_COUNTS)
        )
        start = self._start(given["start"]) if "start" in given else None
        if start:
            fields = start[0]
            self._agree("variant", variant, fields.variant)
            self._agree("players", players, len(fields.players))
            self._agree("first_player", first_player, fields.first_player)
            variant, players, first_player = (
                fields.variant,
                len(fields.players),
                fields.first_player,
            )
        elif "start" not in given:
            self.require(given, "", "players", "the number of players")

        record = RecordFields(
            variant or "standard",
            players or 2,
            first_player or 0,
            self._rounds(given.get("rounds"), start[0].round if start else 1),
            self._counts(given.get("final_scores"), "final_scores"),
            self._counts(given.get("winners"), "winners"),
            self._names(given.get("names"), players),
            self._id(given.get("id")),
            self.text(given.get("source"), "source"),
            start,
            self._termination(given.get("termination"), players or max(PLAYER_COUNTS)),
            self._resignations(given.get("resignations"), players or max(PLAYER_COUNTS)),
        )
        self.finish()
        return record

    def _start(self, value: object) -> tuple[StateFields, list[str]] | None:
        try:
            return read_position(value, strict=self.strict)
        except PositionError as error:
            for field, message in error.faults:
                self.fault(join_path("start", field), message)
            return None

    def _agree(self, key: str, stated: object, in_start: object) -> None:
        if stated is not None and stated != in_start:
            self.fault(key, f"is {stated}, but the start position has {in_start}")

    def _bounded(self, value: object, path: str, limit: int) -> list[tuple[str, object]]:
        items = self.words(value, path) or ()
        if len(items) > limit:
            self.fault(path, f"has {len(items)} entries, more than any game needs")
            return []
        return [(f"{path}[{index}]", item) for index, item in enumerate(items)]

    def _rounds(self, value: object, first: int) -> tuple[RoundRecord, ...]:
        entries = self._bounded(self.items(value, "rounds"), "rounds", LAST_ROUND)
        return tuple(self._round(item, path, n) for n, (path, item) in enumerate(entries, first))

    def _round(self, value: object, path: str, number: int) -> RoundRecord:
        given = self.members(value, path, RoundRecord._fields) or {}
        factories = read_factories(self, given.get("factories"), f"{path}.factories")
        moves = self._bounded(given.get("moves"), f"{path}.moves", _MAX_MOVES_PER_ROUND)
        return RoundRecord(
            factories or None,
            tuple(
                self._move(move, field, f"round {number}, move {count}")
                for count, (field, move) in enumerate(moves, 1)
            ),
            self._counts(given.get("scores"), f"{path}.scores"),
            self._counts(given.get("legal"), f"{path}.legal"),
        )

    def _move(self, value: object, path: str, place: str) -> str:
        try:
            return read_move(value)
        except MoveTextError as error:
            self.fault(path, f"{place}: {error}")
            return ""

    def _counts(self, value: object, path: str) -> tuple[int, ...] | None:
        counts = []
        for field, item in self._bounded(value, path, _MAX_MOVES_PER_ROUND):
            if item is None:
                self.fault(field, "must be a whole number, not null")
            counts.append(self.integer(item, field, 0, 10_000) or 0)
        return tuple(counts) or None

    def _names(self, value: object, players: int | None) -> tuple[str, ...] | None:
        entries = self._bounded(self.items(value, "names"), "names", _MAX_MOVES_PER_ROUND)
        if entries and players and len(entries) != players:
            self.fault("names", f"has {counted(len(entries), 'name')} for {players} players")
        return tuple(self.text(item, path) or "" for path, item in entries) or None

    def _id(self, value: object) -> str | None:
        is_number = type(value) in (int, float) and not self.strict
        return quoted(value).removesuffix(".0") if is_number else self.text(value, "id")

    def _termination(self, value: object, players: int) -> Termination | None:
        given = None if value is None else self.members(value, "termination", Termination._fields)
        if given is None:
            return None
        self.require(given, "termination", "cause", 'why the game was forfeited, such as "timeout"')
        self.require(given, "termination", "player", "the seat that forfeited")
        return Termination(
            self.text(given.get("cause"), "termination.cause") or "",
            self.seat(given.get("player"), "termination.player", players) or 0,
        )

    def _resignations(self, value: object, players: int) -> tuple[Resignation, ...] | None:
        entries = self._bounded(self.items(value, "resignations"), "resignations", players)
        return tuple(self._resignation(item, path, players) for path, item in entries) or None

    def _resignation(self, value: object, path: str, players: int) -> Resignation:
        given = self.members(value, path, Resignation._fields)
        if given is None:
            return Resignation(0, 0)
        self.require(given, path, "player", "the seat that resigned")
        self.require(given, path, "move", "how many moves had been played by then")
        return Resignation(
            self.seat(given.get("player"), f"{path}.player", players) or 0,
            self.integer(given.get("move"), f"{path}.move", 0, _MAX_MOVES) or 0,
        )
