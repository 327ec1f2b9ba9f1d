"""Plays the working tree against a git revision.

    python bench/versus.py HEAD~1 --weights revision --time 20ms --games 2000 --jobs 2
    python bench/versus.py HEAD --nodes 20000 --sprt 0,10 --ours option.overspend=1.5

Build the working tree first. The revision is built once, outside the checkout. Both sides play
through `stdio`, so they pay the same overhead. Every other option goes to `azul-engine match`.
"""

import argparse
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "azul-engine/revisions"
PRINT_WEIGHTS = "from azul_engine.evaluation.weights import SHIPPED; print(SHIPPED)"


def run(*command: object, stdin: bytes | None = None) -> bytes:
    words = list(map(str, command))
    try:
        return subprocess.run(words, input=stdin, stdout=subprocess.PIPE, check=True).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"error: {shlex.join(words)} failed: {error}")


def commit_of(revision: str) -> str:
    name = f"{revision}^{{commit}}"
    return (
        run("git", "-C", ROOT, "rev-parse", "--verify", "--end-of-options", name).decode().strip()
    )


def built_environment(commit: str, cache: Path) -> Path:
    """A virtual environment that has the commit installed."""
    folder = cache.resolve() / commit
    source, environment, finished = folder / "source", folder / "venv", folder / "built"
    if not finished.exists():
        print(f"Building {commit[:7]} in {folder}; this takes some minutes.", file=sys.stderr)
        shutil.rmtree(folder, ignore_errors=True)
        source.mkdir(parents=True)
        run("tar", "-x", "-C", source, stdin=run("git", "-C", ROOT, "archive", commit))
        run(sys.executable, "-m", "venv", environment)
        run(environment / "bin/python", "-m", "pip", "install", "--quiet", source)
        shutil.rmtree(source)
        finished.touch()
    return environment


def tree_digest() -> str:
    """It goes into the tree's name, so that a match does not resume after a change."""
    digest = hashlib.sha256()
    for path in sorted((ROOT / "azul_engine").rglob("*")):
        if path.suffix in (".py", ".so", ".azn"):
            digest.update(path.read_bytes())
    return digest.hexdigest()[:7]


def shared_weights(choice: str, environment: Path) -> Path:
    if choice == "revision":  # -I keeps the checkout off the revision's import path
        return Path(run(environment / "bin/python", "-I", "-c", PRINT_WEIGHTS).decode().strip())
    return ROOT / "azul_engine/evaluation/networks" if choice == "tree" else Path(choice).resolve()


def side(name: str, python: Path | str, engine: list[str]) -> str:
    command = [str(python), "-I", "-m", "azul_engine", "stdio", ",".join(filter(None, engine))]
    return f"cmd,name={name}:{shlex.join(command)}"


def check_tree_is_installed() -> None:
    installed = run(sys.executable, "-I", "-c", PRINT_WEIGHTS).decode().strip()
    if not Path(installed).resolve().is_relative_to(ROOT / "azul_engine"):
        sys.exit(f"error: {sys.executable} does not run this checkout; install it with pip's -e")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, allow_abbrev=False
    )
    add = parser.add_argument
    add("revision", help="any git revision; it must come first")
    add("--weights", help="for both sides: revision, tree or a path (default: each its own)")
    add("--engine", default="auto", help="for both sides, such as mcts,threads=2 (default: auto)")
    add("--ours", default="", metavar="OPTIONS", help="more engine options for the working tree")
    add("--theirs", default="", metavar="OPTIONS", help="more engine options for the revision")
    add("--env", type=Path, help="a virtual environment in which the revision is already built")
    add("--cache", type=Path, default=CACHE, help="where builds are kept (default: %(default)s)")
    options, match_arguments = parser.parse_known_args()

    commit = commit_of(options.revision)
    check_tree_is_installed()
    environment = options.env.resolve() if options.env else built_environment(commit, options.cache)
    both = [options.engine]
    if options.weights:
        both.append(f"weights={shared_weights(options.weights, environment)}")
    ours = side(f"tree-{tree_digest()}", sys.executable, [*both, options.ours])
    theirs = side(commit[:7], environment / "bin/python", [*both, options.theirs])
    match = [sys.executable, "-I", "-m", "azul_engine", "match", ours, theirs, *match_arguments]
    os.execv(sys.executable, match)


if __name__ == "__main__":
    main()
