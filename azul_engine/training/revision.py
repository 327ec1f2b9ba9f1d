"""Which code is running, for the record in a weights file."""

import subprocess
from pathlib import Path

from azul_engine import __version__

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
