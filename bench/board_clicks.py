"""How soon the board answers a click. Run `python -m bench.board_clicks` from the checkout.

The page's own clock runs from the click to the painted frame that shows its result: the lit
targets; the move made, which takes a call to the server; or an earlier position under analysis.
"""

import argparse
import sys
import time
from statistics import median, quantiles

from tests.heavy.web.browsers import chromium
from tests.heavy.web.driver import Board, board_server

MAX_MS = 100
PAUSE_S = 0.4  # a fast player, who lets the tiles land

# A timer set inside an animation frame runs once that frame is painted.
WATCH_CLICKS = """(() => {
  const count = (selector) => () => document.querySelectorAll(selector).length;
  const current = () => document.querySelector(".moves [aria-current]");
  const kinds = [
    ["pick tiles", ".source", count(".target")],
    ["place them", ".target", count(".moves .chip")],
    ["step back in Analyse", ".step", current],
  ];
  window.timings = Object.fromEntries(kinds.map(([name]) => [name, []]));
  addEventListener("click", (click) => {
    const [name, , state] = kinds.find(([, selector]) => click.target.closest(selector)) ?? [];
    if (!name) return;
    const before = state();
    const record = () => timings[name].push(performance.now() - click.timeStamp);
    const poll = () => (state() !== before ? setTimeout(record) : requestAnimationFrame(poll));
    requestAnimationFrame(poll);
  }, true);
})()"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=60, help="at most; the game may end sooner")
    parser.add_argument("--players", type=int, default=4)
    options = parser.parse_args()
    with (
        board_server() as server,
        chromium() as browser,
        browser.profile([], motion="no-preference") as open_tab,
    ):
        board = Board(open_tab, server.url)
        board.new_game([0] * options.players)
        board.evaluate(WATCH_CLICKS)
        for _ in range(options.turns):
            if not board.take_turn():
                break
            time.sleep(PAUSE_S)
        board.press("Analyse")
        for _ in range(options.turns // 2):
            board.press("Back")
            time.sleep(PAUSE_S)
        timings = board.evaluate("timings")
    slowest = 0.0
    for action, times in timings.items():
        high = quantiles(times, n=20, method="inclusive")[-1]
        slowest = max(slowest, high)
        print(
            f"{action}: {len(times)} clicks, median {median(times):.0f} ms, "
            f"95th percentile {high:.0f} ms, worst {max(times):.0f} ms (target: {MAX_MS} ms)"
        )
    if slowest > MAX_MS:
        sys.exit("the target was missed")


if __name__ == "__main__":
    main()
