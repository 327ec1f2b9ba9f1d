"""Proves the final margin of every move in a position."""

from azul_engine.game.position import Position
from azul_engine.search.engine import Engine

MAX_PROOF_NODES = 50_000_000


def prove_margins(
    engine: Engine, position: Position, nodes: int = MAX_PROOF_NODES
) -> dict[str, int] | None:
    """None unless the game ends in this round and the nodes suffice.

    Only with two players is a proof free of assumptions about whom each player would rather hurt.
    """
    if position.players != 2:
        return None
    moves = [move.text for move in position.legal_moves()]
    margins: dict[str, int] = {}
    # A search lists only one of the moves that twin factories offer, so the others need another.
    while left := [move for move in moves if move not in margins]:
        analysis = engine.analyse(position, moves=left, top=len(left), nodes=nodes, seed=0)
        if not all(candidate.proven for candidate in analysis.candidates):
            return None
        margins |= {one.move.text: round(one.margin) for one in analysis.candidates}
    return {move: margins[move] for move in moves}
