"""Fetches Emscripten and Python's headers from conda-forge, and Pyodide from npm."""

import json
import shutil
import subprocess
from pathlib import Path

from browser.builder.folders import BROWSER, BUILD, ROOT, digest

TOOLCHAIN = ROOT / "build" / "toolchain"
PYODIDE = BROWSER / "node_modules" / "pyodide"
# Where wasm32 differs from the 64-bit machine that the headers were configured for.
FOUR_BYTES = (
    *("SIZEOF_LONG", "SIZEOF_PTHREAD_T", "SIZEOF_SIZE_T", "SIZEOF_UINTPTR_T", "SIZEOF_VOID_P"),
    *("ALIGNOF_LONG", "ALIGNOF_SIZE_T"),
)
ABSENT = ("HAVE_GCC_ASM_FOR_X64", "HAVE_GCC_ASM_FOR_X87", "HAVE_GCC_UINT128_T")


def program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise SystemExit(f"make site needs {' or '.join(names)} on PATH: see docs/browser.md")


def fetch_pyodide() -> None:
    stamp = BROWSER / "node_modules" / f".fetched-{digest([BROWSER / 'package.json'])}"
    if not stamp.exists():
        print("Fetching Pyodide", flush=True)
        options = ["--no-package-lock", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run([program("npm"), "install", *options], cwd=BROWSER, check=True)
        stamp.touch()


def pyodide_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def fetch_compiler() -> Path:
    """Fetch the versions that Pyodide was built with. Return the folder of Python's headers."""
    info = pyodide_info()
    emscripten = info["platform"].removeprefix("emscripten_").replace("_", ".")
    python = info["python"].rpartition(".")[0]
    stamp = TOOLCHAIN / f".fetched-{emscripten}-{python}"
    if not stamp.exists():
        conda = program("micromamba", "mamba", "conda")
        print(f"Fetching Emscripten {emscripten}, which takes 2 GB", flush=True)
        shutil.rmtree(TOOLCHAIN, ignore_errors=True)
        options = ["--quiet", "--yes", "--override-channels", "--channel", "conda-forge"]
        packages = [f"emscripten={emscripten}", f"python={python}"]
        subprocess.run([conda, "create", *options, "--prefix", TOOLCHAIN, *packages], check=True)
        stamp.touch()
    return _headers_for_wasm(TOOLCHAIN / "include" / f"python{python}")


def _headers_for_wasm(native: Path) -> Path:
    headers = Path(shutil.copytree(native, BUILD / native.name, dirs_exist_ok=True))
    with (headers / "pyconfig.h").open("a", encoding="utf-8") as config:
        config.writelines(f"#undef {name}\n" for name in (*FOUR_BYTES, *ABSENT))
        config.writelines(f"#define {name} 4\n" for name in FOUR_BYTES)
    return headers
