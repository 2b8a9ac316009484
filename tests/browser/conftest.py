import pytest

from tests.browser.driver import Lab, chromium, serve


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with serve() as server:
        yield server


@pytest.fixture
def new_lab(browser, server):
    """Opens windows. None of them may throw, or ask for anything from outside the server."""
    labs = []

    def open_window(url=server.url, **options):
        labs.append(Lab(browser, url, **options))
        return labs[-1]

    yield open_window
    for lab in labs:
        lab.context.close()
        assert lab.errors == []
        assert [u for u in lab.requests if not u.startswith((lab.url, "blob:", "data:"))] == []
    assert "Traceback" not in server.log.read_text()


@pytest.fixture
def lab(new_lab):
    return new_lab()
