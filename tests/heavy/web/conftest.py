import pytest

from tests.heavy.web.browsers import chromium, firefox
from tests.heavy.web.driver import Board, board_server


@pytest.fixture(scope="package")
def url():
    with board_server() as server:
        yield server.url


@pytest.fixture(scope="package", name="chromium")
def chromium_browser():
    """Not for the session: while Playwright runs, its event loop is in other tests' way."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package", name="firefox")
def firefox_browser():
    with firefox() as browser:
        yield browser


@pytest.fixture
def open_tab(request):
    """Opens the tabs of a new visitor, who must meet no script error. See `in_both_browsers`."""
    browser = request.getfixturevalue(getattr(request, "param", "chromium"))
    errors = []
    with browser.profile(errors) as open_tab:
        yield open_tab
    assert errors == []


@pytest.fixture
def board(open_tab, url):
    return Board(open_tab, url)
