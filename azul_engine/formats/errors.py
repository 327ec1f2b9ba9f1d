"""The errors that are shown to people without a traceback."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from azul_engine.formats.places import fault_in_words


class InputError(ValueError):
    """The base of every error that bad input causes."""


class EngineFailure(RuntimeError):
    """The input was good, but something the work depends on failed."""


class Fault(NamedTuple):
    """One thing wrong with a document. `field` is a path, or empty for the whole document."""

    field: str
    message: str

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else self.message

    def in_words(self) -> str:
        """The fault for a player, who sees a board and not a file's fields."""
        return fault_in_words(self.field, self.message)


class DocumentError(InputError):
    """A document was refused; `faults` holds every reason."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    @classmethod
    def of(cls, message: str, field: str = "") -> Self:
        """The error with just this fault."""
        return cls([Fault(field, message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class PositionError(DocumentError):
    """A position, or a deal, is malformed or impossible."""


class RecordError(DocumentError):
    """A game record is malformed, or does not replay."""


class IllegalMoveError(InputError):
    """A move cannot be played in the position."""


class MoveTextError(IllegalMoveError):
    """Text is not a move in any position."""
