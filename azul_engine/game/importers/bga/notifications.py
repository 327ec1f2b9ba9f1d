"""Reads a log's notifications into rounds: the deal, the moves that stood, and the points."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from azul_engine.formats.errors import RecordError
from azul_engine.formats.tiles import FACTORY_SIZE, WALL_SIZE, factory_count
from azul_engine.game.importers.values import Value
from azul_engine.rules.fields import COLOR_LETTERS, PLAYER_COUNTS, TILES_PER_COLOR

_LETTER_OF_TYPE = " KWBYR"  # type 0 is the marker
_MAX_FACTORIES = factory_count(max(PLAYER_COUNTS))
_SPECIAL_FACTORIES = ("specialFactories", "factoriesChanged", "factoriesCompleted")
_GRAY_ONLY = ("updateSelectColumn", "removeLastRound")
_CHOOSE_COLUMNS_STATE = 55
# After any of these, the site moves for the player.
_LEAVING = (
    *("skipTurnOfPlayer", "gameResultNeutralized"),
    *("gameQuitNoNeutralization", "gameQuitWithNoPenalty"),
)


class Take(NamedTuple):
    """`move` is move text; it lacks its line while the tiles are in the player's hand."""

    player: int
    move: str


class Points(NamedTuple):
    """One entry of a round's scoring. A wall tile has its letter, row and column, from 0."""

    player: int
    kind: Literal["tile", "floor", "bonus"]
    points: int
    tile: tuple[str, int, int] | None = None


class Leaving(NamedTuple):
    """A player left after this many of the round's takes, or after its scoring if None."""

    player: int
    takes: int | None


@dataclass
class Round:
    factories: list[str]
    takes: list[Take] = field(default_factory=list)
    points: list[Points] = field(default_factory=list)
    leavings: list[Leaving] = field(default_factory=list)


class Log:
    """What a log says happened. Players are the site's ids: it gives no seats."""

    def __init__(self, packets: list[Value], roster: dict[int, str]) -> None:
        self.rounds: list[Round] = []
        self.names: dict[int, str] = {}
        self.table: str | None = None
        self.columns_were_chosen = False
        self._roster = roster
        self._hand: Take | None = None
        self._is_conceded = False
        for packet in packets:
            if not self._is_conceded:
                self._read_packet(packet)
        if not self.rounds:
            raise RecordError.of("this Board Game Arena log holds no deal of Azul")

    def _read_packet(self, packet: Value) -> None:
        channel = packet.get("channel").text()
        if table := re.fullmatch(r"/table/t([0-9]{1,18})", channel):
            self.table = table[1]
        for notification in packet.get("data").items():
            kind, args = notification.get("type").text(), notification.get("args")
            state = args.get("id").raw if kind == "gameStateChange" else None
            if kind in _GRAY_ONLY or state in (_CHOOSE_COLUMNS_STATE, str(_CHOOSE_COLUMNS_STATE)):
                self.columns_were_chosen = True
            if not channel.startswith("/player/") and not self._is_conceded:
                self._read_notification(kind, args)

    def _read_notification(self, kind: str, args: Value) -> None:
        match kind:
            case "factoriesFilled":
                self._deal(args)
            case "tilesSelected":
                self._take(args)
            case "tilesPlacedOnLine":
                self._place(args)
            case "undoTakeTiles":
                self._hand = None
            case "undoSelectLine":
                self._undo_line(args)
            case "placeTileOnWall":
                self._tile_walls(args)
            case "emptyFloorLine":
                self._score("floor", args.get("floorLines"))
            case "endScore":
                self._score("bonus", args.get("scores"))
            case "playerConcedeGame":
                self._leave(args)
                self._is_conceded = len(self._round().factories) == factory_count(2)
            case _ if kind in _LEAVING:
                self._leave(args)
            case _ if kind in _SPECIAL_FACTORIES:
                raise RecordError.of(
                    "this game has the special factories of Master Chocolatier, "
                    "an expansion that the engine does not play"
                )

    def _deal(self, args: Value) -> None:
        heaps = args.get("factories").items(_MAX_FACTORIES + 1)[1:]  # the first is the centre
        factories = ["".join(map(_letter, heap.items(FACTORY_SIZE))) for heap in heaps]
        in_bag = args.get("remainingTiles")
        undealt = len(COLOR_LETTERS) * TILES_PER_COLOR - FACTORY_SIZE * len(factories)
        if not self.rounds and in_bag.raw is not None and in_bag.integer() != undealt:
            raise _missing_start()
        self.rounds.append(Round(factories))
        self._hand = None

    def _take(self, args: Value) -> None:
        source = args.get("fromFactory").integer(0, _MAX_FACTORIES) or "C"
        self._hand = Take(self._player(args), f"{source}{_letter(args)}")

    def _place(self, args: Value) -> None:
        is_marker = args.get("type").integer() == 0
        if is_marker or args.get("fromHand").raw is False:
            self.columns_were_chosen |= not is_marker  # a line that no column could take
        elif self._hand:
            line = args.get("line").integer(0, WALL_SIZE) or "F"
            self._round().takes.append(Take(self._hand.player, f"{self._hand.move}{line}"))
            self._hand = None

    def _undo_line(self, args: Value) -> None:
        if not (takes := self._round().takes):
            raise args.refusal("a move is undone, but none was made in this round")
        player, move = takes.pop()
        self._hand = Take(player, move[:-1])

    def _tile_walls(self, args: Value) -> None:
        for player, line in args.get("completeLines").by_number():
            tile = line.get("placedTile")
            row, column = (tile.get(key).integer(1, WALL_SIZE) - 1 for key in ("line", "column"))
            points = line.get("pointsDetail").get("points").integer()
            self._round().points.append(
                Points(player, "tile", points, (_letter(tile), row, column))
            )

    def _score(self, kind: Literal["floor", "bonus"], by_player: Value) -> None:
        for player, entry in by_player.by_number():
            self._round().points.append(Points(player, kind, entry.get("points").integer(-100)))

    def _leave(self, args: Value) -> None:
        name = args.get("player_name").text()
        named = [player for player, known in self.names.items() if known == name]
        player = named[0] if name and len(named) == 1 else self._player(args)
        entry = self._round()
        entry.leavings.append(Leaving(player, None if entry.points else len(entry.takes)))

    def _player(self, args: Value) -> int:
        player = args.get("playerId", "player_id").integer()
        self.names[player] = (
            self.names.get(player) or args.get("player_name").text() or self._roster.get(player, "")
        )
        return player

    def _round(self) -> Round:
        if not self.rounds:
            raise _missing_start()
        return self.rounds[-1]


def _letter(tile: Value) -> str:
    return _LETTER_OF_TYPE[tile.get("type").integer(1, len(COLOR_LETTERS))]


def _missing_start() -> RecordError:
    return RecordError.of(
        "this Board Game Arena log lacks the game's first deal; save the whole replay"
    )
