"""`azul-engine convert`."""

import sys
from itertools import chain, islice
from typing import Annotated

import typer

from azul_engine.cli.options import GameOption, read_record, read_records
from azul_engine.formats.errors import RecordError


def command(
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="A Board Game Arena log or replay page, a Faïence record, or one of ours.",
        ),
    ],
    game: GameOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="A record is always JSON.")] = False,
) -> None:
    """Check a file's games, and print each as one of our records, one a line."""
    if game is not None:
        print(read_record(file, game).to_json())
        return
    records = read_records(file)
    first_two = list(islice(records, 2))
    if len(first_two) == 1 and isinstance(first_two[0], RecordError):
        raise first_two[0]
    broken = False
    for number, record in enumerate(chain(first_two, records), 1):
        if isinstance(record, RecordError):
            broken = True
            print(f"error: game {number}: {record}", file=sys.stderr)
        else:
            print(record.to_json())
    if broken:
        raise typer.Exit(2)
