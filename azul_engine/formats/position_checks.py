"""What makes a position impossible. Each check notes its faults on the reader."""

from collections.abc import Sequence

from azul_engine.formats.reader import Reader
from azul_engine.formats.tiles import (
    EMPTY,
    FACTORY_SIZE,
    FLOOR_PENALTIES,
    NAME_OF_LETTER,
    WALL_SIZE,
    count_colors,
    factory_count,
    standard_letter,
)
from azul_engine.formats.wording import counted, listed
from azul_engine.rules.fields import (
    COLOR_LETTERS,
    COLOR_NAMES,
    LAST_ROUND,
    MAX_SCORE,
    TILES_PER_COLOR,
    BoardFields,
    Phase,
    StateFields,
    Variant,
)

Counts = tuple[int, ...]
_MAX_POINTS_PER_TILE = 10
_MAX_END_BONUS = 95


def score_limit(wall: Sequence[str], phase: Phase | None) -> int:
    """It grows by all that a tile or the end can add, so no play leads beyond it."""
    tiles = sum(count_colors(wall))
    return MAX_SCORE + _MAX_POINTS_PER_TILE * tiles + _MAX_END_BONUS * (phase == "over")


def wall_column(board: BoardFields, column: int) -> str:
    return "".join(cells[column] for cells in board.wall)


def longest_wall_row(boards: Sequence[BoardFields]) -> int:
    gaps = [row.count(EMPTY) for board in boards for row in board.wall]
    return WALL_SIZE - min(gaps, default=WALL_SIZE)


def first_full_line(boards: Sequence[BoardFields]) -> tuple[int, int] | None:
    """The seat and row of the line that tiling takes next."""
    for seat, board in enumerate(boards):
        for row, tiles in enumerate(board.lines):
            if len(tiles) > row:
                return seat, row
    return None


def check_board(reader: Reader, board: BoardFields, path: str, variant: Variant | None) -> None:
    for row, tiles in enumerate(board.lines):
        field = f"{path}.lines[{row}]"
        names = [NAME_OF_LETTER[letter] for letter in dict.fromkeys(tiles)]
        if len(tiles) > row + 1:
            reader.fault(
                field, f"line {row + 1} holds {counted(row + 1, 'tile')}, not {len(tiles)}"
            )
        if len(names) > 1:
            reader.fault(field, f"line {row + 1} mixes {listed(names)}; a line holds one colour")
        elif tiles and tiles[0] in board.wall[row]:
            reader.fault(field, f"wall row {row + 1} already has {names[0]}")
    if variant == "standard":
        _check_standard_wall(reader, board, path)
    elif variant == "gray":
        _check_gray_wall(reader, board, path)
    if len(board.floor) > len(FLOOR_PENALTIES):
        message = f"a floor holds 7 tiles, not {len(board.floor)}; the rest go to the lid"
        reader.fault(f"{path}.floor", message)


def _check_standard_wall(reader: Reader, board: BoardFields, path: str) -> None:
    for row, cells in enumerate(board.wall):
        for column, cell in enumerate(cells):
            printed = standard_letter(row, column)
            if cell not in (EMPTY, printed):
                reader.fault(
                    f"{path}.wall[{row}]",
                    f"column {column + 1} of row {row + 1} is {NAME_OF_LETTER[printed]} "
                    f"on the standard wall, not {NAME_OF_LETTER[cell]}",
                )


def _check_gray_wall(reader: Reader, board: BoardFields, path: str) -> None:
    for row, cells in enumerate(board.wall):
        for column, cell in enumerate(cells):
            if cell == EMPTY:
                continue
            field, name = f"{path}.wall[{row}]", NAME_OF_LETTER[cell]
            if cells[:column].count(cell) == 1:
                reader.fault(field, f"wall row {row + 1} has {name} more than once")
            if cell in wall_column(board, column)[:row]:
                reader.fault(field, f"wall column {column + 1} has {name} more than once")


def check_factory_count(reader: Reader, factories: Sequence[object], players: int) -> None:
    expected = factory_count(players)
    if len(factories) != expected:
        message = f"{players} players use {expected} factories, not {len(factories)}"
        advice = '; write "" for an empty one' if len(factories) < expected else ""
        reader.fault("factories", message + advice)


def count_unseen(
    reader: Reader, factories: Sequence[str], center: str, boards: Sequence[BoardFields]
) -> Counts:
    """Count the tiles left for bag and lid. A colour that is over its 20 comes out negative."""
    on_boards = (tiles for board in boards for tiles in (*board.lines, *board.wall, board.floor))
    seen = count_colors((*factories, center, *on_boards))
    for name, count in zip(COLOR_NAMES, seen, strict=True):
        if count > TILES_PER_COLOR:
            reader.fault(
                f"bag.{name}", f"table and boards hold {count} {name} tiles; the game has only 20"
            )
    return tuple(TILES_PER_COLOR - count for count in seen)


def complete_supply(
    reader: Reader, unseen: Counts, bag: Counts | None, lid: Counts | None, *, exact: bool
) -> tuple[Counts, Counts]:
    """Derive an absent bag or lid. Unless `exact`, unread tiles may make up a shortfall."""
    none = (0,) * len(COLOR_LETTERS)
    given = {key: counts for key, counts in (("bag", bag), ("lid", lid)) if counts is not None}
    spare = []
    for color, name in enumerate(COLOR_NAMES):
        left = unseen[color] - sum(counts[color] for counts in given.values())
        spare.append(max(left, 0))
        if unseen[color] >= 0 and (left < 0 or (left > 0 and exact and len(given) == 2)):
            parts = [f"{counts[color]} in the {key}" for key, counts in given.items()]
            parts.append(f"{TILES_PER_COLOR - unseen[color]} on table and boards")
            total = f"{name} tiles add up to {TILES_PER_COLOR - left}, not 20"
            reader.fault(f"{next(iter(given))}.{name}", f"{total}: {listed(parts)}")
    if bag is None:
        return tuple(spare), lid or none
    return bag, lid or tuple(spare)


