"""`azul-engine play`."""

import threading
from typing import TYPE_CHECKING, Annotated

import typer

from azul_engine.cli.options import WeightsOption
from azul_engine.formats.errors import EngineFailure

if TYPE_CHECKING:
    from azul_engine.service.server.lifecycle import Addresses

# A browser keeps the game by address, so the port stays the same from one run to the next.
DEFAULT_PORT = 8460
MAX_UPLOAD_BYTES = 32 * 2**20  # room for the games.jsonl of a long match


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 takes any free one.")
    ] = DEFAULT_PORT,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the board's address.")
    ] = False,
    weights: WeightsOption = None,
) -> None:
    """Play, analyse and review on a board in the browser."""
    import webbrowser

    from azul_engine.service.errors import PortBusyError
    from azul_engine.service.limits import Limits
    from azul_engine.service.server.lifecycle import serve
    from azul_engine.service.settings import ServerSettings
    from azul_engine.web import STATIC_DIRECTORY

    def announce(addresses: "Addresses") -> None:
        url = f"{addresses.http_url}/"
        print(f"The board is at {url} (Ctrl-C stops it)", flush=True)
        if not no_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    settings = ServerSettings(
        port=None,
        http_port=port,
        limits=Limits(max_message_bytes=MAX_UPLOAD_BYTES),
        weights=weights,
        static_directory=STATIC_DIRECTORY,
        grace_s=0,
        log_level="warning",
    )
    try:
        serve(settings, on_ready=announce)
    except PortBusyError:
        raise EngineFailure(
            f"port {port} is in use. If the board is already running, open "
            f"http://127.0.0.1:{port}/; otherwise choose another port with --port"
        ) from None
