"""What training asks of git: which code is running, and weights that have since been replaced."""

import subprocess
from pathlib import Path

from azul_engine import __version__
from azul_engine.training.samples import RunError

CHECKOUT = Path(__file__).parents[2]


def current_revision() -> str:
    """The release and, in a checkout, the commit: `0.3.0+COMMIT`, then `-dirty` if it is edited."""
    if not (CHECKOUT / ".git").exists():
        return __version__
    describe = ["git", "describe", "--always", "--dirty", "--abbrev=12", "--exclude=*"]
    try:
        commit = subprocess.run(describe, cwd=CHECKOUT, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return __version__
    return f"{__version__}+{commit.stdout.strip()}"


def committed_file(folder: Path, path: str, revision: str) -> bytes:
    show = ["git", "cat-file", "blob", f"{revision}:./{path}"]
    try:
        return subprocess.run(show, cwd=folder, capture_output=True, check=True).stdout
    except (OSError, ValueError, subprocess.CalledProcessError):
        raise RunError(
            f"git cannot give {path} at {revision}, which the recipe starts from; "
            "use a full clone, or name a weights file with --start-from"
        ) from None
