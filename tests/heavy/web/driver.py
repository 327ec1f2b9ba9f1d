"""Runs `azul-engine play`, and uses its page as a person would."""

import json
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

DESKTOP = (1280, 800)
PHONE = (390, 720)
STATUS, ALERT = "[role=status]", "[role=alert]"
SOURCES, TARGETS = "button.source", ".spot.target"
ONWARD = ".controls .primary"
MOVES = ".moves .chip"
FULL_STRENGTH = 2250


class Server(NamedTuple):
    url: str
    process: subprocess.Popen


@contextmanager
def board_server(port=0):
    command = [sys.executable, "-m", "azul_engine", "play", "--no-browser", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Server(re.search(r"http://\S+", process.stdout.readline()).group(), process)
        finally:
            process.terminate()


def card(title):
    return f'section[aria-label^="{title}"]'


def spot(key):
    return f'[data-spot="{key}"]'


def probe(function, *arguments):
    """The JavaScript that calls a function of probe.js."""
    return f"probe.{function}({', '.join(map(json.dumps, arguments))})"


class Board:
    """The page in one tab."""

    def __init__(self, open_tab, url, size=DESKTOP):
        self._open_tab, self.url = open_tab, url
        self.tab = open_tab()
        self.evaluate = self.tab.evaluate
        self.tab.resize(*size)
        self.tab.goto(url)
        self.wait_for(STATUS)

    def another_tab(self, url=None):
        return Board(self._open_tab, url or self.url)

    def reload(self):
        self.tab.reload()
        self.wait_for(STATUS)

    def until(self, condition):
        return self.evaluate(f"probe.until(() => {condition})")

    def wait_for(self, selector, count=None):
        found = f"{probe('all', selector)}.length"
        self.until(found if count is None else f"{found} === {count}")

    def expect(self, selector, text):
        self.until(f"{probe('text', selector)}.includes({json.dumps(text)})")

    def text(self, selector):
        return self.evaluate(probe("text", selector))

    def texts(self, selector):
        return self.evaluate(f"{probe('all', selector)}.map(each => each.textContent)")

    def count(self, selector):
        return self.evaluate(f"{probe('all', selector)}.length")

    def box(self, selector):
        """Where the first such element is in the window."""
        self.wait_for(selector)
        return self.evaluate(f"{probe('all', selector)}[0].getBoundingClientRect().toJSON()")

    def click(self, selector, name=None, index=0, clicks=1):
        self.tab.click(*self.until(probe("aimAt", selector, name, index)), clicks)

    def press(self, name, clicks=1):
        self.click("button", name, clicks=clicks)

    def can_press(self, name):
        return self.evaluate(f"{probe('all', 'button:enabled', name)}.length > 0")

    def type(self, *keys):
        for key in keys:
            self.tab.key(key)

    def fill(self, label, value):
        """Set a field, or choose from a list by text or by index."""
        field = f"{probe('all', 'input, select, textarea', label)}[0]"
        self.until(f"Boolean({field})")
        self.evaluate(f"probe.setValue({field}, {json.dumps(value)})")

    def tick(self, label, checked=True):
        box = f"{probe('all', 'label.check', label)}[0]"
        if self.until(f"{box} && [{box}.control.checked]") != [checked]:
            self.click("label.check", label)

    def seat(self, label, elo):
        """0 is a person, and FULL_STRENGTH the dial's end."""
        self.fill(label, "Bot" if elo else "Person")
        if elo:
            dial = "document.activeElement.closest('div').querySelector('[type=range]')"
            self.evaluate(f"probe.setValue({dial}, {elo})")

    def new_game(self, seats, variant="standard", real_deals=False):
        """`seats` holds a bot's rating, or 0 for a person."""
        self.press("Play")
        self.tick("Quick bots")
        old = self.game_id()
        self.press("New game")
        self.fill("Players", str(len(seats)))
        self.fill("Wall", variant)
        for number, elo in enumerate(seats, 1):
            self.seat(f"Seat {number}", elo)
        self.tick("Enter each deal from a real table", real_deals)
        self.press("Start")
        self.until(f"!sessionStorage['azul-engine.place'].includes('{old}')")
        self.wait_for(SOURCES)

    def play(self, move):
        """Click a move that is given as text, and wait until it is on the board."""
        self.begin(move)
        self.until("probe.waiting === 0")

    def begin(self, move):
        source, color, target = move
        colors = {"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "white"}
        factory = "center" if source == "C" else int(source) - 1
        self.click("button" + spot(f"source:{factory}:{colors[color]}"))
        line = ".floor" if target == "F" else f'.line[data-spot$=":{int(target) - 1}"]'
        self.click(f"{TARGETS}{line}")

    def take_turn(self):
        """Do what Play is waiting for. False once the game is over."""
        self.wait_for(f"{SOURCES}, {TARGETS}, {ONWARD}")
        if "Game over" in self.text(STATUS):
            return False
        if self.count(ONWARD):
            self.click(ONWARD)
            self.wait_for(ONWARD, 0)
            return True
        before = self.count(MOVES)
        if not self.count(TARGETS):
            self.click(SOURCES)
        self.click(TARGETS)
        self.until(f"{probe('all', MOVES)}.length > {before}")
        return True

    @contextmanager
    def loading(self, content, name="game.json"):
        """Choose a file for Load, and afterwards wait until it is opened or refused."""
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        reads = "probe.calls.filter(name => name === 'ReadDocument').length"
        before = self.evaluate(reads)
        with TemporaryDirectory() as folder:
            Path(folder, name).write_bytes(data)
            self.tab.choose_file(Path(folder, name))
            self.until(f"{reads} > {before}")
            yield
            self.wait_for(".alert.busy", 0)

    def load(self, content, name="game.json"):
        with self.loading(content, name):
            pass

    def save(self, what):
        self.until("probe.waiting === 0")
        self.press(f"Save {what}")
        return json.loads(self.evaluate("probe.download.text()"))

    def moves(self):
        """The game's moves, as Save game writes them."""
        return [move for entry in self.save("game")["rounds"] for move in entry["moves"]]

    def game_id(self):
        return self.evaluate("JSON.parse(sessionStorage['azul-engine.place']).game")

    def saved_games(self):
        stored = self.evaluate("({ ...localStorage })")
        prefix = "azul-engine.games."
        return {
            key.removeprefix(prefix): json.loads(text)
            for key, text in stored.items()
            if key.startswith(prefix)
        }
