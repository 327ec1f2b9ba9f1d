"""A file of lines that is only added to, and whose last line a kill may have torn."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from azul_engine.formats.errors import InputError
from azul_engine.formats.json_text import MAX_RECORD_BYTES


class UnreadableLine(InputError):
    """A line is malformed, as opposed to well formed but out of place."""


class Journal:
    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self.file: BinaryIO = path.open("rb") if read_only else path.open("a+b")
        self._intact_bytes: int | None = None

    def read(self, take: Callable[[bytes], None]) -> None:
        """Give each line to `take`, passing over a torn last one. The file is not changed."""
        self.file.seek(0)
        lines = iter(lambda: self.file.readline(MAX_RECORD_BYTES + 1), b"")
        intact = 0
        for number, line in enumerate(lines, 1):
            try:
                if b"\r" in line.strip() or b"\0" in line.strip(b"\0"):
                    raise InputError("the file must stay UTF-8, with LF or CRLF line ends")
                if line.strip():
                    take(line)
            except InputError as error:
                torn = not line.endswith(b"\n") and len(line) <= MAX_RECORD_BYTES
                if torn and isinstance(error, UnreadableLine):
                    break
                raise InputError(
                    f"{self.path}, line {number}: {error}\n"
                    "Nothing was changed. Mend or delete that line, or use another folder."
                ) from None
            intact += len(line)
        self._intact_bytes = intact

    def mend(self) -> None:
        """After `read`: drop a torn last line, and leave the file ready for more."""
        if (intact := self._intact_bytes) is not None:
            self.file.truncate(intact)
            self.file.seek(max(intact - 1, 0))
            if self.file.read(1) not in (b"", b"\n"):
                self.append("")

    def append(self, line: str) -> None:
        self.file.write(line.encode() + b"\n")
        self.file.flush()
