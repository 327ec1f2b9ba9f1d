"""The English for each reason's code."""

from azul_engine.formats.wording import counted
from azul_engine.reasons.reason import Reason
from azul_engine.rules.fields import COLOR_NAMES

_WHOLE_ROUND = {
    "when": "this round",
    "so_far": "once this round is scored",
    "beyond": "beyond the round",
}
_AGAINST = "against {versus_points} after {versus}."
SENTENCES = {
    "forced": "It is the only move.",
    "equal": "It is worth exactly as much as {versus}.",
    "too_close": "It is too close to call against {versus}.",
    "round_score": "Scores {points} on the wall {when}{floor}.",
    "wins_game": "The game ends in a win, {score} to {opponent_score}.",
    "shares_win": "The game ends in a shared win, at {score}.",
    "loses_game": "The game ends in a loss, {score} to {opponent_score}.",
    "ends_game": "The game ends this round, at {score} to {opponent_score}; "
    "after {versus} it goes on.",
    "prolongs_game": "The game goes on; after {versus} it ends at {score} to {opponent_score}.",
    "wall_points": "Scores {points} on the wall {when}, " + _AGAINST,
    "floor": "Loses {points} on the floor {when}, " + _AGAINST,
    "opponent_wall_points": "{Player} scores {points} on the wall {when}, " + _AGAINST,
    "opponent_floor": "{Player} loses {points} on the floor {when}, " + _AGAINST,
    "denies_line": "{Player} does not fill line {line} with {color}, and scores {points} on the "
    "wall, " + _AGAINST,
    "allows_line": "{Player} fills line {line} with {color}, and scores {points} on the wall, "
    + _AGAINST,
    "wins_bonus": "Completes {bonus}, for a bonus of {points}; {versus} does not.",
    "misses_bonus": "Does not complete {bonus}, which {versus} does, for a bonus of {points}.",
    "denies_bonus": "{Player} does not complete {bonus}, which earns {points} after {versus}.",
    "allows_bonus": "{Player} completes {bonus}, for a bonus of {points}; not so after {versus}.",
    "opens_bonus": "Brings {bonus} within one tile of its {points}; {versus} does not.",
    "delays_bonus": "Does not bring {bonus} within one tile of its {points}, as {versus} does.",
    "prepares_line": "Leaves line {line} one {color} tile short of full; {versus} does not.",
    "neglects_line": "Does not leave line {line} one {color} tile short of full, as {versus} does.",
    "starts_next_round": "Starts the next round; after {versus}, {player} does.",
    "gives_up_start": "{Player} starts the next round; not so after {versus}.",
    "safer": "Its likeliest line ends no better than that of {versus}, but other lines do.",
    "riskier": "Its likeliest line ends no worse than that of {versus}, but other lines do.",
    "gains_later": "It is {standing} {versus} {so_far}; its main advantage lies {beyond}.",
    "loses_later": "It is {standing} {versus} {so_far}; its main drawback lies {beyond}.",
}


def worded(code: str, players: int, versus: str = "", **numbers: int) -> Reason:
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
    if "player" in numbers:
        name = "the opponent" if players == 2 else f"player {numbers['player'] + 1}"
        words |= {"player": name, "Player": name.capitalize()}
    if "line" in numbers:
        words["line"] = numbers["line"] + 1
    if "color" in numbers:
        words["color"] = COLOR_NAMES[numbers["color"]]
        words["bonus"] = f"the {words['color']} set"
    for kind in {"row", "column"} & numbers.keys():
        words["bonus"] = f"{kind} {numbers[kind] + 1}"
    return Reason(code, SENTENCES[code].format_map(words), versus, numbers)


def _standing(lead: int) -> str:
    if lead == 0:
        return "level with"
    return f"{counted(abs(lead), 'point')} {'ahead of' if lead > 0 else 'behind'}"
