"""Check the API definition: its style, its compatibility and the code generated from it.

Run with --write after editing engine.proto, to regenerate azul_engine/v1.
"""

import argparse
import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROTO = "proto/azul_engine/v1/engine.proto"
# The tools are installed beside this Python, whose environment need not be active.
TOOL_PATH = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", os.defpath)])


def run(*command: str) -> bool:
    environment = {**os.environ, "PATH": TOOL_PATH}
    return subprocess.run(command, cwd=ROOT, env=environment, check=False).returncode == 0


def git(*arguments: str) -> str:
    return subprocess.run(
        ["git", *arguments], cwd=ROOT, capture_output=True, encoding="utf-8", check=False
    ).stdout


def generate(destination: Path) -> bool:
    outputs = [f"--{kind}_out={destination}" for kind in ("python", "pyi", "grpc_python")]
    return run(sys.executable, "-m", "grpc_tools.protoc", "--proto_path=proto", *outputs, PROTO)


def generated_code_is_current() -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if not generate(Path(folder)):
            return False
        stale = [
            committed
            for fresh in Path(folder).rglob("*.py*")
            if not (committed := ROOT / fresh.relative_to(folder)).is_file()
            or committed.read_text("utf-8") != fresh.read_text("utf-8")
        ]
    for path in stale:
        print(f"{path.relative_to(ROOT)} is out of date: run proto/check.py --write")
    return not stale


def released_revision() -> str | None:
    """The revision to stay compatible with. Whatever is on the main branch is released."""
    merge_base = git("merge-base", "HEAD", "origin/main").strip()
    if merge_base and merge_base != git("rev-parse", "HEAD").strip():
        return merge_base
    if git("status", "--porcelain", PROTO):
        return "HEAD"
    # This is the main branch itself, so judge the file's latest change.
    changes = git("log", "-2", "--format=%H", "--", PROTO).split()
    return changes[-1] if changes else None


def is_compatible(revision: str | None) -> bool:
    released = git("show", f"{revision}:{PROTO}") if revision else ""
    if not released:
        print("No released engine.proto in this history to compare with.")
        return True
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, Path(PROTO).relative_to("proto"))
        copy.parent.mkdir(parents=True)
        copy.write_text(released, "utf-8")
        return run("buf", "breaking", "--against", folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--write", action="store_true", help="regenerate the code first")
    parser.add_argument("--against", metavar="REVISION", help="the release to compare with")
    arguments = parser.parse_args()
    if arguments.against and not git("rev-parse", "--verify", "--quiet", arguments.against):
        parser.error(f"no such revision: {arguments.against}")
    if arguments.write and not generate(ROOT):
        return 1
    results = {
        "generated code": generated_code_is_current(),
        "buf lint": run("buf", "lint"),
        "buf format": run("buf", "format", "--diff", "--exit-code"),
        "buf breaking": is_compatible(arguments.against or released_revision()),
    }
    for name, passed in results.items():
        print(f"{name}: {'ok' if passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
