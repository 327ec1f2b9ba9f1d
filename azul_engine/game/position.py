"""The position: everything on the table at one moment of a game."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

from azul_engine.formats.deals import deal_given
from azul_engine.formats.errors import Fault, PositionError
from azul_engine.formats.json_text import MAX_POSITION_BYTES, parse_json
from azul_engine.formats.move_text import illegal_move, read_move
from azul_engine.formats.position_reader import read_position
from azul_engine.formats.position_text import read_position_text, write_position_text
from azul_engine.formats.position_writer import position_json, write_position
from azul_engine.formats.reader import Reader
from azul_engine.game.explanation import explain_move
from azul_engine.game.move import Move
from azul_engine.rules.fields import (
    MAX_SEED,
    PLAYER_COUNTS,
    VARIANTS,
    Phase,
    ScoreEvent,
    Variant,
)
from azul_engine.rules.game_state import GameState

# The code that each move text had when last played. Trying it first saves describing every move.
_last_codes: dict[str, int] = {}


class Position:
    """An immutable, hashable, picklable position. It holds no random state.

    Make one with `new`, `from_text`, `from_json` or `from_dict`. Seats count from 0.
    """

    __slots__ = ("_state", "_warnings")
    _state: GameState
    _warnings: tuple[str, ...]

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError("make a Position with Position.new, from_text, from_json or from_dict")

    @classmethod
    def new(cls, players: int = 2, variant: str = "standard", first_player: int = 0) -> "Position":
        """The start of a game, in phase `deal`."""
        reader = Reader(PositionError)
        count = reader.integer(players, "players", min(PLAYER_COUNTS), max(PLAYER_COUNTS))
        wall = reader.choice(variant, "variant", VARIANTS)
        seat = reader.seat(first_player, "first_player", count or max(PLAYER_COUNTS))
        reader.finish()
        return cls._from_state(GameState.new(count or 2, wall or "standard", seat or 0))

    @classmethod
    def from_dict(cls, document: object, *, strict: bool = False) -> "Position":
        """Read a position, or raise PositionError with every fault.

        With `strict`, only the schema's own types and spellings are taken.
        """
        fields, warnings = read_position(document, strict=strict)
        return cls._from_state(GameState.from_fields(fields), warnings)

    @classmethod
    def from_json(cls, text: str | bytes) -> "Position":
        """Read the text, or the bytes, of a position file."""
        return cls.from_dict(parse_json(text, MAX_POSITION_BYTES, PositionError))

    @classmethod
    def from_text(cls, text: str) -> "Position":
        """Read what `to_text` gave, or a link that holds it."""
        fields, warnings = read_position_text(text)
        return cls._from_state(GameState.from_fields(fields), warnings)

    @classmethod
    def _from_state(cls, state: GameState, warnings: Iterable[str] = ()) -> "Position":
        position = object.__new__(cls)
        object.__setattr__(position, "_state", state)
        object.__setattr__(position, "_warnings", tuple(warnings))
        return position

    def to_dict(self) -> dict[str, Any]:
        return write_position(self._state.fields())

    def to_json(self) -> str:
        return position_json(self._state.fields())

    def to_text(self) -> str:
        """The whole position in one line of URL-safe characters."""
        return write_position_text(self._state.fields())

    def to_svg(self, names: Sequence[str] | None = None) -> str:
        """A self-contained picture. `names` label the boards."""
        from azul_engine.render.svg import position_svg

        return position_svg(self._state.fields(), names)

    @property
    def variant(self) -> Variant:
        return self._state.variant

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def round(self) -> int:
        return self._state.round

    @property
    def to_move(self) -> int:
        return self._state.to_move

    @property
    def players(self) -> int:
        """The number of players."""
        return self._state.players

    @property
    def scores(self) -> tuple[int, ...]:
        return self._state.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that win or share the win; empty until the game is over."""
        return self._state.winners

    @property
    def warnings(self) -> tuple[str, ...]:
        """What was assumed when this position was read."""
        return self._warnings

    def legal_moves(self) -> list[Move]:
        """Every legal move; none in phases `deal` and `over`."""
        state = self._state
        return [Move.from_fields(state.describe(code)) for code in state.legal_moves()]

    def move(self, move: Move | str) -> Move:
        """The legal move that this text names, or IllegalMoveError with the cause."""
        return Move.from_fields(self._state.describe(self._code(move)))

    def play(self, move: Move | str) -> "Position":
        """The position after a move. A round's last move also scores the round."""
        return self._from_state(self._state.play(self._code(move)))

    def scoring(self, move: Move | str) -> list[ScoreEvent]:
        """The scoring that a move causes, in order."""
        return self._state.scoring(self._code(move))

    def explain(self, move: Move | str) -> list[str]:
        """What a move does, in sentences: its line, points due, floor cost and the marker."""
        return explain_move(self._state, self._code(move))

    def deal(
        self,
        seed: int | None = None,
        *,
        factories: Sequence[str] | None = None,
        strict: bool = False,
    ) -> "Position":
        """Fill the factories: at random, from a 32-bit `seed`, or as given, in any order.

        One seed serves a whole game, because each round draws from its own stream.
        """
        if self.phase != "deal":
            raise PositionError([Fault("phase", f"must be deal to deal, not {self.phase}")])
        if factories is not None:
            if seed is not None:
                raise PositionError([Fault("seed", "give a seed or factories, not both")])
            return self._from_state(deal_given(self._state, factories, strict=strict))
        reader = Reader(PositionError)
        seed = reader.integer(seed, "seed", 0, MAX_SEED)
        reader.finish()
        return self._from_state(self._state.deal(random_seed() if seed is None else seed))

    def _code(self, move: Move | str) -> int:
        """The core's code for a legal move."""
        text = move.text if isinstance(move, Move) else read_move(move)
        state = self._state
        codes = state.legal_moves()
        if (likely := _last_codes.get(text, -1)) in codes:
            codes.insert(0, likely)
        for code in codes:
            if Move.from_fields(state.describe(code)).text == text:
                _last_codes[text] = code
                return code
        raise illegal_move(state.fields(), text)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Position is immutable")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a Position is immutable")

    def __eq__(self, other: object) -> bool:
        return self._state == other._state if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._state)

    def __reduce__(self) -> tuple[Any, ...]:
        return self._from_state, (self._state, self._warnings)

    def __repr__(self) -> str:
        turn = f"winners={self.winners}" if self.winners else f"to_move={self.to_move}"
        return (
            f"<Position {self.variant} round={self.round} phase={self.phase} {turn} "
            f"scores={self.scores}>"
        )

    def __str__(self) -> str:
        from azul_engine.render.terminal import position_text

        return position_text(self._state.fields()).plain

    def _repr_svg_(self) -> str:
        return self.to_svg()


# For this project's other packages. The compiled state is not public, so these are not methods.


def state_of(position: Position) -> GameState:
    return position._state


def position_of(state: GameState, warnings: Iterable[str] = ()) -> Position:
    return Position._from_state(state, warnings)


def code_of(position: Position, move: Move | str) -> int:
    """The core's code for a legal move, or IllegalMoveError with the cause."""
    return position._code(move)


def random_seed() -> int:
    return int.from_bytes(os.urandom(4))
