"""`azul-engine review`."""

from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli.options import (
    JsonOption,
    SeedOption,
    WeightsOption,
    milliseconds,
    print_json,
    read_record,
)
from azul_engine.formats.errors import InputError


def command(
    file: Annotated[
        str, typer.Argument(metavar="RECORD", help="A game record, or - for standard input.")
    ],
    game: Annotated[
        int | None, typer.Option(metavar="N", help="Which game of a .jsonl file, from 1.")
    ] = None,
    time: Annotated[
        str | None, typer.Option(help="Time for each move, such as 1s.", show_default="120ms")
    ] = None,
    nodes: Annotated[
        int | None, typer.Option(help="Nodes for each move; alone, it sets no clock.")
    ] = None,
    seed: SeedOption = None,
    weights: WeightsOption = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the review as a web page.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Grade every move of a game, and tell skill from luck."""
    from azul_engine.cli.review_report import print_report, run_with_progress
    from azul_engine.review.reviewer import Reviewer
    from azul_engine.search.engine import Engine

    reviewer = Reviewer(read_record(file, game), time_ms=milliseconds(time), nodes=nodes, seed=seed)
    if html is not None:
        _check_destination(html, Path(file))
    review = run_with_progress(reviewer, Engine(weights=weights))
    try:
        if as_json:
            print_json(review.to_dict())
        else:
            print_report(review)
    finally:  # a closed pipe must not cost the page
        if html is not None:
            html.write_text(review.to_html(), encoding="utf-8")


def _check_destination(html: Path, record: Path) -> None:
    """Refuse before the review what would fail, or do harm, after it."""
    if html.is_dir():
        raise InputError(f"--html: {html} is a folder; name a file")
    if not html.parent.is_dir():
        raise InputError(f"--html: there is no folder {html.parent}")
    if html.exists() and record.exists() and html.samefile(record):
        raise InputError(f"--html: {html} is the record itself, which would be overwritten")
