"""Compiles the engine's Cython modules to WebAssembly."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from setuptools import Extension

from browser.builder.folders import BROWSER, BUILD, ROOT, digest, emptied
from browser.builder.toolchain import TOOLCHAIN, pyodide_info
from setup import translated

# These follow setup.py's flags, and so overrule them.
COMPILE_FLAGS = ["-O2", "-DNDEBUG", "-msimd128", "-fPIC", "-fvisibility=hidden", "-w"]
# Clang would unroll MCTS's loops over lanes before it vectorises them, which costs 20%.
MCTS_FLAGS = ["-fno-unroll-loops"]
OWN_SOURCES = {"azul_engine.system.pages": [BROWSER / "builder" / "untouched_pages.c"]}
# Optimising at the link would run Binaryen, and conda-forge's is too old for this Emscripten.
LINK_FLAGS = ["-O0", "-sSIDE_MODULE=2", "-Wl,--strip-all", "-Wno-version-check"]


def compiled_modules(sources: list[Path], headers: Path) -> dict[str, Path]:
    """Each module's file, by its path in the package. Only those that changed are compiled."""
    extensions = translated(source.relative_to(ROOT) for source in sources)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        files = pool.map(partial(_compiled, headers=headers), extensions)
        names = (f"{each.name.replace('.', '/')}.so" for each in extensions)
        return dict(zip(names, files, strict=True))


def _compiled(extension: Extension, headers: Path) -> Path:
    flags = [
        *extension.extra_compile_args,
        *COMPILE_FLAGS,
        *(MCTS_FLAGS if ".mcts." in extension.name else ()),
        *(f"-D{name}={value}" for name, value in extension.define_macros),
    ]
    sources = [ROOT / source for source in extension.sources]
    sources += OWN_SOURCES.get(extension.name, [])
    inputs = [*sources, *sorted((ROOT / "csrc").glob("*.h"))]
    folder = BUILD / "modules" / extension.name
    module = folder / f"{digest(inputs, *flags, *LINK_FLAGS, pyodide_info()['abi_version'])}.so"
    if not module.exists():
        print(f"Compiling {extension.name}", flush=True)
        _emcc(emptied(folder), "-c", *flags, f"-I{ROOT / 'csrc'}", f"-I{headers}", *sources)
        entry = f"-sEXPORTED_FUNCTIONS=_PyInit_{extension.name.rpartition('.')[2]}"
        _emcc(folder, *LINK_FLAGS, entry, *sorted(folder.glob("*.o")), "-o", "linked.wasm")
        (folder / "linked.wasm").rename(module)
    return module


def _emcc(folder: Path, *arguments: str | Path) -> None:
    path = f"{TOOLCHAIN / 'bin'}{os.pathsep}{os.environ['PATH']}"
    command = [TOOLCHAIN / "bin" / "emcc", *arguments]
    subprocess.run(command, cwd=folder, env=os.environ | {"PATH": path}, check=True)
