"""From fields to a position document, with every field present."""

import json
from typing import Any

from azul_engine.rules.fields import COLOR_NAMES, StateFields


def write_position(fields: StateFields) -> dict[str, Any]:
    return {
        "version": 1,
        **fields._asdict(),
        "factories": list(fields.factories),
        "players": [
            {**board._asdict(), "lines": list(board.lines), "wall": list(board.wall)}
            for board in fields.players
        ],
        "bag": dict(zip(COLOR_NAMES, fields.bag, strict=True)),
        "lid": dict(zip(COLOR_NAMES, fields.lid, strict=True)),
    }


def position_json(fields: StateFields) -> str:
    """Lay a position out for editing by hand: a field a line."""

    def members(document: dict[str, Any], indent: str) -> str:
        return ",\n".join(
            f'{indent}"{key}": {boards(value) if key == "players" else json.dumps(value)}'
            for key, value in document.items()
        )

    def boards(players: list[dict[str, Any]]) -> str:
        objects = ",\n".join(f"    {{\n{members(board, ' ' * 6)}\n    }}" for board in players)
        return f"[\n{objects}\n  ]"

    return f"{{\n{members(write_position(fields), '  ')}\n}}"
