"""What may change when a tuning run is resumed."""

from dataclasses import dataclass

from azul_engine.arena.games.conditions import MAX_GAMES
from azul_engine.arena.games.forfeits import DEFAULT_MAX_FORFEITS, check_max_forfeits
from azul_engine.arena.tuning.spsa import DEFAULT_LEARNING_RATE, DEFAULT_PERTURBATION
from azul_engine.formats.wording import listed, quoted
from azul_engine.search.checks import OptionError, check_whole_number, finite_number

SIGNALS = ("wins", "placing")


@dataclass(frozen=True)
class TuningSettings:
    games: int = 2000
    learning_rate: float = DEFAULT_LEARNING_RATE
    perturbation: float = DEFAULT_PERTURBATION
    signal: str = "wins"
    max_forfeits: int = DEFAULT_MAX_FORFEITS

    def __post_init__(self) -> None:
        check_whole_number("games", self.games, 1, MAX_GAMES)
        check_max_forfeits(self.max_forfeits)
        for name, highest in (("learning_rate", 10), ("perturbation", 0.5)):
            if not 0 < (finite_number(getattr(self, name)) or 0) <= highest:
                raise OptionError(name, f"must be above 0, and at most {highest}")
        if self.signal not in SIGNALS:
            choices = listed(SIGNALS, "or")
            raise OptionError("signal", f"must be {choices}, not {quoted(self.signal)}")
