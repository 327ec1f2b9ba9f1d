"""How soon the board answers a click. Run `python -m bench.board_clicks` from the checkout.

The page's own clock runs from the click to the painted frame that shows its result: the lit
targets, or the move made, which takes a call to the server.
"""

import argparse
import sys
from statistics import median, quantiles

from tests.heavy.web.driver import Board, board_server, chromium

MOST_MS = 100

# A timer set inside an animation frame runs once that frame is painted.
WATCH_CLICKS = """() => {
  window.timings = { "pick tiles": [], "place them": [] };
  const count = (selector) => document.querySelectorAll(selector).length;
  addEventListener("click", (click) => {
    const spot = click.target.closest(".source, .target");
    if (!spot) return;
    const placing = spot.matches(".target");
    const shown = placing ? ".chip" : ".target";
    const before = count(shown);
    const record = () =>
      timings[placing ? "place them" : "pick tiles"].push(performance.now() - click.timeStamp);
    const poll = () => (count(shown) > before ? setTimeout(record) : requestAnimationFrame(poll));
    requestAnimationFrame(poll);
  }, true);
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=60, help="at most; the game may end sooner")
    parser.add_argument("--players", type=int, default=4)
    options = parser.parse_args()
    with board_server() as url, chromium() as browser:
        board = Board(browser, url, motion="no-preference")
        board.new_game([0] * options.players)
        board.page.evaluate(WATCH_CLICKS)
        for _ in range(options.turns):
            if not board.take_turn():
                break
        timings = board.page.evaluate("timings")
    slowest = 0.0
    for action, times in timings.items():
        high = quantiles(times, n=20, method="inclusive")[-1]
        slowest = max(slowest, high)
        print(
            f"{action}: {len(times)} clicks, median {median(times):.0f} ms, "
            f"95th percentile {high:.0f} ms, worst {max(times):.0f} ms (target: {MOST_MS} ms)"
        )
    if slowest > MOST_MS:
        sys.exit("the target was missed")


if __name__ == "__main__":
    main()
