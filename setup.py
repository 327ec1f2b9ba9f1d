"""Builds the compiled core. Everything else about the package is in pyproject.toml.

AZUL_SANITIZE=address,undefined or AZUL_SANITIZE=thread builds with those sanitizers.
"""

import os
from collections.abc import Iterable
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

# No -march: vector kernels are chosen at run time. No fused multiply-add either, so that a
# search under a node limit rounds alike on every processor.
FLAGS = [
    "-O3",
    "-g0",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-fno-wrapv",
    "-Wno-maybe-uninitialized",
]
SANITIZE = os.environ.get("AZUL_SANITIZE")
SANITIZERS = [f"-fsanitize={SANITIZE}", "-fno-sanitize-recover=all"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
}
C_SOURCES = {"azul_engine.evaluation.network": sorted(Path("csrc").glob("kernel*.c"))}


def extension(source: Path) -> Extension:
    name = ".".join(source.with_suffix("").parts)
    return Extension(
        name,
        [str(path) for path in (source, *C_SOURCES.get(name, []))],
        include_dirs=["csrc"],
        depends=[str(header) for header in sorted(Path("csrc").glob("*.h"))],
        # Cython's own `inline` is a hint that compilers ignore in functions as large as a search.
        define_macros=[]
        if SANITIZE
        else [("CYTHON_INLINE", "inline __attribute__((always_inline))")],
        extra_compile_args=[*FLAGS, "-O1", "-g", *SANITIZERS] if SANITIZE else FLAGS,
        extra_link_args=SANITIZERS if SANITIZE else [],
    )


def translated(sources: Iterable[Path]) -> list[Extension]:
    """The modules as C, which the browser's build compiles too."""
    extensions = [extension(source) for source in sorted(sources)]
    return cythonize(extensions, build_dir="build/cython", compiler_directives=DIRECTIVES)


if __name__ == "__main__":
    setup(
        ext_modules=translated(Path("azul_engine").rglob("*.pyx")),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
