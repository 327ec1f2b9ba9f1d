"""The English for each reason's code."""

from azul_engine.formats.wording import counted
from azul_engine.reasons.reason import Reason
from azul_engine.rules.fields import COLOR_NAMES

_AGAINST = "against {versus_points} after {versus}."
SENTENCES = {
    "forced": "It is the only move.",
    "equal": "It is worth exactly as much as {versus}.",
    "too_close": "It is too close to call against {versus}.",
    "round_score": "Scores {points} on the wall {when}, and loses {floor_points} on the floor.",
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
    "beyond_round": "The difference lies mainly beyond this round, which {standing} {versus}.",
    "beyond_line": "The difference lies mainly beyond {moves}, which {standing} {versus}.",
}


def worded(code: str, players: int, versus: str = "", **numbers: int) -> Reason:
    words: dict[str, object] = {**numbers, "versus": versus, "when": "this round"}
    if "moves" in numbers:
        words["moves"] = counted(numbers["moves"], "move")
        words["when"] = f"within {words['moves']}"
    if "points" in numbers:
        words["points"] = counted(numbers["points"], "point")
    if "lead" in numbers:
        words["standing"] = _standing(numbers["lead"], plural=numbers.get("moves", 1) > 1)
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


def _standing(lead: int, plural: bool) -> str:
    verb = "leave" if plural else "leaves"
    if lead == 0:
        return f"{verb} it level with"
    return f"{verb} it {counted(abs(lead), 'point')} {'ahead of' if lead > 0 else 'behind'}"
