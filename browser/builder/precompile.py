"""Runs inside Pyodide, and writes the archives that a worker loads.

Compiling sources at each start would take seconds, so the archives hold bytecode. Of the standard
library, they hold only what the engine uses.
"""

import ast
import importlib
import importlib.util
import marshal
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

SOURCES, OUTPUT = Path("/build/sources"), Path("/build/archives")
# What Python itself and Pyodide import only when it is first needed.
LATE_IMPORTS = ("_pylong", "_strptime", "encodings.cp437", "pyodide._package_loader")
UNCHECKED = b"\1\0\0\0" + bytes(8)  # a .pyc's flags and hash: there is no source to compare with


def import_what_is_used() -> None:
    sys.path.insert(0, str(SOURCES))
    for name in ("azul_engine.service.embedded", "azul_engine.search.benchmark", *LATE_IMPORTS):
        importlib.import_module(name)
    for source in SOURCES.glob("azul_engine/**/*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            match node:
                case ast.Import(names=[ast.alias(name=name)]) | ast.ImportFrom(module=str(name)):
                    if name.partition(".")[0] in sys.stdlib_module_names:
                        with suppress(ImportError):  # Pyodide lacks it, so no call can need it
                            importlib.import_module(name)


def add(archive: zipfile.ZipFile, name: str, content: bytes, *, compiled: bool) -> None:
    if compiled:
        code = compile(content, name, "exec", dont_inherit=True, optimize=2)
        name, content = f"{name}c", importlib.util.MAGIC_NUMBER + UNCHECKED + marshal.dumps(code)
    # With no date, so that the same sources give the same archive.
    archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)


def write_standard_library() -> None:
    [path] = [entry for entry in sys.path if entry.endswith(".zip")]
    used = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(path) as whole, zipfile.ZipFile(OUTPUT / "stdlib.zip", "w") as archive:
        for name in whole.namelist():
            is_used = f"{path}/{name}" in used
            if is_used or name.startswith("encodings/"):
                add(archive, name, whole.read(name), compiled=is_used)


def write_engine() -> None:
    with zipfile.ZipFile(OUTPUT / "engine.zip", "w") as archive:
        for file in sorted(path for path in SOURCES.rglob("*") if path.is_file()):
            name = file.relative_to(SOURCES).as_posix()
            add(archive, name, file.read_bytes(), compiled=file.suffix == ".py")


sys.dont_write_bytecode = True
import_what_is_used()
write_standard_library()
write_engine()
