"""From a position document to checked fields, with what is absent worked out."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from azul_engine.formats import position_checks as checks
from azul_engine.formats.deals import MAX_FACTORIES_READ
from azul_engine.formats.errors import Fault, PositionError
from azul_engine.formats.reader import Reader
from azul_engine.formats.tiles import (
    ANY_TILE,
    EMPTY,
    MARKER,
    WALL_SIZE,
    read_color_counts,
    read_tiles,
    read_wall_row,
    standard_letter,
)
from azul_engine.rules.fields import (
    LAST_ROUND,
    PHASES,
    PLAYER_COUNTS,
    VARIANTS,
    BoardFields,
    Phase,
    StateFields,
    Variant,
)

_Value = TypeVar("_Value")
_KEYS = ("version", *StateFields._fields)
_EMPTY_ROW = EMPTY * WALL_SIZE
_NO_BAG = "bag and lid are not given, so every unseen tile is taken to be in the bag"


def read_position(document: object, *, strict: bool = False) -> tuple[StateFields, list[str]]:
    """Return a position's fields and what was assumed, or raise PositionError with every fault."""
    if isinstance(document, Mapping) and "rounds" in document and "factories" not in document:
        raise PositionError([Fault("", "this is a game record, not a position")])
    return _PositionReader(strict).read(document)


