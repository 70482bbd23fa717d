"""Take the README's picture of a report: its finding and its first chart.

wuglab irregularity example --model analogy --out demo
python benchmarks/report_picture.py demo/report.html docs/figures/report.png
"""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

OFFLINE = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
           "--disable-component-update", "--disable-sync"]  # fmt: skip


@contextmanager
def blank_page() -> Iterator[Page]:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser.new_page(viewport={"width": 880, "height": 900}, offline=True)
        browser.close()


def open_report(page: Page, report: Path) -> None:
    """Return when every chart is drawn."""
    page.goto(report.resolve().as_uri())
    page.wait_for_selector("body[data-ready]")


def main(report: Path, picture: Path) -> None:
    with blank_page() as page:
        open_report(page, report)
        page.add_style_tag(content=".contents, section:has(.table) { display: none }")
        bottom = page.evaluate("document.querySelector('figure').getBoundingClientRect().bottom")
        page.screenshot(path=picture, clip={"x": 0, "y": 0, "width": 880, "height": bottom + 14})
    print(f"{picture}: {picture.stat().st_size / 1000:.0f} KB")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
