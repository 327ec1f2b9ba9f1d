"""The records that the Faïence site saves: a person against a network, on the standard wall."""

from typing import Any

from azul_engine.formats.tiles import FACTORY_SIZE
from azul_engine.formats.wording import quoted
from azul_engine.game.importers.transcript import Transcript
from azul_engine.game.importers.values import Value
from azul_engine.rules.fields import COLOR_LETTERS, LAST_ROUND, MAX_SCORE

_FAMILY = "faience-game/"
_SOURCES = "12345C"
_TARGETS = "12345F"
# An action is source * 30 + colour * 6 + target, which is its index here.
_ACTIONS = [s + color + target for s in _SOURCES for color in COLOR_LETTERS for target in _TARGETS]
_MAX_MOVES = 20 * LAST_ROUND


def is_faience(document: object) -> bool:
    return Value(document).get("format").text().lower().startswith(_FAMILY)


def import_faience(document: object) -> dict[str, Any]:
    record = Value(document)
    version = record.get("format")
    if version.text().lower() != f"{_FAMILY}1":
        raise version.refusal(f"this release reads {_FAMILY}1, not {quoted(version.raw)}")
    game = Transcript("Faïence", _names(record))
    deals = [_factories(deal) for deal in record.get("deals").items(LAST_ROUND)]
    if not deals:
        raise record.get("deals").refusal("is empty, so there is no game")
    undealt = iter(deals)
    game.deal(next(undealt))
    for move in record.get("moves").items(_MAX_MOVES):
        action = move.get("action").integer(0, len(_ACTIONS) - 1)
        game.play(move.get("player").integer(0, 1), _ACTIONS[action])
        # Rounds are not marked: the next deal follows the move that ends one.
        if game.position.phase == "deal" and (factories := next(undealt, None)):
            game.deal(factories)
    for factories in undealt:
        game.deal(factories)  # which is refused, with the reason that no deal is due
    _check_result(record.get("final"), game)
    seed = record.get("seed")
    return game.record(None if seed.raw is None else f"seed {seed.integer()}")


def _names(record: Value) -> list[str]:
    net = record.get("net")
    label = " ".join(filter(None, ["Faïence", net.get("run").text(), net.get("checkpoint").text()]))
    return [label, "Human"] if record.get("human_seat").integer(0, 1) else ["Human", label]


def _factories(deal: Value) -> list[str]:
    factories = []
    for factory in deal.get("factories").items(len(_SOURCES)):
        counts = [count.integer(0, FACTORY_SIZE) for count in factory.items(len(COLOR_LETTERS))]
        if len(counts) != len(COLOR_LETTERS):
            raise factory.refusal(f"must have a count for each of 5 colours, not {len(counts)}")
        factories.append("".join(map(str.__mul__, COLOR_LETTERS, counts)))
    return factories


def _check_result(final: Value, game: Transcript) -> None:
    """Its `outcome` ignores the tie-break, so the winner is left to our rules."""
    if final.get("finished").raw is True and game.position.phase != "over":
        raise game.refusal("the record says that the game is finished, but its moves stop")
    scores = [score.integer(0, MAX_SCORE) for score in final.get("scores").items(2)]
    if scores != (actual := list(game.position.scores)):
        raise game.refusal(f"the record has the scores {scores}, but the moves give {actual}")
