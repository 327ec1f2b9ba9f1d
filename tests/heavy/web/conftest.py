import pytest

from tests.heavy.web.driver import Board, board_server, chromium


@pytest.fixture(scope="module")
def browser():
    """By module: while Playwright runs, its event loop is in the way of other tests' own."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def url():
    with board_server() as url:
        yield url


@pytest.fixture
def board(browser, url):
    """A new visitor, who must meet no console error and no other host."""
    board = Board(browser, url)
    yield board
    board.page.close()
    assert board.errors == []
    assert [each for each in board.requests if not each.removeprefix("blob:").startswith(url)] == []
