"""The `azul-engine` program: picks the command, and turns errors into exit statuses.

Whatever is slow to import is imported inside `main`, where Ctrl-C prints no traceback.
"""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence

COMMANDS = (
    *("analyse", "new", "show", "play", "review", "rollout", "convert"),
    *("serve", "match", "report", "tune", "suite", "stdio", "train", "bench", "perft"),
)
INTERRUPTED_STATUS = 130  # the shell's for Ctrl-C, and Typer's once a command runs


def main(arguments: Sequence[str] | None = None) -> None:
    atexit.register(gc.freeze)  # Python's last collections would be a tenth of a short command
    try:
        _run_reporting_errors(sys.argv[1:] if arguments is None else list(arguments))
    except BaseException as error:
        if _is_interruption(error):
            sys.exit(INTERRUPTED_STATUS)
        raise


def _is_interruption(error: BaseException | None) -> bool:
    """Ctrl-C in the middle of an import can surface as another error, with itself as the cause."""
    if error is None or isinstance(error, SystemExit):
        return False
    return isinstance(error, KeyboardInterrupt) or _is_interruption(error.__context__)


def _run_reporting_errors(arguments: Sequence[str]) -> None:
    from azul_engine.formats.errors import EngineFailure, InputError

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a player's name may not fit the locale
    try:
        _run(arguments)
    except BrokenPipeError:
        sys.exit(1)
    except InputError as error:
        _fail(str(error), 2)
    except OSError as error:
        cause = error.strerror or str(error)
        _fail(f"{error.filename}: {cause}" if error.filename else cause, 1)
    except EngineFailure as error:
        _fail(str(error), 1)
    except MemoryError:
        _fail("out of memory", 1)


def _run(arguments: Sequence[str]) -> None:
    from azul_engine.cli.app import build_app

    try:
        build_app(COMMANDS, arguments[0] if arguments else "")(arguments, prog_name="azul-engine")
    finally:
        _flush_output()


def _flush_output() -> None:
    """Meet a full disk or a closed pipe now: at exit, Python would print it as an exception."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _fail(message: str, status: int) -> None:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(status)
