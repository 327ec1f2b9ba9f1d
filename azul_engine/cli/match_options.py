"""Options and endings that the commands for testing engines share."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Protocol

import typer

from azul_engine.cli.options import print_json
from azul_engine.formats.errors import InputError

if TYPE_CHECKING:
    from azul_engine.arena import MatchResult

_VERDICT_STATUS = {"H1": 0, "H0": 3, None: 4}

ENGINE_HELP = (
    "auto, mcts, expectimax, greedy, random or grpc:HOST:PORT, with options after commas "
    "(mcts,time=50ms), or a program: 'cmd,time=50ms:python bot.py'."
)
TimeOption = Annotated[
    str | None,
    typer.Option("--time", help="Time a move, for engines with no limit.", show_default="100ms"),
]
NodesOption = Annotated[
    int | None, typer.Option("--nodes", help="Nodes a move, for engines with no limit.")
]
ClockOption = Annotated[
    str | None,
    typer.Option(
        "--clock",
        metavar="TIME+INCREMENT",
        help="A clock for each seat and game, such as 10s+100ms, in place of --time.",
    ),
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", help="2 to 4.", show_default="2, or the openings'")
]
VariantOption = Annotated[
    str | None,
    typer.Option("--variant", help="standard or gray.", show_default="standard, or the openings'"),
]
OpeningsOption = Annotated[
    Path | None,
    typer.Option("--openings", metavar="FILE", help="Start from these positions, one a line."),
]
TimeMarginOption = Annotated[
    str | None,
    typer.Option(
        "--time-margin",
        help="How far a move may overstep its time, or a game its clock.",
        show_default="1s; none on a clock",
    ),
]
MaxForfeitsOption = Annotated[
    int | None,
    typer.Option(
        "--max-forfeits",
        help="Stop if an engine forfeits more than this many of 20 games.",
        show_default="the folder's, or 7",
    ),
]
SprtOption = Annotated[
    str | None,
    typer.Option(
        "--sprt",
        metavar="ELO0,ELO1",
        help="Stop when a sequential test decides between these normalised Elo gains, such as "
        "0,10. Options: alpha=, beta=, model=logistic.",
    ),
]
ExitVerdictOption = Annotated[
    bool,
    typer.Option(
        "--exit-verdict", help="Exit with 0 if the test accepts H1, 3 for H0, and 4 for neither."
    ),
]
JobsOption = Annotated[int, typer.Option("--jobs", help="Processes to use on this machine.")]
ClusterOption = Annotated[
    str | None,
    typer.Option("--cluster", metavar="ADDRESS", help="Use this Dask scheduler's workers."),
]


class Printable(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


def given(**options: object) -> dict[str, Any]:
    """The options that were typed. A run that is resumed keeps its own values of the rest."""
    return {name: value for name, value in options.items() if value is not None}


@contextmanager
def stopping_on_signals() -> Iterator[None]:
    """SIGTERM acts as Ctrl-C. So does SIGINT, which a script's background job would ignore."""
    handlers = {
        number: signal.signal(number, signal.default_int_handler)
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def print_result(result: Printable, as_json: bool) -> None:
    if as_json:
        print_json(result.to_dict())
    else:
        print(result)


def exit_if_stopped(status: str, failure: str | None, resumable: bool) -> None:
    """End with status 1 unless the work was finished."""
    if failure:
        resume = "\nOnce that is mended, the same command resumes." if resumable else ""
        print(f"error: {failure}{resume}", file=sys.stderr)
    elif status == "interrupted":
        print(f"Interrupted.{' The same command resumes.' if resumable else ''}", file=sys.stderr)
    else:
        return
    raise typer.Exit(1)


def check_verdict_is_possible(has_test: bool) -> None:
    if not has_test:
        raise InputError("--exit-verdict needs a sequential test: give --sprt, such as 0,10")


def exit_with_verdict(result: "MatchResult") -> None:
    raise typer.Exit(_VERDICT_STATUS[result.verdict])
