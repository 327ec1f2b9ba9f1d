"""The figures of the site in Chromium. Run `make site`, then `python -m bench.browser`.

It needs Linux and an idle machine, and takes about three minutes. Times are by the page's clock.
Speeds are by CPU time: that of the engine's thread, against this process's.
"""

import gzip
import json
import random
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from azul_engine import Engine, Position
from azul_engine.search.benchmark import sample_positions
from tests.heavy.web.browsers import chromium
from tests.heavy.web.driver import MOVES, SOURCES, Board
from tests.heavy.web.static_host import EXPOSE_ENGINE, static_host

NODES = 1_000_000
TURNS = 5
STARTS = 3
CANCELLATIONS = 20
ANALYSIS_S = 60
MEMORY_MB = 64
OPENING = Position.new().deal(seed=1).to_dict()
# A timer set inside an animation frame runs once that frame is painted.
WATCH = f"""window.shownAt = {{}};
new MutationObserver(() => {{
  for (const selector of [".board", "{MOVES}"]) {{
    if (selector in shownAt || !document.querySelector(selector)) continue;
    shownAt[selector] = 0;
    requestAnimationFrame(() => setTimeout(() => (shownAt[selector] = performance.now())));
  }}
}}).observe(document, {{ childList: true, subtree: true }});"""
# The next tab opens a game in which the strongest bot starts, and thinks for 100 ms.
STORED = {
    "settings": {"version": 1, "quick_bots": True},
    "place": {"version": 1, "game": "bench"},
    "games.bench": {
        "version": 3,
        "header": {"variant": "standard", "players": 2, "first_player": 0},
        "lines": [],
        "played": {"head": "", "reached": ""},
        "seats": [{"level": 10}, {"level": 0}],
        "typed_deals": {},
        "seed": 1,
    },
}
CANCEL = """(async (position, waitMs) => {
  const stop = new AbortController();
  engine.call("BestMove", { position, time_ms: 60000 }, stop.signal).catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, waitMs));
  const start = performance.now();
  stop.abort();
  await engine.call("BestMove", { position, nodes: 100 });
  return performance.now() - start;
})"""


def report(measure, result, target):
    print(f"{measure}: {result} (target: {target})", flush=True)


def spread(values, form):
    low, middle, high = (format(each(values), form) for each in (min, median, max))
    return f"median {middle}, from {low} to {high}, of {len(values)}"


def tab_process():
    children = psutil.Process().children(recursive=True)
    tabs = [each for each in children if "--type=renderer" in " ".join(each.cmdline())]
    return max(tabs, key=lambda tab: tab.memory_info().rss)


def worker_cpu_s():
    total = 0.0
    for thread in Path(f"/proc/{tab_process().pid}/task").iterdir():
        with suppress(OSError):
            if (thread / "comm").read_text().startswith("DedicatedWorker"):
                total += int((thread / "schedstat").read_text().split()[0]) / 1e9
    return total


def call(board, method, request):
    return board.evaluate(f"engine.call('{method}', {json.dumps(request)})")


def seconds_until(selector, tab, url):
    tab.page.add_init_script(WATCH)
    tab.goto(url)
    return tab.page.wait_for_function(f"() => shownAt['{selector}']").json_value() / 1000


def first_visit(open_tab, host):
    """Seconds until a board is drawn. The site is then cached, with the strongest network."""
    host.sent.clear()
    tab = open_tab()
    seconds = seconds_until(".board", tab, host.url)
    tab.page.wait_for_selector(SOURCES)
    tab.evaluate(EXPOSE_ENGINE)
    call(tab, "BestMove", {"position": OPENING, "nodes": 1})
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    tab.close()
    return seconds


def download_mb(host):
    files = {path / "index.html" if path.is_dir() else path for path in host.sent}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def cached_visit(open_tab, host):
    """Seconds until the bot's first move is drawn."""
    tab = open_tab()
    tab.goto(f"{host.url}manifest.json")  # for its origin's storage
    values = {f"azul-engine.{name}": json.dumps(value) for name, value in STORED.items()}
    tab.evaluate(f"void Object.assign(localStorage, {json.dumps(values)})")
    seconds = seconds_until(MOVES, tab, host.url)
    tab.close()
    return seconds


@contextmanager
def fresh_board(open_tab, host):
    board = Board(open_tab, host.url)
    board.wait_for(SOURCES)
    board.evaluate(EXPOSE_ENGINE)
    yield board
    board.tab.close()


def speed(board, players, target):
    engine, ratios = Engine(memory_mb=MEMORY_MB), []
    positions = sample_positions(players, "standard")[:8:3]
    for _ in range(TURNS + 1):  # the first loads the network, and warms the browser's compiler
        start = time.process_time()
        searches = [engine.analyse(each, nodes=NODES, seed=1) for each in positions]
        native, start = time.process_time() - start, worker_cpu_s()
        for each in positions:
            call(board, "BestMove", {"position": each.to_dict(), "nodes": NODES, "seed": 1})
        ratios.append(native / (worker_cpu_s() - start))
    rate = sum(search.statistics.nodes for search in searches) / native
    measure = f"share of the native {rate:,.0f} nodes a second, {players} players"
    report(measure, spread(ratios[1:], ".0%"), target)


def cancelling(board):
    waits = [random.uniform(200, 300) for _ in range(CANCELLATIONS)]
    delays = [board.evaluate(f"{CANCEL}({json.dumps(OPENING)}, {wait})") for wait in waits]
    report("ms from cancelling a search to the next answer", spread(delays, ".0f"), "200")


def memory(board):
    def peak(seconds):
        tab, samples = tab_process(), []
        for _ in range(seconds):
            time.sleep(1)
            samples.append(tab.memory_info())
        most = max(samples, key=lambda sample: sample.rss)
        return f"{(most.rss - most.shared) / 1e6:.0f} MB private, {most.rss / 1e6:.0f} MB resident"

    board.press("Analyse")
    board.press("Think longer")
    report("the tab's memory in a minute's analysis", peak(ANALYSIS_S), "under 400 MB")
    search = json.dumps({"position": OPENING, "time_ms": 60_000})
    board.evaluate(f"void engine.call('BestMove', {search})")
    call(board, "ListMoves", {"position": OPENING})
    print(f"with the second worker: {peak(3)}")


def main():
    with static_host() as host, chromium() as browser:
        drawn = []
        for _ in range(STARTS - 1):
            with browser.profile([]) as open_tab:
                drawn.append(first_visit(open_tab, host))
        with browser.profile([]) as open_tab:
            drawn.append(first_visit(open_tab, host))
            size = f"{download_mb(host):.2f}"
            report("MB with gzip, before the strongest two-player bot moves", size, "under 10")
            report("seconds to a drawn board, on a first visit", spread(drawn, ".2f"), "1")
            moved = [cached_visit(open_tab, host) for _ in range(STARTS)]
            report("seconds to that bot's first move, cached", spread(moved, ".2f"), "4")
            with fresh_board(open_tab, host) as board:
                speed(board, 2, "60%")
                speed(board, 4, "50%")
                cancelling(board)
            with fresh_board(open_tab, host) as board:
                memory(board)


if __name__ == "__main__":
    main()