class _PositionReader(Reader):
    """A value at fault is read as empty, and checks that would only echo that fault are skipped."""

    def __init__(self, strict: bool) -> None:
        super().__init__(PositionError, strict=strict)
        self._all_tiles_read = True
        self._marker_places: list[tuple[str, int | None]] = []
        self._warnings: list[str] = []

    def read(self, document: object) -> tuple[StateFields, list[str]]:
        given = self.document(document, "position", _KEYS)
        self.require(given, "", "to_move", "the seat of the player to move, counted from 0")
        variant = self.choice(given.get("variant", "standard"), "variant", VARIANTS)
        phase = self.choice(given.get("phase"), "phase", PHASES)
        round_number = self.integer(given.get("round"), "round", 1, LAST_ROUND)
        factories = self._factories(given)
        center = self._heap_with_marker(given.get("center"), "center", None)
        boards = self._boards(given, variant, phase)
        seats = len(boards) if len(boards) in PLAYER_COUNTS else max(PLAYER_COUNTS)
        to_move = self.seat(given.get("to_move"), "to_move", seats)
        first_player = self.seat(given.get("first_player"), "first_player", seats)
        marker = self._marker(self.seat(given.get("marker"), "marker", seats))
        bag, lid = (
            self._note_unread(read_color_counts(self, given[key], key)) if key in given else None
            for key in ("bag", "lid")
        )

        if factories is not None and len(boards) in PLAYER_COUNTS:
            checks.check_factory_count(self, factories, len(boards))
        factories = factories or ()
        unseen = checks.count_unseen(self, factories, center, boards)
        if bag is None and lid is None:
            self._warnings.append(_NO_BAG)
        bag, lid = checks.complete_supply(self, unseen, bag, lid, exact=self._all_tiles_read)
        phase = phase or _infer_phase(factories, center, boards, any(bag + lid))
        round_number = round_number or checks.longest_wall_row(boards) + 1
        if first_player is None and to_move is not None:
            moves_made = factories.count("") if phase in ("offer", "tiling") else 0
            first_player = (to_move - moves_made) % seats

        fields = StateFields(
            variant or "standard",
            phase,
            round_number,
            first_player or 0,
            to_move or 0,
            marker,
            factories,
            center,
            boards,
            bag,
            lid,
        )
        checks.check_wall_rows_against_phase(self, fields)
        checks.check_factory_sizes(self, fields)
        if self._all_tiles_read:
            checks.check_center(self, fields)
            if variant is not None:
                checks.check_phase(self, fields, mover_known=to_move is not None)
        self.finish()
        return fields, self._warnings + checks.oddities(fields)

    def _factories(self, given: Mapping[str, object]) -> tuple[str, ...] | None:
        self.require(given, "", "factories", 'the tiles on each factory, "" for an empty one')
        items = self.words(given.get("factories"), "factories")
        if items is not None and len(items) > MAX_FACTORIES_READ:
            self.fault("factories", f"a game has 5, 7 or 9 factories, not {len(items)}")
            items = None
        if items is None:
            self._all_tiles_read = False
            return None
        return tuple(
            self._note_unread(read_tiles(self, item, f"factories[{index}]")) or ""
            for index, item in enumerate(items)
        )

    def _boards(
        self, given: Mapping[str, object], variant: Variant | None, phase: Phase | None
    ) -> tuple[BoardFields, ...]:
        self.require(given, "", "players", "a list with each player's board")
        items = self.items(given.get("players"), "players")
        if items is None or len(items) not in PLAYER_COUNTS:
            self._all_tiles_read = False
            if items is not None:
                self.fault("players", f"a game has 2 to 4 players, not {len(items)}")
        boards = (items or ())[: max(PLAYER_COUNTS) + 1]
        return tuple(self._board(board, seat, variant, phase) for seat, board in enumerate(boards))

    def _board(
        self, value: object, seat: int, variant: Variant | None, phase: Phase | None
    ) -> BoardFields:
        path = f"players[{seat}]"
        faults_before = len(self.faults)
        given = self.members(value, path, BoardFields._fields) or {}
        self._all_tiles_read &= len(self.faults) == faults_before
        lines = self._five(given.get("lines"), f"{path}.lines", read_tiles, "")
        wall = self._five(given.get("wall"), f"{path}.wall", read_wall_row, _EMPTY_ROW)
        wall = tuple(self._color_row(cells, row, path, variant) for row, cells in enumerate(wall))
        limit = checks.score_limit(wall, phase)
        score = self.integer(given.get("score"), f"{path}.score", 0, limit)
        floor = self._heap_with_marker(given.get("floor"), f"{path}.floor", seat)
        board = BoardFields(score or 0, lines, wall, floor)
        checks.check_board(self, board, path, variant)
        return board

    def _five(
        self,
        value: object,
        path: str,
        read: Callable[[Reader, object, str], str | None],
        empty: str,
    ) -> tuple[str, ...]:
        items = self._note_unread(self.words([] if value is None else value, path))
        if items and len(items) != WALL_SIZE:
            self.fault(path, f"must have 5 entries, not {len(items)}; an empty one is {empty!r}")
            self._all_tiles_read = False
            items = None
        return tuple(
            self._note_unread(read(self, item, f"{path}[{row}]")) or empty
            for row, item in enumerate(items or [empty] * WALL_SIZE)
        )

    def _color_row(self, cells: str, row: int, path: str, variant: Variant | None) -> str:
        if ANY_TILE not in cells:
            return cells
        if variant == "gray":
            self.fault(f"{path}.wall[{row}]", "on the gray wall a tile needs its colour, not 'x'")
            self._all_tiles_read = False
            return cells.replace(ANY_TILE, EMPTY)
        return "".join(
            standard_letter(row, column) if cell == ANY_TILE else cell
            for column, cell in enumerate(cells)
        )

    def _heap_with_marker(self, value: object, path: str, holder: int | None) -> str:
        tiles = self._note_unread(read_tiles(self, value, path, marker=True)) or ""
        if tiles.count(MARKER) > 1:
            self.fault(path, "lists the marker ('1') more than once")
        if MARKER in tiles:
            self._marker_places.append((path, holder))
        return tiles.rstrip(MARKER)

    def _marker(self, stated: int | None) -> int | None:
        places = ([] if stated is None else [("marker", stated)]) + self._marker_places
        if not places:
            return None
        first_path, holder = places[0]
        for path, other in places[1:]:
            if other != holder:
                self.fault(path, f"has the marker ('1'), but {first_path} puts it elsewhere")
        return holder

    def _note_unread(self, value: _Value | None) -> _Value | None:
        self._all_tiles_read &= value is not None
        return value


def _infer_phase(
    factories: tuple[str, ...], center: str, boards: tuple[BoardFields, ...], can_deal: bool
) -> Phase:
    if center or any(factories):
        return "offer"
    if checks.first_full_line(boards):
        return "tiling"
    return "deal" if can_deal and checks.longest_wall_row(boards) < WALL_SIZE else "over"