def check_factory_sizes(reader: Reader, fields: StateFields) -> None:
    short_allowed = not any(fields.bag)  # only the factory at which the tiles ran out is short
    for index, tiles in enumerate(fields.factories):
        if len(tiles) in (0, FACTORY_SIZE):
            continue
        if len(tiles) < FACTORY_SIZE and short_allowed:
            short_allowed = False
            continue
        message = f"factory {index + 1} has {counted(len(tiles), 'tile')}; a factory has 4 or none"
        exception = ", except the one at which bag and lid ran out" * (len(tiles) < FACTORY_SIZE)
        reader.fault(f"factories[{index}]", message + exception)


def check_center(reader: Reader, fields: StateFields) -> None:
    limit = (FACTORY_SIZE - 1) * fields.factories.count("")
    if len(fields.center) > limit and len(fields.factories) == factory_count(len(fields.players)):
        reader.fault(
            "center",
            f"holds {counted(len(fields.center), 'tile')}, "
            f"but the empty factories can have left at most {limit}",
        )


def check_wall_rows_against_phase(reader: Reader, fields: StateFields) -> None:
    if fields.phase not in ("offer", "deal"):
        return
    for seat, board in enumerate(fields.players):
        for row, cells in enumerate(board.wall):
            if EMPTY not in cells:
                reader.fault(
                    f"players[{seat}].wall[{row}]",
                    f"wall row {row + 1} is full, which ends the game, "
                    f"but the phase is {fields.phase}",
                )


def check_phase(reader: Reader, fields: StateFields, *, mover_known: bool) -> None:
    table_has_tiles = bool(fields.center or any(fields.factories))
    if fields.phase == "offer":
        if not table_has_tiles:
            reader.fault("phase", "is offer, but factories and centre hold no tile")
    elif table_has_tiles:
        reader.fault("phase", f"is {fields.phase}, but there are tiles on the table to take")
    elif fields.phase == "tiling":
        _check_tiling(reader, fields, mover_known)
    else:
        _check_round_is_scored(reader, fields)
        _check_game_end(reader, fields)
        if fields.phase == "deal" and mover_known and fields.first_player != fields.to_move:
            reader.fault("first_player", "must be the player to move, as the round is not dealt")


def _check_tiling(reader: Reader, fields: StateFields, mover_known: bool) -> None:
    due = first_full_line(fields.players)
    if fields.variant == "standard":
        reader.fault(
            "phase",
            "the standard wall has no tiling phase, as a round's last move scores it: "
            "give the position before that move, or after the scoring",
        )
        return
    if due is None:
        reader.fault("phase", "is tiling, but no line is full")
        return
    seat, row = due
    board = fields.players[seat]
    letter = board.lines[row][0]
    if mover_known and seat != fields.to_move:
        cause = "the first seat with a full line places first"
        reader.fault("to_move", f"must be {seat}, which is Player {seat + 1}: {cause}")
    if not any(
        cell == EMPTY and letter not in wall_column(board, column)
        for column, cell in enumerate(board.wall[row])
    ):
        reader.fault(
            f"players[{seat}].lines[{row}]",
            f"no column of wall row {row + 1} can take {NAME_OF_LETTER[letter]}, "
            "so these tiles belong on the floor",
        )


def _check_round_is_scored(reader: Reader, fields: StateFields) -> None:
    scored = f"the round has been scored (phase {fields.phase})"
    for seat, board in enumerate(fields.players):
        for row, tiles in enumerate(board.lines):
            if len(tiles) == row + 1:
                reader.fault(f"players[{seat}].lines[{row}]", f"is still full, but {scored}")
        if board.floor:
            reader.fault(f"players[{seat}].floor", f"still has tiles, but {scored}")
    if fields.marker is not None:
        reader.fault("marker", f"is still held, but {scored}; the player to move starts next")


def _check_game_end(reader: Reader, fields: StateFields) -> None:
    can_deal = any(fields.bag + fields.lid)
    if fields.phase == "deal" and not can_deal:
        reader.fault("phase", "is deal, but bag and lid are empty, which ends the game")
    can_go_on = can_deal and fields.round < LAST_ROUND
    if fields.phase == "over" and can_go_on and longest_wall_row(fields.players) < WALL_SIZE:
        reader.fault("phase", "is over, but no wall row is full")


def oddities(fields: StateFields) -> list[str]:
    """Warn of a round or a score that no game reaches. Both are playable, as in a puzzle."""
    warnings = []
    rounds_tiled = fields.round - (fields.phase in ("offer", "deal"))
    if longest_wall_row(fields.players) > rounds_tiled:
        warnings.append(f"round: {fields.round} is too early for these walls; taken as given")
    for seat, board in enumerate(fields.players):
        limit = _MAX_POINTS_PER_TILE * (WALL_SIZE**2 - "".join(board.wall).count(EMPTY))
        if board.score > limit and fields.phase != "over":
            warnings.append(
                f"players[{seat}].score: {board.score} is more than this wall can have earned; "
                "taken as given"
            )
    return warnings
