"""Matches between engines, and their statistics."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from azul_engine.arena.match import read_match, run_match
    from azul_engine.arena.results.result import MatchFailed, MatchInterrupted, MatchResult
    from azul_engine.arena.statistics import Sprt

__all__ = ["MatchFailed", "MatchInterrupted", "MatchResult", "Sprt", "read_match", "run_match"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # On first use, so that the statistics and the executors load without the engine.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = {"Sprt": "statistics", "read_match": "match", "run_match": "match"}.get(name)
        return getattr(import_module(f"{__name__}.{module or 'results.result'}"), name)
