"""The figures of the site in Chromium. Run `make site`, then `python -m bench.browser`.

It needs Linux. Times are given by the clock and as CPU time, which a busy machine distorts less:
that of all Chromium's processes for the start, and that of the engine's thread for the rest.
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


def tab_process():
    tabs = [each for each in processes() if "--type=renderer" in " ".join(each.cmdline())]
    return max(tabs, key=lambda tab: tab.memory_info().rss)


def worker_cpu_s():
    total = 0.0
    for thread in Path(f"/proc/{tab_process().pid}/task").iterdir():
        with suppress(OSError):
            if (thread / "comm").read_text().startswith("DedicatedWorker"):
                total += int((thread / "schedstat").read_text().split()[0]) / 1e9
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
    positions = sample_positions(players, "standard")[:8:3]
    for _ in range(TURNS + 1):  # the first loads the network, and warms the browser's compiler
        start = time.process_time()
        searches = [engine.analyse(each, nodes=NODES, seed=1) for each in positions]
        native, start = time.process_time() - start, worker_cpu_s()
        for each in positions:
            call(board, "BestMove", {"position": each.to_dict(), "nodes": NODES, "seed": 1})
        ratios.append(native / (worker_cpu_s() - start))
    rate = sum(search.statistics.nodes for search in searches) / native
    shares = ", ".join(f"{ratio:.0%}" for ratio in ratios[1:])
    print(f"{players} players: {shares} of the native {rate:,.0f} nodes a CPU-second", flush=True)


def cancelling(board):
    waits = [random.uniform(200, 300) for _ in range(CANCELLATIONS)]
    delays = [board.evaluate(f"{CANCEL}({json.dumps(OPENING)}, {wait})") for wait in waits]
    print(f"from cancelling to the next answer: {median(delays):.0f} ms, at most {max(delays):.0f}")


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
    print(f"memory in a minute's analysis: {peak(ANALYSIS_S)}", flush=True)
    search = json.dumps({"position": OPENING, "time_ms": 60_000})
    board.evaluate(f"void engine.call('BestMove', {search})")
    call(board, "ListMoves", {"position": OPENING})
    print(f"with the second worker: {peak(3)}")


def main():
    with static_host() as host, chromium() as browser, browser.profile([]) as open_tab:
        board = starting(open_tab, host)
        speed(board, players=2)
        cancelling(board)
        memory(board)
        board.tab.close()
        board = Board(open_tab, host.url)
        board.evaluate(EXPOSE_ENGINE)
        speed(board, players=4)


if __name__ == "__main__":
    main()
