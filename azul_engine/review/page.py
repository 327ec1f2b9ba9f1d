"""A review as one HTML page that needs no other file, no script and no network."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from azul_engine.game.position import state_of
from azul_engine.render.captions import player_names
from azul_engine.render.svg import wall_chances_svg
from azul_engine.review import wording
from azul_engine.review.results import GradedGame, GradedMove

_WIDTH, _HEIGHT = 720, 220


def review_html(review: GradedGame) -> str:
    names = wording.shown_names(review)
    title = escape(" vs ".join(names))
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    mistakes = [_mistake(review, move) for move in review.moves if move.is_mistake]
    legend = "".join(f'<b class="seat-{n}">{escape(name)}</b>' for n, name in enumerate(names))
    note = wording.summary_note(review.has_rating)
    balance = _table(rows) if (rows := wording.balance_rows(review)) else ""
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Review: {title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
<p>{escape(wording.result_sentence(review))}</p>
<section>{_table(wording.summary_rows(review))}<p class="note">{note}</p></section>
<h2>Win probability</h2>
<section>{_graph(review)}<p class="legend">{legend}</p>{balance}</section>
<h2>Mistakes and blunders</h2>
{"".join(mistakes) or "<p>There were none.</p>"}
<h2>Every move</h2>
<section>{_all_moves(review)}</section>
<p class="note">Reviewed by azul-engine, seed {review.seed}.</p>
</body>
</html>
"""


def _cells(tag: str, texts: list[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _table(table: list[list[str]]) -> str:
    names, *rows = table
    body = "".join(f"<tr>{_cells('td', row)}</tr>" for row in rows)
    return f"<table><tr>{_cells('th', names)}</tr>{body}</table>"


def _graph(review: GradedGame) -> str:
    if not review.moves:
        return "<p>No move was played.</p>"
    return (
        f'<svg class="graph" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="Win probability by move">{"".join(_graph_parts(review))}</svg>'
    )


def _graph_parts(review: GradedGame) -> Iterator[str]:
    """Bands stacked to 100%, a line at each round, and a link at each mistake."""
    moves, last_seat = review.moves, len(review.players) - 1
    step = _WIDTH / (moves[-1].index + 1)

    def x(move: GradedMove) -> str:
        return f"{(move.index + 0.5) * step:.1f}"

    def y(move: GradedMove, seat: int) -> str:
        return f"{_HEIGHT * (1 - sum(move.win_probabilities[: seat + 1])):z.1f}"

    for seat in range(last_seat, -1, -1):
        edge = "".join(f"L{x(move)} {y(move, seat)}" for move in moves)
        outline = f"M0 {_HEIGHT}V{y(moves[0], seat)}{edge}H{_WIDTH}V{_HEIGHT}z"
        yield f'<path class="band seat-{seat}" d="{outline}"/>'
    yield f'<path class="rule" d="M0 {_HEIGHT // 2}H{_WIDTH}"/>'
    for number, index in {move.round: move.index for move in reversed(moves)}.items():
        yield f'<path class="rule" d="M{index * step:.1f} 0V{_HEIGHT}"/>'
        yield f'<text x="{index * step + 5:.1f}" y="16">R{number}</text>'
    for move in (move for move in moves if move.is_mistake):
        yield (
            f'<a href="#move-{move.index}"><circle class="{move.grade}" r="6" cx="{x(move)}" '
            f'cy="{y(move, min(move.player, last_seat - 1))}">'
            f"<title>{escape(wording.move_heading(review, move))}</title></circle></a>"
        )


def _mistake(review: GradedGame, move: GradedMove) -> str:
    return (
        f'<section id="move-{move.index}"><h3>{escape(wording.move_heading(review, move))} '
        f'<span class="grade {move.grade}">{wording.grade_words(move)}</span></h3>'
        f"{_cells('p', wording.verdict_sentences(move, review.goal))}"
        f"{move.position.to_svg(_board_labels(review))}{_walls(move)}</section>\n"
    )


def _walls(move: GradedMove) -> str:
    if not move.played_wall_chances:
        return ""
    fields = state_of(move.position).fields()
    moves = (move.played.text, move.played_wall_chances), (move.best.text, move.best_wall_chances)
    note = "The chance, in percent, that each cell of the mover's wall ends filled."
    return f'{wall_chances_svg(fields, move.player, *moves)}<p class="note">{note}</p>'


def _board_labels(review: GradedGame) -> list[str]:
    """A picture cuts long names, so the seat goes first where that would make two alike."""
    names = wording.shown_names(review)
    if len(set(player_names(len(names), names))) == len(names):
        return names
    return [f"{seat}: {name}" for seat, name in enumerate(names, 1)]


def _all_moves(review: GradedGame) -> str:
    names = wording.shown_names(review)
    rows = [_cells("th", ["Round", "Player", "Played", "Best", "Points", "Win", "Grade"])]
    for move in review.moves:
        texts = [str(move.round), names[move.player], move.played.text, move.best.text]
        texts += [f"{-move.loss:z.1f}", f"{-move.win_probability_loss:z.0%}"]
        grade = wording.grade_words(move)
        if move.is_mistake:
            grade = f'<a href="#move-{move.index}">{grade}</a>'
        rows.append(f'{_cells("td", texts)}<td class="{move.grade}">{grade}</td>')
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
