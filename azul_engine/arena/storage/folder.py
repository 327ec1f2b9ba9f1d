"""What the folders of matches and of tuning runs share: the lock, and what must not change."""

import contextlib
import fcntl
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, ClassVar, Self

from azul_engine import __version__
from azul_engine.arena.games.conditions import MAX_GAMES, Conditions
from azul_engine.arena.games.forfeits import WINDOW
from azul_engine.arena.games.openings import openings_sha256
from azul_engine.arena.games.program_files import describe_changes, without_outputs
from azul_engine.arena.games.provenance import Provenance
from azul_engine.arena.storage.journal import Journal
from azul_engine.formats.errors import DocumentError, InputError
from azul_engine.formats.files import replace_file
from azul_engine.formats.json_text import MIB, parse_json
from azul_engine.formats.reader import Reader
from azul_engine.formats.wording import listed
from azul_engine.rules.fields import MAX_SEED

REPORT = "report.json"

_COMPARED_KEYS = (
    *("engines", "players", "variant", "seed", "gauntlet", "time_margin_ms", "sprt"),
    *("clock_margin_ms", "openings", "openings_sha256", "weights_sha256", "field", "shared_deals"),
)
_OTHER_KEYS = ("version", "release", "search_signature", "files_sha256")


class ResumableFolder:
    """Held by one run at a time. The lock is the system's, so a kill releases it.

    A folder that is opened `read_only` takes no lock, and so may be that of a running match.
    """

    KIND: ClassVar[str]
    SETTINGS: ClassVar[str]  # the file that says what is being run
    JOURNAL: ClassVar[str]  # the file of results, a line each
    OTHER_FILES: ClassVar[tuple[str, ...]]
    FIXED_KEYS: ClassVar[tuple[str, ...]] = ()  # in the settings, beside those that all share
    CHANGEABLE_KEYS: ClassVar[tuple[str, ...]]

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path, self._read_only = path, read_only
        self._files = contextlib.ExitStack()
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file, not a folder")
        self._settings = self._read_settings()  # first, so that no file is made in a strange folder
        if read_only:
            if not self._settings:
                raise InputError(f"{path} holds no {self.KIND}: it has no {self.SETTINGS}")
            return
        path.mkdir(parents=True, exist_ok=True)
        with self._files:
            self._journal = self._open(self.JOURNAL)
            try:
                fcntl.flock(self._journal.file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise InputError(
                    f"{path} is in use by a {self.KIND} that is still running"
                ) from None
            self._settings = self._read_settings()
            self._has_hashes = "files_sha256" in self._settings
            self._files = self._files.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._files.close()

    @property
    def has_results(self) -> bool:
        """A folder without any can take another run: an engine may just have failed to start."""
        return self._holds(self.JOURNAL)

    @property
    def is_in_use(self) -> bool:
        if not self.has_results:
            return False
        with (self.path / self.JOURNAL).open("rb") as journal:
            try:
                fcntl.flock(journal, fcntl.LOCK_SH | fcntl.LOCK_NB)
            except BlockingIOError:
                return True
        return False

    @property
    def seed(self) -> int | None:
        return self._settings.get("seed")

    def vouches_for(self, provenance: Provenance) -> bool:
        """Whether a changed engine would have been noticed. Some folders hold no hashes."""
        could_change = provenance.search_signature or any(provenance.files)
        return self._has_hashes or not (could_change and self.has_results)

    def adopt(self, conditions: Conditions, provenance: Provenance, **own: object) -> Provenance:
        """Refuse a run that is not the one kept here, and return what to hold its workers to."""
        stored, wanted = self._settings, {**_describe(conditions, provenance), **own}
        if not self.has_results:
            self._settings = wanted
            return provenance
        differences = [
            f"{key}: {json.dumps(stored.get(key))} there, {json.dumps(wanted[key])} here"
            for key in (*_COMPARED_KEYS, *self.FIXED_KEYS)
            if stored.get(key) != wanted[key]
        ]
        if not differences:
            recorded = stored.get("files_sha256", provenance.files)
            files = map(without_outputs, conditions.engines, recorded)
            provenance = replace(provenance, files=tuple(files))
            differences = self._changes(conditions, provenance)
        if differences:
            raise InputError(
                f"{self.path} holds a different {self.KIND}; use another folder."
                + "".join(f"\n  {difference}" for difference in differences)
            )
        self._settings = {**stored, **wanted, "files_sha256": list(provenance.files)}
        return provenance

    def save_settings(self, **changes: object) -> None:
        self._settings.update(changes)
        self._replace(self.SETTINGS, json.dumps(self._settings, indent=2))

    def _changes(self, conditions: Conditions, provenance: Provenance) -> list[str]:
        changes = list(filter(None, map(describe_changes, conditions.engines, provenance.files)))
        signature = provenance.search_signature
        if self._settings.get("search_signature", signature) != signature:
            changes.append("it was played by a build of azul-engine with another search or network")
        return changes

    def _open(self, name: str) -> Journal:
        journal = Journal(self.path / name, read_only=self._read_only)
        self._files.enter_context(journal.file)
        return journal

    def _holds(self, name: str) -> bool:
        path = self.path / name
        return path.exists() and path.stat().st_size > 0

    def _read_settings(self) -> dict[str, Any]:
        path = self.path / self.SETTINGS
        if not path.exists():
            if taken := list(filter(self._holds, (self.JOURNAL, *self.OTHER_FILES, REPORT))):
                raise InputError(
                    f"{self.path} holds {listed(taken)} but no {self.SETTINGS}; use another folder"
                )
            return {}
        try:
            with path.open("rb") as file:
                return self._checked(parse_json(file.read(MIB + 1), MIB, DocumentError))
        except DocumentError as error:
            raise InputError(f"{path}: {error}") from None

    def _checked(self, document: object) -> dict[str, Any]:
        reader = Reader(DocumentError)
        keys = (*_OTHER_KEYS, *_COMPARED_KEYS, *self.FIXED_KEYS, *self.CHANGEABLE_KEYS)
        stored: dict[str, Any] = reader.document(document, self.KIND, keys)
        reader.require(stored, "", "seed", f"the seed of the {self.KIND}")
        limits = ("seed", 0, MAX_SEED), ("games", 1, MAX_GAMES), ("max_forfeits", 0, WINDOW)
        for key, lowest, highest in limits:
            stored[key] = reader.integer(stored.get(key), key, lowest, highest)
        engines = reader.items(stored.get("engines"), "engines") or ()
        files = reader.items(stored.get("files_sha256"), "files_sha256")
        if files is not None and [isinstance(f, Mapping) for f in files] != [True] * len(engines):
            reader.fault("files_sha256", "must hold an object for each engine")
        reader.finish()
        return stored

    def _replace(self, name: str, text: str) -> None:
        replace_file(self.path / name, text + "\n")


def _describe(conditions: Conditions, provenance: Provenance) -> dict[str, Any]:
    return {
        "version": 1,
        "release": __version__,
        **conditions.to_dict(),
        "openings_sha256": openings_sha256(conditions.openings),
        "weights_sha256": [weights.sha256 for weights in provenance.weights if weights],
        "files_sha256": list(provenance.files),
        "search_signature": provenance.search_signature,
    }
