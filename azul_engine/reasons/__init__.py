"""Why one move ranks above another, in facts that can be checked by playing out their lines."""

from azul_engine.reasons.ranking import ValuedLine, explain_ranking, too_close_to_call
from azul_engine.reasons.reason import Reason

__all__ = ["Reason", "ValuedLine", "explain_ranking", "too_close_to_call"]
