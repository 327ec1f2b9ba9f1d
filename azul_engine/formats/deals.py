"""A deal that was seen rather than drawn, checked against bag and lid."""

from azul_engine.formats.errors import PositionError
from azul_engine.formats.position_checks import check_factory_count
from azul_engine.formats.reader import Reader
from azul_engine.formats.tiles import FACTORY_SIZE, count_colors, read_tiles
from azul_engine.formats.wording import counted
from azul_engine.rules.fields import COLOR_NAMES, StateFields


def read_factories(reader: Reader, value: object, path: str) -> tuple[str, ...]:
    return tuple(
        read_tiles(reader, item, f"{path}[{index}]") or ""
        for index, item in enumerate(reader.items(value, path) or ())
    )


def read_deal(fields: StateFields, value: object, *, strict: bool = False) -> tuple[str, ...]:
    """Return the factories, or raise PositionError if bag and lid cannot have given them."""
    reader = Reader(PositionError, strict=strict)
    factories = read_factories(reader, value, "factories")
    reader.finish()
    check_factory_count(reader, factories, len(fields.players))
    reader.finish()
    supply = sum(fields.bag + fields.lid)
    for index, tiles in enumerate(factories):
        due = max(0, min(FACTORY_SIZE, supply - FACTORY_SIZE * index))
        if len(tiles) != due:
            message = f"factory {index + 1} is dealt {counted(due, 'tile')}, not {len(tiles)}"
            reader.fault(f"factories[{index}]", message)
    reader.finish()
    _check_colors(reader, fields, factories)
    reader.finish()
    return factories


def _check_colors(reader: Reader, fields: StateFields, factories: tuple[str, ...]) -> None:
    from_bag_alone, in_mixed_factory = divmod(sum(fields.bag), FACTORY_SIZE)
    dealt = count_colors(factories)
    early = count_colors(factories[:from_bag_alone])
    until_pouring = count_colors(factories[: from_bag_alone + bool(in_mixed_factory)])
    uses_lid = sum(dealt) > sum(fields.bag)
    for color, name in enumerate(COLOR_NAMES):
        bag, lid = fields.bag[color], fields.lid[color]
        if not uses_lid and dealt[color] > bag:
            cause = f"{dealt[color]} {name} dealt, but the bag has {bag}"
        elif dealt[color] > bag + lid:
            cause = f"{dealt[color]} {name} dealt, but bag and lid have {bag + lid}"
        elif uses_lid and not early[color] <= bag <= until_pouring[color]:
            cause = (
                f"factories are filled in order, and the bag is emptied before the lid is used: "
                f"the first {counted(sum(fields.bag), 'tile')} dealt must have {bag} {name}"
            )
        else:
            continue
        reader.fault("factories", cause)
