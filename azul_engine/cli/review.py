"""`azul-engine review`."""

from pathlib import Path
from typing import Annotated

import typer

from azul_engine.cli.options import (
    GameOption,
    GoalOption,
    JsonOption,
    SeedOption,
    WeightsOption,
    milliseconds,
    print_json,
    read_record,
)
from azul_engine.formats.errors import InputError
from azul_engine.formats.files import replace_file
from azul_engine.game.position import random_seed
from azul_engine.review import summarise_games
from azul_engine.review.reviewer import DEFAULT_NODES, Reviewer
from azul_engine.search.engine import Engine
from azul_engine.search.options import SearchOptions


def command(
    files: Annotated[
        list[str], typer.Argument(metavar="RECORD", help="A game record, or - for standard input.")
    ],
    game: GameOption = None,
    every_game: Annotated[
        bool, typer.Option("--all", help="Sum up every game, of one file or of several.")
    ] = False,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="With --all: whose games and moves.")
    ] = None,
    time: Annotated[str | None, typer.Option(help="Time for each move, such as 1s.")] = None,
    nodes: Annotated[
        int | None,
        typer.Option(
            help="Nodes for each move; alone, it sets no clock.", show_default=str(DEFAULT_NODES)
        ),
    ] = None,
    goal: GoalOption = "win",
    seed: SeedOption = None,
    weights: WeightsOption = None,
    jobs: Annotated[int, typer.Option(help="With --all: games to review at once.")] = 1,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write the review as a web page.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Grade every move of a game, and tell skill from luck."""
    seed = random_seed() if seed is None else seed
    options = SearchOptions(time_ms=milliseconds(time), nodes=nodes, seed=seed, goal=goal.lower())
    if every_game:
        if game is not None or html is not None:
            raise InputError("--game and --html are for one game, so they do not go with --all")
        _review_all(files, player, options, weights, jobs, as_json)
    elif len(files) > 1 or player is not None or jobs != 1:
        raise InputError("several files, --player and --jobs are for many games: add --all")
    else:
        _review_one(files[0], game, options, weights, html, as_json)


def _review_one(
    file: str,
    game: int | None,
    options: SearchOptions,
    weights: Path | None,
    html: Path | None,
    as_json: bool,
) -> None:
    from azul_engine.cli.review_report import print_report, run_with_progress

    reviewer = Reviewer(read_record(file, game), **options.given())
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
            replace_file(html, review.to_html())


def _review_all(
    files: list[str],
    player: str | None,
    options: SearchOptions,
    weights: Path | None,
    jobs: int,
    as_json: bool,
) -> None:
    from azul_engine.cli.review_many import ReviewTask, choose_games, review_games
    from azul_engine.cli.review_many_report import print_summary

    done = review_games(choose_games(files, player), ReviewTask(options, weights), jobs)
    summary = summarise_games([review for _, review in done], player)
    if as_json:
        games = [
            {"file": game.file, "number": game.number, **review.to_dict()} for game, review in done
        ]
        print_json({"games": games, "summary": summary.to_dict()})
    else:
        print_summary(summary, [game for game, _ in done])


def _check_destination(html: Path, record: Path) -> None:
    """Refuse before the review what would fail, or do harm, after it."""
    if html.is_dir():
        raise InputError(f"--html: {html} is a folder; name a file")
    if not html.parent.is_dir():
        raise InputError(f"--html: there is no folder {html.parent}")
    if html.exists() and record.exists() and html.samefile(record):
        raise InputError(f"--html: {html} is the record itself, which would be overwritten")
