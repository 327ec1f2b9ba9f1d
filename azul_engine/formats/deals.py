"""A deal that was seen rather than drawn, checked against bag and lid.

A real table's factories lie in an unnumbered ring, so they may be listed in any order: a deal is
possible if some order of filling gives it.
"""

from collections.abc import Sequence
from itertools import combinations

from azul_engine.formats.errors import PositionError
from azul_engine.formats.position_checks import check_factory_count
from azul_engine.formats.reader import Reader
from azul_engine.formats.tiles import FACTORY_SIZE, count_colors, read_tiles
from azul_engine.formats.wording import counted, listed
from azul_engine.rules.fields import COLOR_NAMES, StateFields
from azul_engine.rules.game_state import GameState

MAX_FACTORIES_READ = 20


def read_factories(reader: Reader, value: object, path: str) -> tuple[str, ...]:
    items = reader.words(value, path) or ()
    if len(items) > MAX_FACTORIES_READ:
        reader.fault(path, f"a game has 5, 7 or 9 factories, not {len(items)}")
        return ()
    return tuple(
        read_tiles(reader, item, f"{path}[{index}]") or "" for index, item in enumerate(items)
    )


def deal_given(state: GameState, value: object, *, strict: bool = False) -> GameState:
    """Deal these factories, or raise PositionError if bag and lid cannot have given them."""
    fields = state.fields()
    reader = Reader(PositionError, strict=strict)
    factories = read_factories(reader, value, "factories")
    reader.finish()
    check_factory_count(reader, factories, len(fields.players))
    reader.finish()
    _check_sizes(reader, factories, sum(fields.bag + fields.lid))
    reader.finish()
    _check_colors(reader, fields, factories)
    reader.finish()
    filled = _filling_order(reader, factories, fields.bag)
    reader.finish()
    dealt = state.deal_factories(filled)
    if filled == factories:
        return dealt
    return GameState.from_fields(dealt.fields()._replace(factories=factories))


def _check_sizes(reader: Reader, factories: Sequence[str], supply: int) -> None:
    if supply >= FACTORY_SIZE * len(factories):
        for index, tiles in enumerate(factories):
            if len(tiles) != FACTORY_SIZE:
                message = f"factory {index + 1} is dealt {FACTORY_SIZE} tiles, not {len(tiles)}"
                reader.fault(f"factories[{index}]", message)
        return
    due = [max(0, min(FACTORY_SIZE, supply - FACTORY_SIZE * n)) for n in range(len(factories))]
    sizes = [len(tiles) for tiles in factories]
    if sorted(sizes, reverse=True) != due:
        reader.fault(
            "factories",
            f"bag and lid have only {counted(supply, 'tile')}, so the factories get "
            f"{listed(due)} in some order, not {listed(sizes)}",
        )


def _check_colors(reader: Reader, fields: StateFields, factories: Sequence[str]) -> None:
    dealt = count_colors(factories)
    uses_lid = sum(dealt) > sum(fields.bag)
    for name, count, bag, lid in zip(COLOR_NAMES, dealt, fields.bag, fields.lid, strict=True):
        if not uses_lid and count > bag:
            cause = f"{count} {name} dealt, but the bag has {bag}"
        elif count > bag + lid:
            cause = f"{count} {name} dealt, but bag and lid have {bag + lid}"
        elif uses_lid and count < bag:
            cause = f"{count} {name} dealt, but the bag has {bag} and is emptied before the lid"
        else:
            continue
        reader.fault("factories", cause)


def _filling_order(
    reader: Reader, factories: tuple[str, ...], bag: Sequence[int]
) -> tuple[str, ...]:
    """The factories in an order that empties the bag first, and runs short last."""
    by_size = sorted(factories, key=len, reverse=True)
    if sum(bag) >= sum(map(len, factories)):
        return tuple(by_size)
    whole, left_over = divmod(sum(bag), FACTORY_SIZE)
    full = [index for index, tiles in enumerate(by_size) if len(tiles) == FACTORY_SIZE]
    for chosen in combinations(full, whole):
        first = [by_size[index] for index in chosen]
        left = [held - drawn for held, drawn in zip(bag, count_colors(first), strict=True)]
        if min(left) < 0:
            continue
        others = [tiles for index, tiles in enumerate(by_size) if index not in chosen]
        for index, mixed in enumerate(others):
            takes_the_rest = all(n >= m for n, m in zip(count_colors([mixed]), left, strict=True))
            if takes_the_rest and len(mixed) == len(others[0]):
                return (*first, mixed, *others[:index], *others[index + 1 :])
    held = listed(f"{count} {name}" for name, count in zip(COLOR_NAMES, bag, strict=True) if count)
    places = [f"{whole} whole {'factory' if whole == 1 else 'factories'}"] if whole else []
    places += ["part of one more" if whole else "one factory"] if left_over else []
    reader.fault(
        "factories",
        f"the bag is emptied before the lid is used, so its {held} must lie on "
        f"{listed(places)}, and in this deal they cannot",
    )
    return factories
