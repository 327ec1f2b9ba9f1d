"""The folder that keeps a tuning run."""

import json
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from azul_engine.arena.storage.folder import REPORT, ResumableFolder
from azul_engine.arena.storage.journal import UnreadableLine
from azul_engine.arena.tuning.history import History
from azul_engine.arena.tuning.result import TuningResult
from azul_engine.arena.tuning.settings import TuningSettings
from azul_engine.arena.tuning.spsa import Trial
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.json_text import MIB, parse_json

PLOT = "options.svg"


class TuningFolder(ResumableFolder):
    KIND = "tuning run"
    SETTINGS = "tune.json"
    JOURNAL = "iterations.jsonl"
    OTHER_FILES = (PLOT,)
    FIXED_KEYS = ("options", "against_field")
    CHANGEABLE_KEYS = tuple(field.name for field in fields(TuningSettings))

    def tuning_settings(self) -> TuningSettings:
        """Those of the last run, with defaults for any that it did not record."""
        kept = self._settings if self.has_results else {}
        try:
            return TuningSettings(
                **{k: kept[k] for k in self.CHANGEABLE_KEYS if kept.get(k) is not None}
            )
        except InputError as error:
            raise InputError(f"{self.path / self.SETTINGS}: {error}") from None

    def resume(self, history: History) -> None:
        """Add the iterations kept here to the history, and make ready for more."""
        self._journal.read(lambda line: _read_iteration(line, self.seed, history))
        self._journal.mend()

    def add(self, trial: Trial, lead: float, forfeits: int, values: Sequence[float]) -> None:
        after = dict(zip(trial.plus, values, strict=True))
        line = {**trial._asdict(), "lead": lead, "forfeits": forfeits, "values": after}
        self._journal.append(json.dumps({"seed": self.seed, **line}))

    def save_report(self, result: TuningResult) -> None:
        self._replace(REPORT, json.dumps(result.to_dict(), indent=2, allow_nan=False))
        self._replace(PLOT, result.plot_svg())


def _read_iteration(line: bytes, seed: int | None, history: History) -> None:
    try:
        entry: Any = parse_json(line, MIB, DocumentError)
        iteration, forfeits, its_seed = (int(entry[k]) for k in ("iteration", "forfeits", "seed"))
        values = [float(entry["values"][option.name]) for option in history.ranges]
    except (KeyError, OverflowError, TypeError, ValueError):
        raise UnreadableLine("it is not an iteration of this run") from None
    in_range = all(o.low <= v <= o.high for o, v in zip(history.ranges, values, strict=True))
    if its_seed != seed or not in_range:
        raise InputError(f"iteration {iteration} is from another run")
    if iteration in history.done:
        raise InputError(f"iteration {iteration} is there twice")
    history.add(iteration, values, forfeits)
