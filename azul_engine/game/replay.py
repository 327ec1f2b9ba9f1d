"""Plays a record's rounds by the rules, refusing the first thing that breaks them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from azul_engine.formats.errors import (
    Fault,
    IllegalMoveError,
    InputError,
    PositionError,
    RecordError,
)
from azul_engine.formats.reader import join_path
from azul_engine.formats.record_reader import RoundRecord
from azul_engine.formats.wording import counted
from azul_engine.game.move import Move
from azul_engine.game.position import Position


class Step(NamedTuple):
    """A move of a game, or a deal if `move` is None.

    `number` counts the round's recorded moves from 1, and is 0 for the deal.
    """

    round: int
    number: int
    before: Position
    move: Move | None
    after: Position

    @property
    def round_scores(self) -> tuple[int, ...] | None:
        """The scores before any end bonus, if this step ends its round."""
        if self.move is None or self.after.phase in ("offer", "tiling"):
            return None
        scores = list(self.after.scores)
        for event in self.before.scoring(self.move):
            if event.kind.endswith("bonus"):
                scores[event.player] -= event.points
        return tuple(scores)


def replay_rounds(position: Position, rounds: Sequence[RoundRecord]) -> list[Step]:
    steps: list[Step] = []
    for index, entry in enumerate(rounds):
        path, number = f"rounds[{index}]", position.round
        if position.phase == "over":
            raise _refusal(path, f"round {number + 1}: the game ended with round {number}")
        if index > 0 and position.phase != "deal":
            place = f"round {number}, move {len(rounds[index - 1].moves) + 1}"
            message = f"{place} is missing: another round follows, but this one is not finished"
            raise _refusal(f"rounds[{index - 1}].moves", message)
        played = list(_replay_round(position, entry, path))
        _check_scores(entry, played[-1].round_scores if played else None, path, number)
        steps += played
        position = played[-1].after if played else position
    return steps


def position_at(start: Position, steps: Sequence[Step], round: int, move: int) -> Position:
    """The position before a move, which may be the one that an unfinished game waits for."""
    moves = [step for step in steps if step.round == round and step.move]
    if 1 <= move <= len(moves):
        return moves[move - 1].before
    end = steps[-1].after if steps else start
    if (round, move) == (end.round, len(moves) + 1) and end.legal_moves():
        return end
    first, last = start.round, steps[-1].round if steps else start.round
    if first <= round <= last:
        raise InputError(f"round {round} has {counted(len(moves), 'move')}, so no move {move}")
    rounds = f"only round {first}" if first == last else f"rounds {first} to {last}"
    raise InputError(f"the game has {rounds}, so no round {round}")


def _replay_round(position: Position, entry: RoundRecord, path: str) -> Iterator[Step]:
    number = position.round
    if position.phase == "deal":
        dealt = _deal(position, entry, path)
        yield Step(number, 0, position, None, dealt)
        position = dealt
    elif entry.factories:
        message = f"round {number}: the start position is already dealt, so give moves only"
        raise _refusal(f"{path}.factories", message)
    if entry.legal and len(entry.legal) != len(entry.moves):
        message = f"round {number}: {len(entry.legal)} counts for {len(entry.moves)} moves"
        raise _refusal(f"{path}.legal", message)
    for index, text in enumerate(entry.moves):
        place = f"round {number}, move {index + 1}"
        if position.phase == "deal":
            raise _refusal(f"{path}.moves[{index}]", f"{place}: {text} comes after the round's end")
        try:
            move = position.move(text)
        except IllegalMoveError as error:
            raise _refusal(f"{path}.moves[{index}]", f"{place}: {error}") from None
        if entry.legal and entry.legal[index] != (legal := len(position.legal_moves())):
            message = f"{place}: there are {legal} legal moves, not {entry.legal[index]}"
            raise _refusal(f"{path}.legal[{index}]", message)
        after = position.play(move)
        yield Step(number, index + 1, position, move, after)
        position = after


def _deal(position: Position, entry: RoundRecord, path: str) -> Position:
    if not entry.factories:
        raise _refusal(f"{path}.factories", f"round {position.round}: the deal is missing")
    try:
        return position.deal(factories=entry.factories)
    except PositionError as error:
        raise RecordError(
            Fault(join_path(path, field), f"round {position.round}: impossible deal: {message}")
            for field, message in error.faults
        ) from None


def _check_scores(
    entry: RoundRecord, actual: tuple[int, ...] | None, path: str, number: int
) -> None:
    if entry.scores and tuple(entry.scores) != actual:
        cause = mismatch(entry.scores, actual) if actual else "the round is not finished"
        raise _refusal(f"{path}.scores", f"round {number}, after move {len(entry.moves)}: {cause}")


def mismatch(recorded: Sequence[int], actual: Sequence[int]) -> str:
    return f"the record has {list(recorded)}, but the moves give {list(actual)}"


def _refusal(field: str, message: str) -> RecordError:
    return RecordError([Fault(field, message)])
