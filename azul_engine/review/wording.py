"""The words that the terminal report and the HTML page share."""

from azul_engine.formats.wording import listed
from azul_engine.render.captions import player_names
from azul_engine.review.results import GradedMove, Review

SUMMARY_NOTE = (
    "Mean loss is in points a move, forced moves left out. "
    "Luck is what the deals were worth beyond average ones, in points."
)


def shown_names(review: Review) -> list[str]:
    """Printable names, with the seat added where two would look the same."""
    names = player_names(len(review.players), [player.name for player in review.players])
    return [
        f"{name} ({seat + 1})" if names.count(name) > 1 else name for seat, name in enumerate(names)
    ]


def result_sentence(review: Review) -> str:
    names, end = shown_names(review), review.final_position
    winners = listed(names[seat] for seat in review.winners) if review.winners else ""
    verb = "won" if len(review.winners) == 1 else "shared the win"
    if end.phase == "over":
        return f"{winners} {verb} in round {end.round}."
    if winners:
        return f"{winners} {verb} by forfeit in round {end.round}."
    return f"The game is unfinished, in round {end.round}."


def summary_rows(review: Review) -> list[list[str]]:
    """A table with a column for each player, under a row of names."""
    players = review.players
    counts = {
        "Best moves": "best",
        "Good moves": "good",
        "Inaccuracies": "inaccuracy",
        "Mistakes": "mistake",
        "Blunders": "blunder",
    }
    return [
        ["", *shown_names(review)],
        ["Score", *map(str, review.final_position.scores)],
        ["Mean loss", *(f"{each.mean_loss:.2f}" if each.moves else "-" for each in players)],
        ["Luck", *(f"{each.luck:+z.1f}" for each in players)],
        *(
            [title, *(str(each.grades[grade]) for each in players)]
            for title, grade in counts.items()
        ),
    ]


def move_heading(review: Review, move: GradedMove) -> str:
    """`Round 2, move 3, Ada`: numbered within the round, as a record's faults are."""
    first = next(each.index for each in review.moves if each.round == move.round)
    return f"Round {move.round}, move {move.index - first + 1}, {shown_names(review)[move.player]}"


def verdict_sentences(move: GradedMove) -> list[str]:
    sentences = [
        f"Played {move.played}, {move.played.words()}.",
        f"It cost {move.loss:.1f} points and {move.win_probability_loss:.0%} of win probability, "
        f"leaving {move.win_probabilities[move.player]:.0%}.",
        f"Better was {move.best}, {move.best.words()}.",
    ]
    return sentences + [f"Then {' '.join(move.continuation)}."] * bool(move.continuation)
