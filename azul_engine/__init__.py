"""An engine for the board game Azul."""

from importlib import import_module

# Importing `typing` would widen the moment of start-up in which Ctrl-C prints a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from azul_engine.formats.errors import IllegalMoveError, InputError, PositionError, RecordError
    from azul_engine.game.move import Move
    from azul_engine.game.position import Position
    from azul_engine.game.record import GameRecord
    from azul_engine.game.recorder import GameRecorder
    from azul_engine.rollouts.results import Rollout
    from azul_engine.rollouts.runner import rollout
    from azul_engine.search.clock import Clock
    from azul_engine.search.core.control import SearchControl
    from azul_engine.search.engine import Engine, analyse
    from azul_engine.search.results import Analysis

__version__ = "0.3.0"
__all__ = [
    "Analysis",
    "Clock",
    "Engine",
    "GameRecord",
    "GameRecorder",
    "IllegalMoveError",
    "InputError",
    "Move",
    "Position",
    "PositionError",
    "RecordError",
    "Rollout",
    "SearchControl",
    "analyse",
    "rollout",
]

# Names load on first use, so that a short command pays only for what it needs.
_MODULES = {
    "Analysis": "search.results",
    "Clock": "search.clock",
    "Engine": "search.engine",
    "GameRecord": "game.record",
    "GameRecorder": "game.recorder",
    "IllegalMoveError": "formats.errors",
    "InputError": "formats.errors",
    "Move": "game.move",
    "Position": "game.position",
    "PositionError": "formats.errors",
    "RecordError": "formats.errors",
    "Rollout": "rollouts.results",
    "SearchControl": "search.core.control",
    "analyse": "search.engine",
    "rollout": "rollouts.runner",
}


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


if not TYPE_CHECKING:  # so that type checkers still report a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        return value
