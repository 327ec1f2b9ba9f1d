"""The plainest of static hosts, with the site in a sub-folder."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.game.games import ROOT

SITE = ROOT / "dist" / "site"
# JavaScript that makes the page's own transport `engine`.
EXPOSE_ENGINE = """import(document.querySelector("link[href$='/host.js']").href)
  .then(({ host }) => void (window.engine = host.transport))"""


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "application/octet-stream" if path.endswith(".wasm") else super().guess_type(path)

    def send_head(self):
        if self.server.withheld and self.server.withheld in self.path:
            return self.send_error(404)
        return super().send_head()

    def log_request(self, code, size=None):
        if code == 200:
            self.server.sent.append(Path(self.translate_path(self.path)))

    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    request_queue_size = 128
    withheld = ""  # paths that hold this are not found

    def __init__(self, root):
        super().__init__(("127.0.0.1", 0), partial(_Handler, directory=root))
        self.url = f"http://127.0.0.1:{self.server_port}/my%20games/"
        self.sent = []
        self._folder = Path(root, "my games")

    def publish(self, site):
        self._folder.unlink(missing_ok=True)
        self._folder.symlink_to(site)

    def stop(self):
        self.shutdown()
        self.server_close()


@contextmanager
def static_host():
    assert SITE.exists(), "run `make site` first"
    with TemporaryDirectory() as root:
        host = StaticHost(root)
        host.publish(SITE)
        threading.Thread(target=host.serve_forever).start()
        try:
            yield host
        finally:
            host.stop()
