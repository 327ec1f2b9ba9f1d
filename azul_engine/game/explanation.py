"""What a move does, in sentences made from the rules' own facts."""

from azul_engine.formats.tiles import FLOOR_PENALTIES
from azul_engine.formats.wording import counted, listed
from azul_engine.rules.fields import COLOR_NAMES, MoveFields, ScoreEvent, StateFields
from azul_engine.rules.game_state import GameState


def explain_move(state: GameState, code: int) -> list[str]:
    before, move, after = state.fields(), state.describe(code), state.play(code)
    events = [event for event in state.scoring(code) if event.player == state.to_move]
    if move.column is None:
        sentences = [*_line(before, move), *_floor(before, move)]
    else:
        name, points = COLOR_NAMES[move.color], counted(events[0].points, "point")
        sentences = [f"Places {name} in column {move.column + 1} for {points}."]
    sentences += [
        f"No column can take line {event.row + 1}, so its tiles fall to the floor."
        for event in events
        if event.kind == "dropped_line" and event.row is not None
    ]
    return sentences + _outlook(state, after, events)


def _line(before: StateFields, move: MoveFields) -> list[str]:
    if move.line is None:
        return []
    length = move.line + 1
    held = len(before.players[before.to_move].lines[move.line]) + move.tiles
    if held >= length:
        return [f"Completes line {length}."]
    return [f"Fills line {length} to {held} of {length}."]


def _floor(before: StateFields, move: MoveFields) -> list[str]:
    sentences = ["Takes the marker, to start the next round."] if move.takes_marker else []
    falling = ["the marker"] if move.takes_marker else []
    if move.tiles_to_floor:
        falling.append(counted(move.tiles_to_floor, "tile"))
    if not falling:
        return ["Puts nothing on the floor."]
    used = len(before.players[before.to_move].floor) + (before.marker == before.to_move)
    cost = sum(FLOOR_PENALTIES[used : used + move.takes_marker + move.tiles_to_floor])
    price = f"costs {counted(cost, 'point')}" if cost else "is full and costs no more"
    return [*sentences, f"Puts {listed(falling)} on the floor, which {price}."]


def _outlook(before: GameState, after: GameState, events: list[ScoreEvent]) -> list[str]:
    if after.phase in ("offer", "tiling"):
        due, cost = after.round_points(before.to_move)
        best_case = "up to " if after.variant == "gray" and due else ""
        return [f"Due at the round's end: {best_case}{_balance(due, cost)}."]
    earned = sum(event.points for event in events if event.kind == "tile")
    cost = -sum(event.points for event in events if event.kind == "floor")
    if before.phase == "tiling":  # the player's other lines were scored by earlier moves
        sentences = [f"Ends the round; the floor costs {cost}." if cost else "Ends the round."]
    else:
        sentences = [f"Ends the round: {_balance(earned, cost)}."]
    if after.phase == "over":
        bonus = sum(event.points for event in events if event.kind.endswith("bonus"))
        scores = " to ".join(map(str, after.scores))
        sentences.append(f"Ends the game at {scores}, with {counted(bonus, 'bonus point')}.")
    return sentences


def _balance(points: int, cost: int) -> str:
    floor = f", less {abs(cost)} for the floor" if cost else ""
    return f"{counted(points, 'point')} for full lines{floor}"
