"""python -m browser.builder, from the root of a checkout that is built."""

from azul_engine import __version__
from browser.builder.archives import built_archives
from browser.builder.package import build_package
from browser.builder.site import build_site
from browser.builder.toolchain import fetch_compiler, fetch_pyodide

fetch_pyodide()
build_site(build_package(built_archives(fetch_compiler())))
print(f"Wrote dist/site/ and dist/azul-engine-{__version__}.tgz")
