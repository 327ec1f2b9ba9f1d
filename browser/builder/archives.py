"""The engine's Python and the standard library, as the two archives that a worker loads."""

import shutil
import subprocess
from importlib import metadata
from pathlib import Path

from browser.builder.folders import BROWSER, BUILD, ROOT, digest, emptied, files_in
from browser.builder.modules import compiled_modules
from browser.builder.toolchain import program

ENGINE = ROOT / "azul_engine"
LEFT_OUT = (
    *("arena", "cli", "executors", "training", "web", "service/client", "service/monitoring"),
    *("service/scheduling", "service/server", "service/transport"),
)
# Without its compiled part, protobuf falls back on pure Python.
LIBRARIES = {
    "protobuf": ["google/protobuf/*.py", "google/protobuf/internal/*.py"],
    "googleapis-common-protos": [
        f"google/rpc/{name}_pb2.py" for name in ("code", "error_details", "status")
    ],
}


def built_archives(headers: Path) -> Path:
    """The folder that holds engine.zip and stdlib.zip."""
    sources, archives = emptied(BUILD / "sources"), BUILD / "archives"
    files = {path.relative_to(ROOT).as_posix(): path for path in _engine_files("*.py")}
    files |= compiled_modules(_engine_files("*.pyx"), headers) | _library_files()
    for name, file in files.items():
        (sources / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, sources / name)
    script = BROWSER / "builder" / "precompile.js"
    inputs = [*files_in(sources), script, script.with_suffix(".py"), BROWSER / "package.json"]
    stamp = archives / f".made-{digest(inputs)}"
    if not stamp.exists():
        print("Compiling Python to bytecode", flush=True)
        emptied(archives)
        subprocess.run([program("node"), script, BUILD], check=True)
        stamp.touch()
    return archives


def _engine_files(pattern: str) -> list[Path]:
    return [
        path
        for path in sorted(ENGINE.rglob(pattern))
        if not any(path.is_relative_to(ENGINE / folder) for folder in LEFT_OUT)
    ]


def _library_files() -> dict[str, Path]:
    return {
        file.as_posix(): Path(file.locate())
        for library, patterns in LIBRARIES.items()
        for file in metadata.files(library) or ()
        if any(map(file.match, patterns))
    }
