"""The words that the terminal report and the HTML page share."""

from collections.abc import Sequence

from azul_engine.formats.wording import listed, percentage
from azul_engine.render.captions import distinct_names
from azul_engine.review.results import GradedGame, GradedMove
from azul_engine.search.levels import MAX_ELO, MIN_ELO
from azul_engine.search.results import solved_assumption

SUMMARY_NOTE = (
    "Mean loss is in points a move, forced moves left out. "
    "Luck is what the deals were worth beyond average ones, in points, with its 95% interval."
)
RATING_NOTE = (
    f"Rating is that of a bot that plays like this, from {MIN_ELO} to {MAX_ELO}; "
    "the scale is not that of any site."
)


def summary_note(has_rating: bool) -> str:
    return f"{SUMMARY_NOTE} {RATING_NOTE}" if has_rating else SUMMARY_NOTE


def rating_words(elo: int | None, error: int | None) -> str:
    return f"{round(elo, -1)} ± {round(error, -1)}" if elo and error else "-"


def shown_names(review: GradedGame) -> list[str]:
    return distinct_names([player.name for player in review.players])


def result_sentence(review: GradedGame) -> str:
    names, end = shown_names(review), review.final_position
    winners = listed(names[seat] for seat in review.winners) if review.winners else ""
    verb = "won" if len(review.winners) == 1 else "shared the win"
    if winners:
        manner = "" if end.phase == "over" else " by forfeit"
        level = end.scores.count(max(end.scores))
        if end.phase == "over" and not review.resignations and level > len(review.winners):
            manner = " on the tie-break of complete rows"
        result = f"{winners} {verb}{manner} in round {end.round}."
    else:
        whose = "The others'" if review.resignations else "The"
        result = f"{whose} game is unfinished, in round {end.round}."
    if leavers := [names[each.player] for each in review.resignations]:
        come = "comes" if len(leavers) == 1 else "come"
        return f"{listed(leavers)} resigned and {come} last; no later move is theirs. {result}"
    return result


def summary_rows(review: GradedGame) -> list[list[str]]:
    """A table with a column for each player, under a row of names."""
    players = review.players
    counts = {
        "Best moves": "best",
        "Good moves": "good",
        "Inaccuracies": "inaccuracy",
        "Mistakes": "mistake",
        "Blunders": "blunder",
    }
    ratings = [rating_words(each.elo, each.elo_error) for each in players]
    return [
        ["", *shown_names(review)],
        ["Score", *map(str, review.final_position.scores)],
        ["Mean loss", *(f"{each.mean_loss:.2f}" if each.moves else "-" for each in players)],
        *([["Rating", *ratings]] if review.has_rating else []),
        ["Luck", *(f"{each.luck:+z.1f} ± {each.luck_error:.1f}" for each in players)],
        *(
            [title, *(str(each.grades[grade]) for each in players)]
            for title, grade in counts.items()
        ),
    ]


def balance_rows(review: GradedGame) -> list[list[str]]:
    """Like `summary_rows`: how the start, luck and errors add up to the result. It may be empty."""
    if not (balance := review.balance()):
        return []
    changes = {
        "Luck": "luck",
        "Own errors": "errors",
        "Opponent's errors": "opponent_errors",
        "Unexplained": "unexplained",
    }
    is_over = review.final_position.phase == "over"
    return [
        ["Win probability", *shown_names(review)],
        ["At the start", *(f"{each.start:z.0%}" for each in balance)],
        *(
            [title, *(f"{getattr(each, name):+z.0%}" for each in balance)]
            for title, name in changes.items()
        ),
        ["Result" if is_over else "At the end", *(percentage(b.result, is_over) for b in balance)],
    ]


def grade_words(move: GradedMove) -> str:
    return move.grade if move.sure else f"{move.grade} (doubtful)"


def move_heading(review: GradedGame, move: GradedMove) -> str:
    """`Round 2, move 3, Ada`."""
    name = shown_names(review)[move.player]
    return f"Round {move.round}, move {review.number_in_round(move)}, {name}"


def verdict_sentences(move: GradedMove, goal: str) -> list[str]:
    sentences = [
        f"Played {move.played}, {move.played.words()}.",
        *_line_sentence(move.refutation),
        _cost_sentence(move, goal),
    ]
    if move.proven:
        what = "That" if move.position.players == 2 else "The win probability"
        sentences.append(f"{what} is proven.")
    elif move.solved:
        sentences.append(f"That is exact, {solved_assumption('mcts')}.")
    return [
        *sentences,
        *(reason.text for reason in move.reasons),
        f"Better was {move.best}, {move.best.words()}.",
        *_line_sentence(move.continuation),
    ]


def _cost_sentence(move: GradedMove, goal: str) -> str:
    points, opponents = f"It cost {move.loss:.1f} points", move.position.players - 1
    if goal == "points":
        return f"{points}."
    if goal == "place" and opponents > 1:
        return f"{points} and {move.placing_loss * opponents:.2f} of a place."
    left = percentage(move.win_probabilities[move.player], move.proven)
    return f"{points} and {move.win_probability_loss:.0%} of win probability, leaving {left}."


def _line_sentence(moves: Sequence[str]) -> list[str]:
    return [f"Then {' '.join(moves)}."] if moves else []
