"""What SIGTERM and SIGINT ask of a server."""

import asyncio
import signal


class StopSignals:
    """SIGTERM sets `stop`. SIGINT, or a second SIGTERM, sets `hurry` as well."""

    def __init__(self) -> None:
        self.stop, self.hurry = asyncio.Event(), asyncio.Event()
        self._signalled = False
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, self._receive, number)

    def _receive(self, number: int) -> None:
        if self._signalled or number == signal.SIGINT:
            self.hurry.set()
        self._signalled = True
        self.stop.set()
