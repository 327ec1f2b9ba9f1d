"""Chromium and Firefox behind one small interface, so that a test can run in either.

A browser opens profiles, each with storage of its own, and a profile opens tabs.
"""

import json
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

PROBE = Path(__file__).with_name("probe.js").read_text("utf-8")
PATIENCE_S = 120  # for a busy machine; no test waits this long to pass
WEBDRIVER_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowRight": "\ue014",
}


def program(name):
    path = shutil.which(name)
    if path is None:
        raise RuntimeError(f"{name} is not on PATH; on Debian: apt-get install {name}")
    return path


class ChromiumTab:
    def __init__(self, page, errors):
        self.page = page
        self.goto, self.reload, self.close = page.goto, page.reload, page.close
        self.key, self.show = page.keyboard.press, page.bring_to_front
        page.on("pageerror", lambda error: errors.append(f"{error}\n{error.stack}"))
        page.on("console", lambda line: self._log(line, errors))

    @staticmethod
    def _log(line, errors):
        # The browser itself logs each call that is refused or finds no server, and the revoked
        # blob that stops a search in the page.
        if line.type == "error" and not re.search("EngineService/|^blob:", line.location["url"]):
            errors.append(line.text)

    def evaluate(self, expression):
        return self.page.evaluate(f"async () => ({expression})")

    def click(self, x, y, clicks=1):
        self.page.mouse.click(x, y, click_count=clicks)

    def click_again(self):
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def choose_file(self, path):
        self.page.set_input_files("#file", path)


class Chromium:
    def __init__(self, browser):
        self._browser = browser

    @contextmanager
    def profile(self, errors, motion="reduce", touch=False):
        """Yield a function that opens a tab."""
        context = self._browser.new_context(
            reduced_motion=motion,
            has_touch=touch,
            permissions=["clipboard-read", "clipboard-write"],
        )
        context.set_default_timeout(PATIENCE_S * 1000)
        context.add_init_script(PROBE)
        yield lambda: ChromiumTab(context.new_page(), errors)
        context.close()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = program("chromium")
        yield Chromium(playwright.chromium.launch(executable_path=path, args=["--disable-gpu"]))


class Firefox:
    """Speaks WebDriver BiDi, which Firefox serves itself."""

    def __init__(self, socket):
        self._socket, self._ids, self._errors = socket, count(1), []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.send("script.addPreloadScript", functionDeclaration=f"() => {{ {PROBE} }}")

    def send(self, method, **params):
        number = next(self._ids)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv(PATIENCE_S))).get("id") != number:
            if message["params"]["level"] == "error":
                self._errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    @contextmanager
    def profile(self, errors):
        self._errors = errors
        profile = self.send("browser.createUserContext")["userContext"]
        yield lambda: FirefoxTab(self.send, profile)
        self.send("browser.removeUserContext", userContext=profile)


class FirefoxTab:
    def __init__(self, send, profile):
        context = send("browsingContext.create", type="tab", userContext=profile)["context"]
        self._target = {"context": context}
        self._browser_send = send

    def _send(self, method, **params):
        return self._browser_send(method, **self._target, **params)

    def _script(self, expression):
        reply = self._browser_send(
            "script.evaluate", expression=expression, target=self._target, awaitPromise=True
        )
        assert reply["type"] == "success", reply["exceptionDetails"]["text"]
        return reply["result"]

    def _perform(self, kind, actions):
        self._send("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def goto(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete")

    def reload(self):
        self._send("browsingContext.reload", wait="complete")

    def show(self):
        self._send("browsingContext.activate")

    def close(self):
        self._send("browsingContext.close")

    def evaluate(self, expression):
        text = self._script(f"(async () => JSON.stringify((await ({expression})) ?? null))()")
        return json.loads(text["value"])

    def click(self, x, y, clicks=1):
        self._send("input.releaseActions")  # or it counts on from the click before
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        move = {"type": "pointerMove", "x": round(x), "y": round(y)}
        self._perform("pointer", [move, *presses * clicks])

    def key(self, name):
        value = WEBDRIVER_KEYS.get(name, name)
        self._perform("key", [{"type": kind, "value": value} for kind in ("keyDown", "keyUp")])

    def resize(self, width, height):
        self._send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def choose_file(self, path):
        element = {"sharedId": self._script("document.getElementById('file')")["sharedId"]}
        self._send("input.setFiles", element=element, files=[str(path)])


@contextmanager
def firefox():
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        options = ["--headless", "--profile", folder, "--remote-debugging-port", "0"]
        with (
            log.open("w") as output,
            subprocess.Popen(
                [program("firefox-esr"), *options], stdout=output, stderr=output
            ) as process,
        ):
            try:
                while not (address := re.search(r"listening on (ws://\S+)\n", log.read_text())):
                    assert process.poll() is None, log.read_text()
                    time.sleep(0.1)
                with connect(f"{address[1]}/session", max_size=None, proxy=None) as socket:
                    yield Firefox(socket)
            finally:
                process.terminate()
