"""`azul-engine report`."""

from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli import match_options as shared
from azul_engine.cli.options import JsonOption


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a match.")],
    sprt: shared.SprtOption = None,
    exit_verdict: shared.ExitVerdictOption = False,
    as_json: JsonOption = False,
) -> None:
    """Report on a match's folder, without playing or changing it."""
    from azul_engine.arena import read_match

    result = read_match(folder, sprt=sprt)
    if exit_verdict:
        shared.check_verdict_is_possible(result.conditions.sprt is not None)
    shared.print_result(result, as_json)
    if result.failure:
        shared.exit_if_stopped(result.status, result.failure, resumable=False)
    if exit_verdict:
        shared.exit_with_verdict(result)
