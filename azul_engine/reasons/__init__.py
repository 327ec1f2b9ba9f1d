"""Why one move ranks above another, from where their lines end and where the points go after."""

from azul_engine.reasons.ranking import (
    ValuedLine,
    explain_ranking,
    points_beyond_the_round,
    too_close_to_call,
)
from azul_engine.reasons.reason import Reason
from azul_engine.reasons.score_sheets import ScoreSheets
from azul_engine.reasons.sentences import with_names

__all__ = [
    "Reason",
    "ScoreSheets",
    "ValuedLine",
    "explain_ranking",
    "points_beyond_the_round",
    "too_close_to_call",
    "with_names",
]
