import shutil
from pathlib import Path

import pytest

OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def open_report(browser, tmp_path):
    """Open a page, given as HTML or a path. A console error or a network request fails the test."""
    context = browser.new_context(viewport={"width": 1000, "height": 900}, offline=True)
    context.set_default_timeout(15_000)
    faults = []

    def open_page(report):
        if not isinstance(report, Path):
            html, report = report, tmp_path / f"page-{len(context.pages)}.html"
            report.write_bytes(html.encode())
        page = context.new_page()
        local = (report.as_uri(), "data:", "blob:")
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        page.goto(report.as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    context.close()
    assert not faults
