"""An engine that is a program on the line protocol."""

import json
import shlex
import time
from typing import Any

from azul_engine.arena.players.base import UNTIMED_LIMIT_MS, Forfeit, MoveRequest, Player
from azul_engine.arena.players.pipes import ProgramPipes
from azul_engine.arena.spec import EngineSpec, duration_text
from azul_engine.formats.errors import EngineFailure
from azul_engine.formats.wording import quoted

_STARTUP_MS = 120_000
_FLOOD_WATCH_SECONDS = 0.25
_FLOOD_LINES = 100
_SHOWN_STDERR_LINES = 15


class ProgramPlayer(Player):
    def __init__(self, spec: EngineSpec) -> None:
        command = shlex.split(spec.target)
        try:
            self._pipes = ProgramPipes(command)
        except OSError as error:
            raise EngineFailure(f"cannot run {command[0]!r}: {error.strerror}") from None
        try:
            self._await_ready(spec.startup_ms or _STARTUP_MS)
        except Forfeit as fault:
            self.close()
            last_words = self.stderr().splitlines()[-_SHOWN_STDERR_LINES:]
            raise EngineFailure("\n  ".join([str(fault), *last_words])) from None
        except BaseException:
            self.close()
            raise

    def choose(self, request: MoveRequest) -> str:
        if self._pipes.has_output():
            raise self._stray_output("it wrote when it had not been asked to move")
        self._pipes.send(_request_line(request))
        line = self._pipes.read_line(time.monotonic() + request.patience_seconds)
        if line is None:
            waited = duration_text(round(request.patience_seconds * 1000, 3))
            raise Forfeit("timeout", f"it gave no reply in {waited}")
        reply = _json_object(line)
        if isinstance(move := reply.get("move"), str):
            return move
        if "error" in reply:
            raise Forfeit("error", f"it replied with the error {str(reply['error'])[:500]!r}")
        shown = quoted(line.decode(errors="replace"))
        raise self._stray_output(f'it wrote {shown} in place of a reply like {{"move": "2R3"}}')

    def close(self) -> None:
        self._pipes.close()

    def stderr(self) -> str:
        """Without control characters, since it will be shown in a terminal."""
        text = self._pipes.stderr_tail.decode(errors="replace")
        return "".join(c for c in text if c.isprintable() or c in "\n\t")

    def _await_ready(self, startup_ms: float) -> None:
        # Libraries print banners as they load, so other lines are passed over here.
        deadline = time.monotonic() + startup_ms / 1000
        while (line := self._pipes.read_line(deadline)) is not None:
            if _json_object(line).get("ready"):
                return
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


def _request_line(request: MoveRequest) -> bytes:
    time_ms = request.time_ms or UNTIMED_LIMIT_MS
    message = {
        "position": request.position.to_dict(),
        # Typed languages may read it as an integer.
        "time_ms": int(time_ms) if time_ms == int(time_ms) else time_ms,
        "game_id": request.game_id,
        "legal_moves": [move.text for move in request.position.legal_moves()],
        "seed": request.seed,
    }
    if request.nodes is not None:
        message["nodes"] = request.nodes
    return json.dumps(message).encode() + b"\n"


def _json_object(line: bytes) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
