"""Match statistics, in plain Python.

The unit is the deal: the games played on the same tiles from every seat. `Outcomes` counts deals
by an engine's mean score in them, which for two players is the pentanomial 0, ¼, ½, ¾, 1.
"""

from azul_engine.arena.statistics.elo import Estimate, Outcomes, estimate, pentanomial
from azul_engine.arena.statistics.sprt import Sprt

__all__ = ["Estimate", "Outcomes", "Sprt", "estimate", "pentanomial"]
