import pytest
from workbench import PATIENCE, Client, User, started

from wuglab.web.server import Workbench


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my prøjects"


@pytest.fixture
def bench(folder):
    with Workbench(folder) as running:
        yield running


@pytest.fixture
def client(bench):
    return Client(bench.address)


@pytest.fixture
def start(folder):
    """Start `wuglab serve` as a process of its own, which a test may kill."""
    processes = []

    def start_one(port=0):
        process, address = started(folder, port)
        processes.append(process)
        return process, address

    yield start_one
    for process in processes:
        process.kill()
        process.communicate()


@pytest.fixture
def new_user(browser):
    """Open a tab. A script's error, a blocked script or a request to another server fails the test."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(PATIENCE)
    faults = []

    def open_tab(address):
        page = context.new_page()
        own = (address, "data:", "blob:")
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda told: "Content Security Policy" in told.text and faults.append(told.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        return User(page, address)

    yield open_tab
    context.close()
    assert not faults


@pytest.fixture
def user(bench, new_user):
    return new_user(bench.address)
