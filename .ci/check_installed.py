"""Fails unless the installed package has every file that the checkout's package needs to run."""

import sys
from importlib.metadata import version
from pathlib import Path

import azul_engine

BUILD_ONLY = {".pyx", ".pxd", ".pyc", ".so"}

source = Path(__file__).resolve().parents[1] / "azul_engine"
installed = Path(azul_engine.__file__).resolve().parent
if installed == source:
    sys.exit("azul_engine was imported from the checkout, not from the installed distribution")
if version("azul-engine") != azul_engine.__version__:
    sys.exit(f"The distribution is {version('azul-engine')}, not {azul_engine.__version__}")
needed = [path for path in source.rglob("*") if path.is_file() and path.suffix not in BUILD_ONLY]
missing = [str(path) for path in needed if not (installed / path.relative_to(source)).exists()]
if missing:
    sys.exit("The distribution lacks:\n" + "\n".join(missing))
