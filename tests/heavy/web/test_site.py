"""The site that `make site` has built: the board with the engine inside."""

import shutil

import pytest

from azul_engine import GameRecord
from azul_engine.web import STATIC_DIRECTORY
from browser.builder.folders import BUILD
from browser.builder.site import build_site
from tests.heavy.web.cases import in_both_browsers
from tests.heavy.web.driver import ALERT, MOVES, SOURCES, STATUS, Board, card
from tests.heavy.web.static_host import EXPOSE_ENGINE, static_host

CACHED = "(await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url)"
# If the first search were not stopped, the second would wait a minute for it.
SEARCH_AFTER_LEAVING_ONE = """(async () => {
  const { position } = await engine.call("NewGame", { seed: 1 });
  for await (const _ of engine.stream("Analyse", { position, time_ms: 60000 })) break;
  return engine.call("BestMove", { position, nodes: 10 }, AbortSignal.timeout(30000));
})()"""


@pytest.fixture
def host():
    with static_host() as host:
        yield host


def networks_sent(host):
    return {path.name[:10] for path in host.sent if path.suffix == ".azn"}


def wait_until_kept(board, networks):
    board.until("navigator.serviceWorker.controller")
    for _ in range(600):
        if sum(url.endswith(".azn") for url in board.evaluate(CACHED)) == networks:
            return
        board.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    pytest.fail(f"the cache does not hold {networks} networks: {board.evaluate(CACHED)}")


def play_a_move_each(board):
    before = board.count(MOVES)
    board.take_turn()
    board.wait_for(MOVES, before + 2)


@in_both_browsers
def test_it_plays_analyses_and_reviews_with_its_host_stopped(open_tab, host):
    board = Board(open_tab, host.url)
    board.wait_for(SOURCES)
    assert not board.evaluate("crossOriginIsolated") and networks_sent(host) == set()
    board.tick("Quick bots")
    play_a_move_each(board)
    assert networks_sent(host) == {"standard-2"}
    board.press("Hint")
    wait_until_kept(board, networks=1)

    host.stop()
    board.reload()
    board.wait_for(MOVES, 2)
    play_a_move_each(board)

    board.evaluate(EXPOSE_ENGINE)
    assert board.evaluate(SEARCH_AFTER_LEAVING_ONE)["move"]

    board.press("Analyse")
    board.press("Think longer")
    board.until("/\\d/.test(probe.text('.statistics'))")
    board.press("Share")  # a call of the rules, which must not wait a minute for the search
    link = board.until("probe.all('input', 'Link')[0]?.value")
    assert link.startswith(f"{host.url}#p=")
    board.type("Escape")
    assert "Done" not in board.text(".statistics")

    board.press("Review")
    board.fill("Depth", "Quick")
    board.expect(card("Skill and luck"), "Mean loss")
    assert len(GameRecord.from_dict(board.save("game")).replay()) == 5
    assert board.text(ALERT) == ""


def test_a_board_is_drawn_without_the_engine_and_a_failed_download_is_tried_again(chromium, host):
    host.withheld = "stdlib.zip"
    with chromium.profile([]) as open_tab:
        board = Board(open_tab, host.url)
        board.expect(ALERT, "Could not download the engine")
        assert (board.count(".board"), board.count(".factory")) == (2, 5)
        host.withheld = ".azn"
        board.press("Try again")
        board.take_turn()
        board.expect(ALERT, "Could not download the network")
        host.withheld = ""
        board.press("Try again")
        board.wait_for(MOVES, 2)


def test_installing_keeps_every_network_and_an_update_replaces_what_changed(
    open_tab, host, tmp_path
):
    board = Board(open_tab, host.url)
    wait_until_kept(board, networks=0)
    board.evaluate("dispatchEvent(new Event('appinstalled'))")
    wait_until_kept(board, networks=len(list((BUILD / "package").rglob("*.azn"))))
    game, before = board.game_id(), set(board.evaluate(CACHED))

    changed = shutil.copytree(STATIC_DIRECTORY, tmp_path / "board")
    page = changed / "index.html"
    page.write_text(page.read_text().replace("An unofficial", "Still an unofficial"))
    build_site(BUILD / "package", tmp_path / "site", changed)
    host.publish(tmp_path / "site")
    host.sent.clear()
    board.evaluate("dispatchEvent(new Event('visibilitychange'))")
    board.expect(ALERT, "A new version is ready")
    assert not any("assets" in path.parts for path in host.sent)

    host.stop()
    with board.tab.page.expect_navigation():
        board.press("Reload")
    board.wait_for(SOURCES)
    assert "Still an unofficial" in board.text("footer") and board.game_id() == game
    assert "new version" not in board.text(ALERT) + board.text(STATUS)
    after = set(board.evaluate(CACHED))
    assert after & before == {url for url in before if "/assets/" in url}
