"""Writing a file whole or not at all."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

DRAFTS = ".*.partial"  # what a process that is killed while it writes may leave in the folder
_OWN_OUTPUTS = (Path("/dev/stdout"), Path("/dev/stderr"))


def replace_file(path: Path, content: bytes | str) -> None:
    """Text is written as UTF-8. An `OSError` names `path`, and leaves what was there."""
    with replacing(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends without an error."""
    try:
        with path.open("ab") if _is_stream(path) else _draft_of(path) as file:
            yield file
    except OSError as error:
        if error.filename is None or Path(error.filename).match(DRAFTS):
            raise OSError(error.errno, error.strerror or str(error), str(path)) from None
        raise


def _is_stream(path: Path) -> bool:
    """A device, a pipe or our own redirected output can be added to, but not replaced."""
    return path.exists() and (
        not path.is_file() or any(own.exists() and own.samefile(path) for own in _OWN_OUTPUTS)
    )


@contextmanager
def _draft_of(path: Path) -> Iterator[BinaryIO]:
    target = Path(os.path.realpath(path))  # a link stays a link
    if target.exists() and not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    draft = target.with_name(DRAFTS.replace("*", os.urandom(8).hex()))
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
