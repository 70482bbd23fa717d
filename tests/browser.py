import shutil
from itertools import combinations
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
DESKTOP, PHONE = {"width": 1000, "height": 900}, {"width": 375, "height": 700}
_CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll("dialog[open], .chart")]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .concat([...document.querySelectorAll(".chart .role-legend text")].filter(
        text => text.getBoundingClientRect().right > text.ownerSVGElement.getBoundingClientRect().right + 1))
    .map(box => box.outerHTML.slice(0, 80))"""


def assert_labels_apart(labels):
    """No two of these SVG texts overlap. Returns their words."""
    boxes = labels.evaluate_all(
        "all => all.map(one => [one.textContent, one.getBoundingClientRect().toJSON()])"
    )
    boxes = [(text, box) for text, box in boxes if text]
    for (one, a), (other, b) in combinations(boxes, 2):
        width = min(a["right"], b["right"]) - max(a["left"], b["left"])
        height = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert width <= 0 or height <= 3, (one, other)  # A box is a little taller than its letters.
    return [text for text, _ in boxes]


def rows_of(table):
    """The text of each field, row by row."""
    return table.locator("tbody tr").evaluate_all(
        "rows => rows.map(row => [...row.cells].map(cell => cell.textContent))"
    )


def search(table, text):
    """Type in the search box of a table, or of the first table of a page, and wait for the rows."""
    box = table.locator("input[type=search]").first
    box.fill(text)
    box.page.locator("[aria-busy]").wait_for(state="detached")


def assert_usable(page):
    """Nothing runs off the side of the screen, and axe finds no serious barrier."""
    from axe_playwright_python.sync_playwright import Axe

    assert page.evaluate(_CUT_OFF) == []
    found = Axe().run(page).response["violations"]
    serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    assert [(fault["id"], fault["nodes"][0]["html"]) for fault in serious] == []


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
    context = browser.new_context(offline=True)
    context.set_default_timeout(60_000)
    faults = []

    def open_page(report, size=DESKTOP, scheme="light"):
        if not isinstance(report, Path):
            html, report = report, tmp_path / f"page-{len(context.pages)}.html"
            report.write_bytes(html.encode())
        page = context.new_page()
        page.set_viewport_size(size)
        page.emulate_media(color_scheme=scheme)
        local = (report.parent.as_uri(), "data:", "blob:")
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith(local) or faults.append(request.url))
        page.goto(report.as_uri())
        page.wait_for_selector("body[data-ready]")
        return page

    yield open_page
    context.close()
    assert not faults
