"""The summary of many games, laid out for people."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from azul_engine.cli.review_many import Game
from azul_engine.formats.wording import counted, listed, printable, shown_name
from azul_engine.review import wording
from azul_engine.review.many_games import GamesSummary
from azul_engine.review.names import names_in

_MAX_LISTED_GAMES = 40


def print_summary(summary: GamesSummary, games: Sequence[Game]) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    has_one_file = len({game.file for game in games}) == 1
    labels = [
        f"game {game.number}" if has_one_file else f"{printable(game.file)}, game {game.number}"
        for game in games
    ]
    console.print(Text(_headline(summary), "bold"))
    if summary.elo:
        console.print(f"Rating {wording.rating_words(summary.elo, summary.elo_error)}.")
    if summary.player is None:
        console.print("Give --player NAME for one player's results.")
    rounds = (
        (each.round, each.moves, f"{each.mean_loss:.2f}", f"{each.mean_win_probability_loss:.1%}")
        for each in summary.by_round
    )
    console.print("", _table(("Round", "Moves", "Mean loss", "Mean win loss"), rounds), sep="\n")
    kinds = [
        (each.kind.replace("_", " "), each.count, f"{each.loss:.1f}") for each in summary.by_kind
    ]
    if kinds:
        console.print("", _table(("Kind of error", "Errors", "Points lost"), kinds), sep="\n")
    console.print("", _results(summary, games, labels), sep="\n")
    if (more := len(summary.results) - _MAX_LISTED_GAMES) > 0:
        console.print(f"and {more} more, which --json lists")
    console.print("", Text(wording.summary_note(bool(summary.elo)), "dim"), "", sep="\n")
    title = "No sure mistakes." if kinds else "No mistakes."
    if summary.worst_mistakes:
        title = "Worst mistakes; give a text to `show` to retry it"
    console.print(Text(title, "bold"))
    for each in summary.worst_mistakes:
        console.print(
            f"\n{labels[each.game]} at {each.at}: {each.grade}, {each.played} for {each.best}, "
            f"cost {each.loss:.1f} points and {each.win_probability_loss:.0%}"
        )
        console.print(each.position, soft_wrap=True)  # unbroken, to be copied


def _headline(summary: GamesSummary) -> str:
    games = counted(summary.games, "game")
    if summary.player is None:
        return f"All players, {games}: mean loss {summary.mean_loss:.2f}."
    tally = Counter[str](each.result for each in summary.results)
    words = {"win": "won", "shared": "shared", "loss": "lost", "unfinished": "unfinished"}
    record = listed(f"{tally[result]} {word}" for result, word in words.items() if tally[result])
    return (
        f"{shown_name(summary.player)}, {games}: {record}. Mean loss {summary.mean_loss:.2f}, "
        f"luck {summary.luck:+z.1f} ± {summary.luck_error:.1f} in all."
    )


def _results(summary: GamesSummary, games: Sequence[Game], labels: Sequence[str]) -> Table:
    rows = []
    for each in summary.results[:_MAX_LISTED_GAMES]:
        name = shown_name(names_in(games[each.game].record)[each.player])
        label = labels[each.game] if summary.player else f"{labels[each.game]}, {name}"
        luck = f"{each.luck:+z.1f} ± {each.luck_error:.1f}"
        without_luck = f"{each.margin - each.luck:+z.1f}"
        row = [label, each.result, f"{each.margin:+}", luck, without_luck, f"{each.mean_loss:.2f}"]
        rows.append([*row, round(each.elo, -1) if each.elo else "-"] if summary.elo else row)
    titles = ["Game", "Result", "Margin", "Luck", "Less luck", "Mean loss"]
    return _table([*titles, "Rating"] if summary.elo else titles, rows)


def _table(titles: Sequence[str], rows: Iterable[Sequence[object]]) -> Table:
    table = Table(box=None, pad_edge=False)
    table.add_column(titles[0], overflow="fold")
    for title in titles[1:]:
        table.add_column(title, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*map(str, row))
    return table
