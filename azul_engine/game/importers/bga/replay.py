"""Replays a log by our rules, and checks our points against its own."""

from collections import Counter
from typing import Any

from azul_engine.formats.errors import RecordError
from azul_engine.formats.tiles import NAME_OF_LETTER, factory_count, standard_letter
from azul_engine.formats.wording import counted, quoted
from azul_engine.game.importers.bga.envelope import packets_of, roster_of
from azul_engine.game.importers.bga.notifications import Log, Points, Round
from azul_engine.game.importers.transcript import Transcript
from azul_engine.rules.fields import COLOR_LETTERS, PLAYER_COUNTS, ScoreEvent

# Crystal Mosaic has no notification of its own: only its scoring gives it away.
_MOSAIC_DOUBLED_TILES = {("K", 0, 3), ("W", 1, 0), ("Y", 2, 2), ("B", 3, 4), ("R", 4, 1)}
_MOSAIC_BONUSES = (3, 12)
_MOSAIC = "Crystal Mosaic, an expansion that the engine does not play"


def import_bga(document: object) -> dict[str, Any]:
    log = Log(packets_of(document), roster_of(document))
    # Seats follow the order of first moves; a player may also resign before making one.
    seats = {player: seat for seat, player in enumerate(_players(log))}
    names = [log.names[player] or f"Player {seat + 1}" for player, seat in seats.items()]
    names += [f"Player {seat + 1}" for seat in range(len(names), _player_count(log, len(seats)))]
    game = Transcript("Board Game Arena", names, "gray" if _is_gray(log) else "standard")
    _refuse_mosaic_bonuses(log)
    for entry in log.rounds:
        _replay_round(game, entry, seats, is_last=entry is log.rounds[-1])
    return game.record(log.table)


def _players(log: Log) -> list[int]:
    movers = [take.player for entry in log.rounds for take in entry.takes]
    return list(dict.fromkeys([*movers, *log.names]))


def _player_count(log: Log, seen: int) -> int:
    factories = len(log.rounds[0].factories)
    for players in PLAYER_COUNTS:
        if factory_count(players) == factories and seen <= players:
            return players
    message = f"this Board Game Arena log has {factories} factories for {counted(seen, 'player')}"
    raise RecordError.of(f"{message}, which is no game of Azul")


def _is_gray(log: Log) -> bool:
    tiles = (points.tile for entry in log.rounds for points in entry.points if points.tile)
    return log.columns_were_chosen or any(
        letter != standard_letter(row, column) for letter, row, column in tiles
    )


def _refuse_mosaic_bonuses(log: Log) -> None:
    if any(p.kind == "bonus" and p.points in _MOSAIC_BONUSES for p in log.rounds[-1].points):
        raise RecordError.of(f"this game has the end bonuses of {_MOSAIC}")


def _replay_round(game: Transcript, entry: Round, seats: dict[int, int], *, is_last: bool) -> None:
    game.deal(entry.factories)
    events = []
    for number, (player, move) in enumerate(entry.takes):
        _resign(game, entry, seats, number)
        events += game.play(seats[player], move)
    _resign(game, entry, seats, len(entry.takes))
    if stranger := next((p for p in entry.points if p.player not in seats), None):
        raise game.refusal(f"the log scores for player {stranger.player}, who never moves")
    logged = [points._replace(player=seats[points.player]) for points in entry.points]
    events += _place_gray_tiles(game, logged, is_last=is_last)
    _resign(game, entry, seats, None)
    ours = Counter(_as_points(event) for event in events if event.points and event.kind != "clamp")
    theirs = Counter(logged)
    # A log may stop anywhere in its last scoring, so either side may then lack the rest.
    only_theirs = [] if game.position.phase == "tiling" else list(theirs - ours)
    only_ours = [] if is_last and game.position.phase != "tiling" else list(ours - theirs)
    if only_theirs or only_ours:
        raise game.refusal(_disagreement(game, (only_theirs + only_ours)[0], theirs, ours))


def _resign(game: Transcript, entry: Round, seats: dict[int, int], takes: int | None) -> None:
    """Those who had left after this many takes; with None, all who left in the round."""
    for player, after in entry.leavings:
        if takes in (None, after):
            game.resign(seats[player])


def _place_gray_tiles(game: Transcript, logged: list[Points], *, is_last: bool) -> list[ScoreEvent]:
    """The site's players place at once, and ours in seat order."""
    columns = {(points.player, points.tile[1]): points.tile[2] for points in logged if points.tile}
    events = []
    while game.position.phase == "tiling":
        seat, row = game.position.to_move, game.position.legal_moves()[0].line or 0
        if (seat, row) in columns:
            events += game.play(seat, f"{row + 1}@{columns[seat, row] + 1}")
        elif is_last and not any(p.kind == "floor" and p.player == seat for p in logged):
            break
        else:
            raise game.move_refusal(
                f"line {row + 1} of {quoted(game.names[seat])} has a free column but is not "
                f"placed: the player had left the table, or the board is from {_MOSAIC}"
            )
    return events


def _as_points(event: ScoreEvent) -> Points:
    if event.kind == "tile":
        tile = (COLOR_LETTERS[event.color or 0], event.row or 0, event.column or 0)
        return Points(event.player, "tile", event.points, tile)
    return Points(event.player, "floor" if event.kind == "floor" else "bonus", event.points)


def _disagreement(
    game: Transcript, odd: Points, theirs: Counter[Points], ours: Counter[Points]
) -> str:
    logged, played = (
        sum(p.points for p in side.elements() if p._replace(points=odd.points) == odd)
        for side in (theirs, ours)
    )
    if odd.tile in _MOSAIC_DOUBLED_TILES and logged == 2 * played:
        return f"a tile scores double, as on a board of {_MOSAIC}"
    if odd.tile:
        what = f"{NAME_OF_LETTER[odd.tile[0]]} in wall row {odd.tile[1] + 1}"
    else:
        what = "the floor" if odd.kind == "floor" else "end bonuses"
    gift = f"{quoted(game.names[odd.player])} {counted(logged, 'point')} for {what}"
    return f"the log gives {gift}, but the moves give {played}"
