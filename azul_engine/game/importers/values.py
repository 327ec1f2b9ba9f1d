"""A value inside another program's document, where only the keys that we need are looked at."""

from collections.abc import Mapping
from typing import NamedTuple

from azul_engine.formats.errors import Fault, RecordError
from azul_engine.formats.reader import Reader, join_path
from azul_engine.formats.wording import quoted


class Value(NamedTuple):
    """Asking for what it does not hold raises RecordError with its path."""

    raw: object
    path: str = ""

    def get(self, *keys: str) -> "Value":
        """The member under the first of these keys that is present; absent if none is."""
        members = self.raw if isinstance(self.raw, Mapping) else {}
        for key in keys:
            if key in members:
                return Value(members[key], join_path(self.path, key))
        return Value(None, join_path(self.path, keys[0]))

    def items(self, limit: int | None = None) -> list["Value"]:
        if not isinstance(self.raw, list):
            raise self._wrong_kind("a list")
        if limit is not None and len(self.raw) > limit:
            raise self.refusal(f"has {len(self.raw)} entries, more than any game needs")
        return [Value(item, f"{self.path}[{index}]") for index, item in enumerate(self.raw)]

    def by_number(self) -> list[tuple[int, "Value"]]:
        """An object keyed by numbers. PHP writes an empty one as a list."""
        if self.raw == []:
            return []
        if not isinstance(self.raw, Mapping):
            raise self._wrong_kind("an object")
        return [(Value(key, self.path).integer(), self.get(key)) for key in self.raw]

    def integer(self, low: int = 0, high: int | None = None) -> int:
        reader = Reader(RecordError)
        number = reader.integer(self.raw, self.path, low, high)
        reader.finish()
        if number is None:
            raise self._wrong_kind("a whole number")
        return number

    def text(self) -> str:
        """The text, or "" for anything else: only labels are read this way."""
        return self.raw.strip() if isinstance(self.raw, str) else ""

    def refusal(self, message: str) -> RecordError:
        return RecordError([Fault(self.path, message)])

    def _wrong_kind(self, kind: str) -> RecordError:
        if self.raw is None:
            return self.refusal(f"is missing: it should be {kind}")
        return self.refusal(f"must be {kind}, not {quoted(self.raw)}")
