"""Runs `azul-engine play`, and uses its page as a person would."""

import json
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 375, "height": 800}
PATIENCE_MS = 120_000  # for a busy machine; no test waits this long to pass


@contextmanager
def board_server(port=0):
    """Yield the address that the command prints."""
    command = [sys.executable, "-m", "azul_engine", "play", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline()).group()
        finally:
            process.terminate()


@contextmanager
def chromium():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        raise RuntimeError("chromium is not on PATH; on Debian: apt-get install chromium")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


class Board:
    """One visitor. `errors` and `requests` hold all that the page has logged and asked for."""

    def __init__(self, browser, url, viewport=DESKTOP, motion="reduce"):
        self.url, self.errors, self.requests = url, [], []
        self.page = page = browser.new_page(viewport=viewport, reduced_motion=motion)
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        self.status, self.alert = page.get_by_role("status"), page.get_by_role("alert")
        self.sources, self.targets = page.locator("button.source"), page.locator(".spot.target")
        page.goto(url)
        self.sources.first.wait_for()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def spot(self, key):
        return self.page.locator(f'[data-spot="{key}"]').first

    def card(self, title):
        return self.page.get_by_role("region", name=title)

    def new_game(self, seats, variant="standard", real_deals=False):
        """`seats` holds a bot's level, or 0 for a person."""
        self.page.get_by_label("Quick bots").check()
        self.press("New game")
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_label("Players").select_option(str(len(seats)))
        dialog.get_by_label("Wall").select_option(variant)
        for number, level in enumerate(seats, 1):
            dialog.get_by_label(f"Seat {number}", exact=True).select_option(index=level)
        dialog.get_by_label("Enter each deal").set_checked(real_deals)
        with self.page.expect_response("**/CheckPosition" if real_deals else "**/Deal"):
            self.press("Start")

    def take_turn(self):
        """Do what the page is waiting for. False once the game is over."""
        onward = self.page.locator(".controls .primary")
        self.sources.or_(self.targets).or_(onward).first.wait_for()
        if self.button("Review the game").is_visible():
            return False
        if onward.is_visible():
            onward.click()
            expect(self.status).not_to_contain_text("is scored")
            return True
        if not self.targets.count():
            self.sources.first.click()
        with self.next_move():
            self.targets.first.click()
        return True

    @contextmanager
    def next_move(self):
        moves = self.card("Moves").get_by_role("button")
        before = moves.count()
        yield
        moves.nth(before).wait_for()

    def load(self, content, name="game.json"):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        with self.page.expect_file_chooser() as chooser:
            self.press("Load")
        chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": data})

    def save(self, what):
        with self.page.expect_download() as download:
            self.press(f"Save {what}")
        return json.loads(Path(download.value.path()).read_text("utf-8"))
