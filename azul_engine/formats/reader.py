"""Reads the values of a parsed document, noting every fault instead of stopping at the first."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import SupportsIndex, TypeVar

from azul_engine.formats.errors import DocumentError, Fault
from azul_engine.formats.json_text import ObjectWithDuplicates
from azul_engine.formats.wording import listed, quoted

MAX_FAULTS = 200
MAX_WORD_LENGTH = 1000  # of a key, a move, a heap of tiles or a list typed as one string

_Name = TypeVar("_Name", bound=str)
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,18})(?:\.0*)?")
_PLAIN_KEY = re.compile(r"[\w -]{1,40}")
_SPELLING_NOISE = re.compile(r"[\s_-]+")
_BETWEEN_WORDS = re.compile(r"\s*[,;]\s*|\s+")
_OTHER_SPELLINGS = {
    "centre": "center",
    "grey": "gray",
    "cyan": "white",
    "teal": "white",
    "lightblue": "white",
    "orange": "yellow",
}


def plain_letters(text: str) -> str:
    """Full-width letters and digits, as East Asian keyboards type them, become ASCII."""
    return unicodedata.normalize("NFKC", text[:MAX_WORD_LENGTH])


def normal_form(word: str) -> str:
    """The form in which `toMove`, `TO_MOVE` and ` to move ` are one word."""
    word = _SPELLING_NOISE.sub("", plain_letters(word)).lower()
    return _OTHER_SPELLINGS.get(word, word)


def join_path(path: str, key: str) -> str:
    return f"{path}.{key}" if path and key else path or key


class Reader:
    """Each method returns None for a value that is absent, or at fault.

    A strict reader takes the schema's own types and spellings only.
    """

    def __init__(self, error: type[DocumentError], *, strict: bool = False) -> None:
        self.strict = strict
        self.faults: list[Fault] = []
        self._error = error

    def fault(self, path: str, message: str) -> None:
        self.faults.append(Fault(path, message))
        if len(self.faults) >= MAX_FAULTS:
            self.faults.append(Fault("", f"reading stopped after {MAX_FAULTS} faults"))
            self.finish()

    def finish(self) -> None:
        """Raise the faults found so far, if any."""
        if self.faults:
            raise self._error(self.faults)

    def document(self, value: object, kind: str, keys: Sequence[str]) -> dict[str, object]:
        """Read a whole document's object. Its version comes first: a newer one has other keys."""
        if not isinstance(value, Mapping):
            raise self._error([Fault("", f"a {kind} is a JSON object, not {quoted(value)}")])
        for key in value:
            if isinstance(key, str) and self._match(key, ("version",)):
                version = self.integer(value[key], "version", 1, None)
                if version is not None and version > 1:
                    newer = f"{kind} format version {quoted(version)} is newer than this release"
                    raise self._error([Fault("version", f"{newer}, which reads version 1")])
        return self.members(value, "", keys) or {}

    def members(self, value: object, path: str, keys: Sequence[str]) -> dict[str, object] | None:
        """Read an object, under the schema's spelling of its keys. A null member is absent."""
        if not isinstance(value, Mapping):
            self.fault(path, f"must be an object with {listed(keys)}, not {quoted(value)}")
            return None
        repeated = value.duplicates if isinstance(value, ObjectWithDuplicates) else ()
        found: dict[str, object] = {}
        for key, member in value.items():
            name = self._match(key, keys) if isinstance(key, str) else None
            if name is None:
                self._unknown_key(key, path, keys)
                continue
            if name in found or key in repeated:
                self.fault(join_path(path, name), "duplicate key")
            found[name] = member
        return {name: member for name, member in found.items() if member is not None}

    def require(self, members: Mapping[str, object], path: str, key: str, meaning: str) -> None:
        if key not in members:
            self.fault(join_path(path, key), f"is missing: give {meaning}")

    def integer(self, value: object, path: str, low: int, high: int | None) -> int | None:
        if value is None:
            return None
        number = self._whole_number(value)
        if number is None:
            self.fault(path, f"must be a whole number, not {quoted(value)}")
        elif number < low or (high is not None and number > high):
            allowed = f"at least {low}" if high is None else f"from {low} to {high}"
            self.fault(path, f"must be {allowed}, not {quoted(number)}")
        else:
            return number
        return None

    def seat(self, value: object, path: str, players: int) -> int | None:
        seat = self.integer(value, path, 0, None)
        if seat is None or seat < players:
            return seat
        self.fault(path, f"must be from 0 to {players - 1}, not {quoted(seat)}: seats count from 0")
        return None

    def choice(self, value: object, path: str, names: Sequence[_Name]) -> _Name | None:
        name = self._match(value, names) if isinstance(value, str) else None
        if name is None and value is not None:
            self.fault(path, f"must be {listed(names, 'or')}, not {quoted(value)}")
        return name

    def text(self, value: object, path: str) -> str | None:
        if isinstance(value, str):
            # Half a surrogate pair is valid in JSON, but can be neither printed nor sent.
            text = value.encode(errors="replace").decode()
            return text if self.strict else text.strip()
        if value is not None:
            self.fault(path, f"must be text, not {quoted(value)}")
        return None

    def items(self, value: object, path: str) -> Sequence[object] | None:
        if isinstance(value, list | tuple):
            return value
        if value is not None:
            self.fault(path, f"must be a list, not {quoted(value)}")
        return None

    def words(self, value: object, path: str) -> Sequence[object] | None:
        """Read a list of moves, heaps or numbers, which a person may type as one string."""
        if self.strict or not isinstance(value, str) or len(value) > MAX_WORD_LENGTH:
            return self.items(value, path)
        text = plain_letters(value).strip().rstrip(",;")
        return _BETWEEN_WORDS.split(text) if text else []

    def _whole_number(self, value: object) -> int | None:
        if isinstance(value, bool):
            return None
        if isinstance(value, int):
            return value
        if self.strict:
            return None
        if isinstance(value, SupportsIndex):  # such as a NumPy integer
            return value.__index__()
        if isinstance(value, float) and value.is_integer():
            return int(value)
        match = (
            _WHOLE_NUMBER.fullmatch(plain_letters(value).strip())
            if isinstance(value, str)
            else None
        )
        return int(match[1]) if match else None

    def _match(self, word: str, names: Sequence[_Name]) -> _Name | None:
        if word in names:
            return names[names.index(word)]
        if self.strict:
            return None
        word = normal_form(word)
        return next((name for name in names if name.replace("_", "") == word), None)

    def _unknown_key(self, key: object, path: str, keys: Sequence[str]) -> None:
        from difflib import get_close_matches

        shown = key if isinstance(key, str) and _PLAIN_KEY.fullmatch(key) else quoted(key)
        nearest = get_close_matches(normal_form(shown), keys, n=1, cutoff=0.5)
        advice = f"did you mean {nearest[0]!r}?" if nearest else f"the keys are {listed(keys)}"
        self.fault(join_path(path, shown), f"unknown key; {advice}")
