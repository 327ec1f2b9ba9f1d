"""Field paths as a player would say them: `players[0].lines[2]` is Player 1's line 3."""

import re

# An index is written `#` here, and is filled in counted from 1.
_PLACES = {
    "variant": "the kind of wall",
    "phase": "the phase",
    "round": "the round",
    "seats": "the seats",
    "first_player": "the round's first player",
    "to_move": "the player to move",
    "marker": "the first-player marker",
    "factories": "the factories",
    "factories[#]": "factory {}",
    "center": "the centre",
    "players": "the players",
    "players[#]": "Player {}'s board",
    "players[#].score": "Player {}'s score",
    "players[#].lines": "Player {}'s lines",
    "players[#].lines[#]": "Player {}'s line {}",
    "players[#].wall": "Player {}'s wall",
    "players[#].wall[#]": "Player {}'s wall row {}",
    "players[#].floor": "Player {}'s floor",
    "bag": "the bag",
    "lid": "the lid",
    "seed": "the seed",
    "rounds": "the list of rounds",
    "rounds[#]": "entry {} of the rounds",
    "names": "the list of names",
    "names[#]": "Player {}'s name",
    "final_scores": "the final score",
    "winners": "the winner",
    "termination": "the forfeit",
    "resignations": "the list of resignations",
    "resignations[#]": "resignation {}",
}
_INDEX = re.compile(r"(?<=\[)[0-9]{1,9}(?=\])")
_CONTAINER = re.compile(r"^(?:(?:position|record|start)(?:\.|$))+")
_PREDICATE = re.compile(r"(must|is|has|holds|lists|still) ")
_STATED_PLACE = re.compile(r"(factory|round) \d")


def place_in_words(path: str) -> str:
    """Name a field. One that players never meet keeps its path."""
    if words := _PLACES.get(_INDEX.sub("#", path)):
        return words.format(*(int(index) + 1 for index in _INDEX.findall(path)))
    if color := re.fullmatch(r"(bag|lid)\.(\w+)", path):
        return f"the count of {color[2]} in the {color[1]}"
    return path


def fault_in_words(path: str, message: str) -> str:
    """Join a field and its fault into a clause that has a subject, and says it once."""
    path = _CONTAINER.sub("", path)
    if not path:
        return message
    place = place_in_words(path)
    if _PREDICATE.match(message):
        return f"{place} {message}"
    if _STATED_PLACE.match(message) or ("tiles" in message and path.startswith(("bag.", "lid."))):
        return message
    if path.startswith("players[") and re.match(r"(wall \w+|line|column) \d", message):
        return f"on {place_in_words(path.partition('.')[0])}, {message}"
    return message if path == "factories" else f"{place}: {message}"
