"""Logs as one JSON object a line, in which a client's text can only ever be a string."""

import json
import logging
import os
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

logger = logging.getLogger("azul_engine.service")

BACKLOG_LINES = 4096
STANDARD_ERROR = 2


def log(level: int, event: str, **fields: object) -> None:
    logger.log(level, event, extra={"fields": fields})


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            "pid": record.process,
            **getattr(record, "fields", {"logger": record.name}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        # ASCII only, so that line breaks and terminal escapes of every kind are escaped.
        return json.dumps(entry, ensure_ascii=True, default=str)


class BackgroundHandler(logging.Handler):
    """Writes on a thread and drops what does not fit, so a stuck log reader stalls no call."""

    def __init__(self) -> None:
        super().__init__()
        self._lines: queue.Queue[str | None] = queue.Queue(BACKLOG_LINES)
        self._writer = threading.Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(queue.Full):
            self._lines.put_nowait(self.format(record))

    def finish(self) -> None:
        with suppress(queue.Full):
            self._lines.put(None, timeout=1)
        self._writer.join(timeout=1)

    def _write(self) -> None:
        while (line := self._lines.get()) is not None:
            # Not sys.stderr: a thread blocked holding its lock would abort the interpreter's exit.
            with suppress(OSError):
                os.write(STANDARD_ERROR, f"{line}\n".encode())


@contextmanager
def json_logs(level: str) -> Iterator[None]:
    """Send our logs, and the libraries' warnings, to standard error."""
    handler = BackgroundHandler()
    handler.setFormatter(JsonFormatter())
    earlier_level = logger.level
    logger.setLevel(level.upper())
    logging.getLogger().addHandler(handler)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(handler)
        logger.setLevel(earlier_level)
        handler.finish()
