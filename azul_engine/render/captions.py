"""The words that every picture of a position carries."""

from collections.abc import Sequence

from azul_engine.formats.wording import MAX_NAME_LENGTH, listed, shown_name
from azul_engine.rules.fields import StateFields
from azul_engine.rules.game_state import GameState

_MAX_NAME_LENGTH = 18


def player_names(
    players: int, names: Sequence[str] | None = None, *, max_length: int = _MAX_NAME_LENGTH
) -> list[str]:
    """A printable name for every seat. Names come from files, so none is trusted."""
    shown = [f"Player {seat + 1}" for seat in range(players)]
    for seat, name in enumerate((names or ())[:players]):
        shown[seat] = shown_name(name, max_length) or shown[seat]
    return shown


def distinct_names(given: Sequence[str]) -> list[str]:
    """Printable names, with the seat added where two would look the same."""
    names = player_names(len(given), given, max_length=MAX_NAME_LENGTH)
    return [
        f"{name} ({seat + 1})" if names.count(name) > 1 else name for seat, name in enumerate(names)
    ]


def headline(fields: StateFields, names: Sequence[str]) -> str:
    """`Round 2, standard wall: Player 1 to move`."""
    mover = names[fields.to_move]
    if fields.phase == "over":
        winners = [names[seat] for seat in GameState.from_fields(fields).winners]
        status = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"
    elif fields.phase == "deal":
        status = f"to be dealt, {mover} starts"
    else:
        status = f"{mover} to {'move' if fields.phase == 'offer' else 'choose a column'}"
    return f"Round {fields.round}, {fields.variant} wall: {status}"


def floor_symbols(fields: StateFields, seat: int) -> str:
    """A floor's slots, with `1` for the marker. On a full floor the marker is an eighth."""
    floor = fields.players[seat].floor
    if fields.marker != seat:
        return floor
    return floor + "1" if len(floor) == 7 else "1" + floor


def center_symbols(fields: StateFields) -> str:
    """The centre's tiles, after `1` if the marker is there."""
    return fields.center if fields.marker is not None else "1" + fields.center
