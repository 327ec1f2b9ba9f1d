"""Where the build reads and writes, and how its files are named."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BROWSER = ROOT / "browser"
BUILD = ROOT / "build" / "browser"
DIST = ROOT / "dist"


def emptied(folder: Path) -> Path:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return folder


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def digest(files: Iterable[Path], *texts: str) -> str:
    hasher = hashlib.sha256(repr(texts).encode())
    for file in files:
        hasher.update(hashlib.sha256(file.name.encode() + file.read_bytes()).digest())
    return hasher.hexdigest()[:12]


def named_by_content(folder: Path) -> Path:
    """Rename the folder, so that no cache can mix its files with those of another version."""
    return folder.rename(f"{folder}-{digest(files_in(folder))}")
