"""The board with the engine inside, as static files."""

import json
import re
import shutil
from pathlib import Path

from azul_engine import Position
from azul_engine.formats.tiles import FLOOR_PENALTIES
from azul_engine.service.calls.handlers import STANDARD_WALL
from azul_engine.web import STATIC_DIRECTORY
from browser.builder.folders import BROWSER, DIST, emptied, files_in, named_by_content
from browser.builder.package import write_constants

SOURCE = BROWSER / "site"


def build_site(package: Path, site: Path = DIST / "site", board: Path = STATIC_DIRECTORY) -> None:
    shutil.copytree(package / "assets", emptied(site) / "assets")
    for name in ("manifest.json", "icon.png"):
        shutil.copy(SOURCE / name, site)
    folder = _write_board(site / "board", board, package)
    page = folder / "index.html"  # the copy that the service worker keeps
    page.write_text(_page(page.read_text("utf-8"), folder), "utf-8")
    shutil.copy(page, site)
    _write_service_worker(site, page)


def _write_board(folder: Path, board: Path, package: Path) -> Path:
    scripts = Path(shutil.copytree(board, folder)) / "js"
    for name in ("host.js", "offline.js"):
        shutil.copy(SOURCE / name, scripts)
    shutil.copytree(
        package / "src", scripts / "engine", ignore=shutil.ignore_patterns("*.ts", "node.js")
    )
    info = {"standard_wall": STANDARD_WALL, "floor_penalties": FLOOR_PENALTIES}
    preview = {"position": Position.new().to_dict(), "info": info}
    write_constants(scripts / "preview.js", PREVIEW=preview)
    return named_by_content(folder)


def _page(html: str, folder: Path) -> str:
    # Listed, the scripts come together, and not one level of imports at a time.
    scripts = [file.relative_to(folder).as_posix() for file in sorted(folder.rglob("*.js"))]
    links = [
        '<link rel="manifest" href="manifest.json" />',
        '<link rel="apple-touch-icon" href="icon.png" />',
        *(f'<link rel="modulepreload" href="{folder.name}/{script}" />' for script in scripts),
    ]
    html = re.sub(r'\b(href|src)="', rf'\1="{folder.name}/', html)
    return html.replace("  </head>", "".join(f"    {link}\n" for link in links) + "  </head>")


def _write_service_worker(site: Path, page: Path) -> None:
    paths = [file.relative_to(site).as_posix() for file in files_in(site) if file.parent != site]
    constants = {
        "PAGE": page.relative_to(site).as_posix(),
        "ESSENTIALS": [path for path in paths if not path.endswith((".azn", ".txt", ".json"))],
        "NETWORKS": [path for path in paths if path.endswith(".azn")],
    }
    lines = [f"const {name} = {json.dumps(value)};\n" for name, value in constants.items()]
    script = (SOURCE / "service_worker.js").read_text("utf-8")
    (site / "service_worker.js").write_text("".join([*lines, script]), "utf-8")
