"""A file of lines that is only added to, and whose last line a kill may have torn."""

from collections.abc import Callable
from pathlib import Path

from azul_engine.formats.errors import InputError
from azul_engine.formats.json_text import MAX_RECORD_BYTES


class UnreadableLine(InputError):
    """A line is malformed, as opposed to well formed but out of place."""


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.file = path.open("a+b")

    def read(self, take: Callable[[bytes], None]) -> None:
        """Give each line to `take`. If it accepts them all, leave the file ready for more."""
        self.file.seek(0)
        lines = iter(lambda: self.file.readline(MAX_RECORD_BYTES + 1), b"")
        line, intact = b"\n", 0
        for number, line in enumerate(lines, 1):
            try:
                if b"\r" in line.strip() or b"\0" in line.strip(b"\0"):
                    raise InputError("the file must stay UTF-8, with LF or CRLF line ends")
                if line.strip():
                    take(line)
            except InputError as error:
                torn = not line.endswith(b"\n") and not self.file.read(1)
                if torn and isinstance(error, UnreadableLine):
                    self.file.truncate(intact)
                    return
                raise InputError(
                    f"{self.path}, line {number}: {error}\n"
                    "Nothing was changed. Mend or delete that line, or use another folder."
                ) from None
            intact += len(line)
        if not line.endswith(b"\n"):
            self.append("")

    def append(self, line: str) -> None:
        self.file.write(line.encode() + b"\n")
        self.file.flush()
