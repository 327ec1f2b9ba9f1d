"""An engine that is a program on the line protocol."""

import shlex
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from azul_engine.arena.players import protocol
from azul_engine.arena.players.base import Forfeit, GameEnd, MoveRequest, Player, Reply
from azul_engine.arena.players.pipes import Listener, ProgramPipes
from azul_engine.arena.spec import EngineSpec
from azul_engine.arena.spec_options import OwnValue, duration_text
from azul_engine.formats.errors import EngineFailure
from azul_engine.formats.wording import printable, quoted

_STARTUP_MS = 120_000
_FLOOD_WATCH_SECONDS = 0.25
_FLOOD_LINES = 100
_SHOWN_STDERR_LINES = 15


class ProgramPlayer(Player):
    def __init__(self, spec: EngineSpec, listener: Listener | None) -> None:
        command = shlex.split(spec.target)
        self._options: Mapping[str, OwnValue] = dict(spec.own)
        if spec.directory and not Path(spec.directory).is_dir():
            raise EngineFailure(f"there is no folder {spec.directory!r} to run it in")
        try:
            self._pipes = ProgramPipes(command, spec.directory, listener)
        except OSError as error:
            raise EngineFailure(f"cannot run {command[0]!r}: {error.strerror}") from None
        try:
            ready = self._await_ready(spec.startup_ms or _STARTUP_MS)
        except Forfeit as fault:
            self.close()
            last_words = self.stderr().splitlines()[-_SHOWN_STDERR_LINES:]
            raise EngineFailure("\n  ".join([str(fault), *last_words])) from None
        except BaseException:
            self.close()
            raise
        self.announced_name = protocol.read_name(ready)
        self._wants_game_ends = bool(ready.get("game_over"))

    def set_options(self, options: Mapping[str, OwnValue]) -> None:
        self._options = options

    def end_game(self, end: GameEnd) -> None:
        if self._wants_game_ends:
            self._pipes.send(protocol.game_over_line(end))

    def choose(self, request: MoveRequest) -> Reply:
        if self._pipes.has_output():
            raise self._stray_output("it wrote when it had not been asked to move")
        self._pipes.send(protocol.request_line(request, self._options))
        line = self._pipes.read_line(time.monotonic() + request.patience_seconds)
        if line is None:
            waited = duration_text(round(request.patience_seconds * 1000, 3))
            clock = ", and so ran out of its clock" if request.clock else ""
            raise Forfeit("timeout", f"it gave no reply in {waited}{clock}")
        reply = protocol.read_message(line)
        if isinstance(move := reply.get("move"), str):
            return Reply(move, protocol.read_notes(reply))
        if "error" in reply:
            raise Forfeit("error", f"it replied with the error {str(reply['error'])[:500]!r}")
        shown = quoted(line.decode(errors="replace"))
        raise self._stray_output(f'it wrote {shown} in place of a reply like {{"move": "2R3"}}')

    def close(self) -> None:
        self._pipes.close()

    def stderr(self) -> str:
        """Without control characters, since it will be shown in a terminal."""
        text = self._pipes.stderr_tail.decode(errors="replace")
        return "\n".join(map(printable, text.expandtabs().splitlines()))

    def _await_ready(self, startup_ms: float) -> dict[str, Any]:
        # Libraries print banners as they load, so other lines are passed over here.
        deadline = time.monotonic() + startup_ms / 1000
        while (line := self._pipes.read_line(deadline)) is not None:
            if (message := protocol.read_message(line)).get("ready"):
                return message
        raise Forfeit(
            "timeout",
            f'it did not print {{"ready": true}} in {duration_text(startup_ms)}; '
            "it must flush each line, and startup=TIME allows longer",
        )

    def _stray_output(self, detail: str) -> Forfeit:
        """Listen a little longer, to tell one wrong line from a flood."""
        deadline = time.monotonic() + _FLOOD_WATCH_SECONDS
        try:
            if all(self._pipes.read_line(deadline) for _ in range(_FLOOD_LINES)):
                return Forfeit("flood", f"it wrote {_FLOOD_LINES} or more lines for one move")
        except Forfeit as fault:
            if fault.cause == "flood":
                return fault
        return Forfeit("bad_reply", detail)
