"""Hashes of the files that a program's command names, so that two versions are never mixed."""

import functools
import hashlib
import os
import re
import shlex
import shutil
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from azul_engine.arena.spec import INTERPRETER, EngineSpec
from azul_engine.formats.errors import EngineFailure
from azul_engine.formats.wording import listed

# These run the engine but are no part of it, and they differ between the machines of a cluster.
_LAUNCHERS = ("bun", "deno", "docker", "dotnet", "env", "java", "nice", "ssh", "taskset", "uv")
_CODE_SUFFIXES = (".dll", ".jar", ".js", ".mjs", ".pl", ".py", ".rb", ".sh", ".so", ".ts")
_ON_PATH = "$PATH/"  # looked up anew each time, as the system does when it starts the program

Hashes = Mapping[str, str]  # SHA-256 by path


def hash_named_files(spec: EngineSpec) -> dict[str, str]:
    hashes = hash_files(_possible_paths(spec)) if spec.kind == "cmd" else {}
    return {path: digest for path, digest in hashes.items() if digest}


def hash_files(paths: Iterable[str]) -> dict[str, str]:
    """What is not a readable file has an empty hash."""
    return {path: _sha256(path) for path in paths}


class FileWatch:
    """In a worker: sees that a program starts from the same files as everywhere else.

    A file that changes during the program's first game is one that it writes, such as a log, and
    is let go. Code never is, since its author may be editing it.
    """

    def __init__(self, expected: Hashes) -> None:
        self._expected = dict(expected)
        self._at_start: Hashes = {}
        self._has_played = False

    def note_start(self) -> None:
        self._at_start = hash_files(self._expected)

    def check(self, name: str) -> list[str]:
        """After a game: raise EngineFailure if it must not count. Returns the files let go."""
        written = []
        if self._at_start and not self._has_played:
            self._has_played = True
            others = [path for path in self._expected if not _is_code(path)]
            now = hash_files(others)
            written = [path for path in others if now[path] != self._at_start[path]]
            for path in written:
                del self._expected[path]
        started = self._at_start
        if changed := [p for p, known in self._expected.items() if started.get(p, known) != known]:
            raise EngineFailure(
                f"engine {name!r} was started from another {listed(changed)} than the one recorded "
                "at the start: it has changed since, or it differs on one of the workers"
            )
        return written


def _is_code(path: str) -> bool:
    return path.startswith(_ON_PATH) or path.endswith(_CODE_SUFFIXES) or os.access(path, os.X_OK)


def _possible_paths(spec: EngineSpec) -> Iterator[str]:
    program, *arguments = shlex.split(spec.target)
    folder, name = Path(spec.directory or ""), Path(program).name
    if not (INTERPRETER.fullmatch(name) or name in _LAUNCHERS):
        yield str(folder / program) if "/" in program else _ON_PATH + program
    for word in (*arguments, *(value for _, value in spec.own if isinstance(value, str))):
        for part in (word, *re.split("[=,]", word)):  # as in --model=net.bin
            yield str(folder / part)


def _sha256(name: str) -> str:
    on_path = name.startswith(_ON_PATH)
    path = Path(shutil.which(name.removeprefix(_ON_PATH)) or "" if on_path else name)
    try:
        if not path.is_file():
            return ""
        status = path.stat()
        return _cached_sha256(path.resolve(), status.st_ino, status.st_size, status.st_ctime_ns)
    except OSError:
        return ""


@functools.lru_cache(maxsize=256)  # with restart=on, a large model would be read for each game
def _cached_sha256(path: Path, *stamp: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
