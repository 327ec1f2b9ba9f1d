"""The English for each reason's code."""

from collections.abc import Sequence
from dataclasses import replace

from azul_engine.formats.wording import counted
from azul_engine.reasons.outcome import BONUS_POINTS
from azul_engine.reasons.reason import Reason
from azul_engine.rules.fields import COLOR_NAMES

_WHOLE_ROUND = {
    "when": "this round",
    "so_far": "once this round is scored",
    "beyond": "beyond the round",
}
_AGAINST = "against {versus_points} after {versus}."
_STANDING = "It is {standing} {versus} {so_far}{counting}"
_FINAL = "{score} to {opponent_score} with end bonuses{tie_break}"
_BY_THE_END = "by the end of the game, against {versus_tenths} after {versus}{mostly}."
_CHANCE = (
    "{bonus} in {percent}% of games, against {versus_percent}% after {versus}: {gap} points{net}."
)
SENTENCES = {
    "forced": "It is the only move.",
    "equal": "It is worth exactly as much as {versus}.",
    "too_close": "It is too close to call against {versus}.",
    "round_score": "Scores {points} on the wall {when}{floor}.",
    "wins_game": "The game ends in a win, " + _FINAL + ".",
    "shares_win": "The game ends in a shared win, " + _FINAL + ".",
    "loses_game": "The game ends in a loss, " + _FINAL + ".",
    "ends_game": "The game ends this round, at " + _FINAL + "; after {versus} it goes on.",
    "prolongs_game": "The game goes on; after {versus} it ends at " + _FINAL + ".",
    "wall_points": "Scores {points} on the wall {when}, " + _AGAINST,
    "floor": "Loses {points} on the floor {when}, " + _AGAINST,
    "opponent_wall_points": "{Player} scores {points} on the wall {when}, " + _AGAINST,
    "opponent_floor": "{Player} loses {points} on the floor {when}, " + _AGAINST,
    "denies_line": "{Player} does not fill line {line} with {color}, and scores {points} on the "
    "wall, " + _AGAINST,
    "allows_line": "{Player} fills line {line} with {color}, and scores {points} on the wall, "
    + _AGAINST,
    "wins_bonus": "Completes {bonus}, for an end bonus of {points}; {versus} does not.",
    "misses_bonus": "Does not complete {bonus}, which {versus} does, for an end bonus of {points}.",
    "denies_bonus": "{Player} does not complete {bonus}, an end bonus of {points} after {versus}.",
    "allows_bonus": "{Player} completes {bonus}, for an end bonus of {points}; "
    "not so after {versus}.",
    "opens_bonus": "Brings {bonus} within one tile of its {points}; {versus} does not.",
    "delays_bonus": "Does not bring {bonus} within one tile of its {points}, as {versus} does.",
    "prepares_line": "Leaves line {line} one {color} tile short of full; {versus} does not.",
    "neglects_line": "Does not leave line {line} one {color} tile short of full, as {versus} does.",
    "starts_next_round": "Starts the next round; after {versus}, {player} does.",
    "gives_up_start": "{Player} starts the next round; not so after {versus}.",
    "later_wall_points": "Scores {tenths} points on the wall " + _BY_THE_END,
    "later_floor": "Loses {tenths} points on the floor " + _BY_THE_END,
    "opponent_later_wall_points": "{Player} scores {tenths} points on the wall " + _BY_THE_END,
    "opponent_later_floor": "{Player} loses {tenths} points on the floor " + _BY_THE_END,
    "blocked_line": "Line {line} stays blocked into round {round} in {percent}% of games, against "
    "{versus_percent}% after {versus}, and the floor costs {gap} points {more_or_less}.",
    **{f"{kind}_chance": "Earns the end bonus for " + _CHANCE for kind in BONUS_POINTS},
    **{
        f"opponent_{kind}_chance": "{Player} scores the end bonus for " + _CHANCE
        for kind in BONUS_POINTS
    },
    "safer": "Its likeliest line ends no better than that of {versus}, but other lines do.",
    "riskier": "Its likeliest line ends no worse than that of {versus}, but other lines do.",
    "gains_later": _STANDING + "; its main advantage lies {beyond}.",
    "loses_later": _STANDING + "; its main drawback lies {beyond}.",
}


def worded(code: str, players: int, versus: str = "", **numbers: int) -> Reason:
    name = "the opponent" if players == 2 else f"player {numbers.get('player', 0) + 1}"
    words = _words(versus, numbers) | {"player": name, "Player": name.capitalize()}
    return Reason(code, SENTENCES[code].format_map(words), versus, numbers)


def with_names(reasons: Sequence[Reason], names: Sequence[str]) -> tuple[Reason, ...]:
    """The same, calling players by these printable names. A seat with none keeps its number."""

    def named(reason: Reason) -> Reason:
        name = names[reason.numbers["player"]] if "player" in reason.numbers else ""
        if name.casefold() in ("", "you", "i", "me"):  # these would need other verbs
            return reason
        words = _words(reason.versus, reason.numbers) | {"player": name, "Player": name}
        return replace(reason, text=SENTENCES[reason.code].format_map(words))

    return tuple(map(named, reasons))


def _words(versus: str, numbers: dict[str, int]) -> dict[str, object]:
    words: dict[str, object] = {**numbers, "versus": versus, **_WHOLE_ROUND}
    if "moves" in numbers:
        moves = counted(numbers["moves"], "move")
        words |= {"when": f"within {moves}", "so_far": f"after {moves}", "beyond": "further on"}
    if "points" in numbers:
        words["points"] = counted(numbers["points"], "point")
    if (cost := numbers.get("floor_points")) is not None:
        words["floor"] = f", and loses {cost} on the floor" if cost else ""
    if "lead" in numbers:
        words["standing"] = _standing(numbers["lead"])
        words["counting"] = ", counting end bonuses" if "bonuses" in numbers else ""
    if "score" in numbers:
        words["tie_break"] = _tie_break(numbers) if "rows" in numbers else ""
    if "tenths" in numbers:
        own, other = numbers["tenths"], numbers["versus_tenths"]
        words |= {"tenths": own / 10, "versus_tenths": other / 10, "gap": abs(own - other) / 10}
        words |= {"more_or_less": "more" if own > other else "less", "mostly": "", "net": ""}
    if "net_tenths" in numbers:
        kinds = "colours" if "color" in numbers else "rows" if "row" in numbers else "columns"
        words["net"] = f", or {numbers['net_tenths'] / 10} over all {kinds}"
    if "line" in numbers:
        words["line"] = numbers["line"] + 1
        words["mostly"] = f"; line {words['line']} makes most of the difference"
    if "color" in numbers:
        words["color"] = COLOR_NAMES[numbers["color"]]
        words["bonus"] = f"the {words['color']} set"
    for kind in {"row", "column"} & numbers.keys():
        words["bonus"] = f"{kind} {numbers[kind] + 1}"
    return words


def _tie_break(numbers: dict[str, int]) -> str:
    return (
        f", and {numbers['rows']} to {numbers['opponent_rows']} on the tie-break of complete rows"
    )


def _standing(lead: int) -> str:
    if lead == 0:
        return "level with"
    return f"{counted(abs(lead), 'point')} {'ahead of' if lead > 0 else 'behind'}"
