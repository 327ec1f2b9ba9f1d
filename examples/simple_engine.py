"""A small Azul engine on the line protocol, to copy and improve. It needs only Python.

azul-engine match "cmd:python examples/simple_engine.py" random --games 20

It has one option of its own, to try `option.completion=3` or `tune --option completion=0:6` on.
"""

import json
import sys
from typing import Any


def merit(position: dict[str, Any], move: str, completion: float) -> float:
    """Fill pattern lines and keep tiles off the floor."""
    if "@" in move:  # a gray-wall placement, such as 2@4: any column will do
        return 0
    source, color, target = move[0], move[1], move[2]  # 2R3 takes red from factory 2 to line 3
    tiles = position["center"] if source == "C" else position["factories"][int(source) - 1]
    taken: int = tiles.count(color)
    if target == "F":
        return -2 * taken
    line = position["players"][position["to_move"]]["lines"][int(target) - 1]
    room = int(target) - len(line)
    placed = min(taken, room)
    completion_bonus = completion if placed == room else 0
    return placed + completion_bonus - 2 * (taken - placed)


def choose(request: dict[str, Any]) -> str:
    moves: list[str] = request["legal_moves"]
    completion = request.get("options", {}).get("completion", 2)
    return max(moves, key=lambda move: merit(request["position"], move, completion))


if __name__ == "__main__":
    # Standard output is for replies alone, each flushed. Print anything else to sys.stderr.
    print(json.dumps({"ready": True, "name": "simple"}), flush=True)
    for text in sys.stdin:
        print(json.dumps({"move": choose(json.loads(text))}), flush=True)
