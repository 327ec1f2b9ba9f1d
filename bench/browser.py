"""The figures of the site in Chromium. Run `make site`, then `python -m bench.browser`.

Times are given by the clock, and as the CPU time of all Chromium's processes, which a busy machine
distorts less. Memory is the resident size of the tab's process.
"""

import gzip
import json
import random
import time
from contextlib import contextmanager, suppress
from statistics import median

import psutil

from azul_engine import Engine, Position
from azul_engine.search.benchmark import sample_positions
from tests.heavy.web.browsers import chromium
from tests.heavy.web.driver import MOVES, SOURCES, Board
from tests.heavy.web.static_host import EXPOSE_ENGINE, static_host

NODES = 400_000
TURNS = 3
CANCELLATIONS = 20
ANALYSIS_S = 60
MEMORY_MB = 64
OPENING = Position.new().deal(seed=1).to_dict()
CANCEL = """(async (position, waitMs) => {
  const stop = new AbortController();
  engine.call("BestMove", { position, time_ms: 60000 }, stop.signal).catch(() => {});
  await new Promise((resolve) => setTimeout(resolve, waitMs));
  const start = performance.now();
  stop.abort();
  await engine.call("BestMove", { position, nodes: 100 });
  return performance.now() - start;
})"""


def processes():
    return psutil.Process().children(recursive=True)


def cpu_s():
    total = 0.0
    for process in processes():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2]) * ("chrom" in process.name())
    return total


@contextmanager
def timed(label):
    cpu, clock = cpu_s(), time.perf_counter()
    yield
    print(f"{label}: {time.perf_counter() - clock:.2f} s, {cpu_s() - cpu:.2f} s of CPU", flush=True)


def call(board, method, request):
    return board.evaluate(f"engine.call('{method}', {json.dumps(request)})")


def starting(open_tab, host):
    tab = open_tab()
    with timed("to a board that is drawn"):
        tab.goto(host.url)
        tab.page.wait_for_selector(".board")
    tab.page.wait_for_selector(SOURCES)
    tab.evaluate(EXPOSE_ENGINE)
    call(tab, "BestMove", {"position": OPENING, "nodes": 1})
    files = {path / "index.html" if path.is_dir() else path for path in host.sent}
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
    print(f"download with gzip, for the strongest two-player bot: {size / 1e6:.2f} MB")
    tab.page.wait_for_function("() => navigator.serviceWorker.controller")
    tab.close()

    with timed("to the bot's first move, cached"):
        board = Board(open_tab, host.url)
        board.tab.page.wait_for_selector(SOURCES)
        board.tick("Quick bots")
        board.take_turn()
        board.wait_for(MOVES, 2)
    board.evaluate(EXPOSE_ENGINE)
    return board


def speed(board, players):
    engine, ratios = Engine(memory_mb=MEMORY_MB), []
    positions = sample_positions(players, "standard")[::2]
    for _ in range(TURNS + 1):  # the first loads the network, and warms the browser's compiler
        start = time.process_time()
        searches = [engine.analyse(each, nodes=NODES, seed=1) for each in positions]
        native, start = time.process_time() - start, cpu_s()
        for each in positions:
            call(board, "BestMove", {"position": each.to_dict(), "nodes": NODES, "seed": 1})
        ratios.append(native / (cpu_s() - start))
    rate = sum(search.statistics.nodes for search in searches) / native
    shares = ", ".join(f"{ratio:.0%}" for ratio in ratios[1:])
    print(f"{players} players: {shares} of the native {rate:,.0f} nodes a CPU-second", flush=True)


def cancelling(board):
    waits = [random.uniform(200, 300) for _ in range(CANCELLATIONS)]
    delays = [board.evaluate(f"{CANCEL}({json.dumps(OPENING)}, {wait})") for wait in waits]
    print(f"from cancelling to the next answer: {median(delays):.0f} ms, at most {max(delays):.0f}")


def memory(board):
    def peak_mb(seconds):
        tabs = [each for each in processes() if "--type=renderer" in " ".join(each.cmdline())]
        peak = 0
        for _ in range(seconds):
            time.sleep(1)
            peak = max(peak, *(tab.memory_info().rss for tab in tabs))
        return peak / 1e6

    board.press("Analyse")
    board.press("Think longer")
    print(f"memory in a minute's analysis: {peak_mb(ANALYSIS_S - 5):.0f} MB")
    call(board, "ListMoves", {"position": OPENING})
    print(f"and once the second worker has been asked for: {peak_mb(10):.0f} MB")


def main():
    with static_host() as host, chromium() as browser, browser.profile([]) as open_tab:
        board = starting(open_tab, host)
        memory(board)
        board.press("Play")
        cancelling(board)
        for players in (2, 4):
            speed(board, players)


if __name__ == "__main__":
    main()
