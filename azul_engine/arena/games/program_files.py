"""Hashes of the files that a program's command names, so that two versions are never mixed."""

import functools
import hashlib
import os
import re
import shlex
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from azul_engine.arena.spec import INTERPRETER, EngineSpec
from azul_engine.formats.wording import listed

# These run the engine but are no part of it, and they differ between the machines of a cluster.
_LAUNCHERS = ("bun", "deno", "docker", "dotnet", "env", "java", "nice", "ssh", "taskset", "uv")
_ON_PATH = "$PATH/"  # looked up anew each time, as the system does when it starts the program

Hashes = Mapping[str, str]  # SHA-256 by path


def hash_named_files(spec: EngineSpec) -> Hashes:
    """Of the files that exist now, other than the program's outputs."""
    paths = _possible_paths(spec) if spec.kind == "cmd" else ()
    return without_outputs(spec, {path: digest for path in paths if (digest := _sha256(path))})


def without_outputs(spec: EngineSpec, hashes: Hashes) -> Hashes:
    names = (spec.output, *spec.output.split("+")) if spec.output else ()
    outputs = {os.path.realpath(Path(spec.directory or "", name)) for name in names}
    return {path: sha for path, sha in hashes.items() if os.path.realpath(path) not in outputs}


def describe_changes(spec: EngineSpec, expected: Hashes) -> str | None:
    """Which of a program's files are no longer as expected, and what to do about it."""
    changed = [path for path, digest in expected.items() if _sha256(path) != digest]
    if not changed:
        return None
    folder = spec.directory or ""
    names = [
        str(Path(path).relative_to(folder)) if Path(path).is_relative_to(folder) else path
        for path in changed
    ]
    output = "+".join([*filter(None, [spec.output]), *names])
    return (
        f"{listed(changed)} {'has' if len(changed) == 1 else 'have'} changed since engine "
        f"{spec.shown_name!r} began to play. Put back what it began with; or, if that is only the "
        f"program's output, declare it: cmd,output={output}:COMMAND"
    )


def _possible_paths(spec: EngineSpec) -> Iterator[str]:
    program, *arguments = shlex.split(spec.target)
    folder, name = Path(spec.directory or ""), Path(program).name
    if not (INTERPRETER.fullmatch(name) or name in _LAUNCHERS):
        yield str(folder / program) if "/" in program else _ON_PATH + program
    for word in (*arguments, *(value for _, value in spec.own if isinstance(value, str))):
        for part in (word, *re.split("[=,]", word)):  # as in --model=net.bin
            yield str(folder / part)


def _sha256(name: str) -> str:
    """Empty for what is not a readable file."""
    on_path = name.startswith(_ON_PATH)
    path = Path(shutil.which(name.removeprefix(_ON_PATH)) or "" if on_path else name)
    try:
        if not path.is_file():
            return ""
        status = path.stat()
        return _cached_sha256(path.resolve(), status.st_ino, status.st_size, status.st_ctime_ns)
    except OSError:
        return ""


@functools.lru_cache(maxsize=256)  # or a large model would be read for each game
def _cached_sha256(path: Path, *stamp: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
