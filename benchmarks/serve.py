"""Time the workbench in a real browser, from the user's action until the page shows its outcome.

python benchmarks/serve.py $DATA [start|word|answer|edit|scroll ...]
python benchmarks/serve.py --picture docs/figures/workbench.png
"""

import random
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import polars as pl
import psutil
from playwright.sync_api import Page, sync_playwright
from report_picture import OFFLINE

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.lexicon.sources import EXAMPLE

SETTLED = "#grid[aria-busy=false]"
# Seconds from an action in the page until an element stops being busy and the next frame is drawn.
UNTIL_IDLE = """([selector, action]) => new Promise(done => {
    const box = document.querySelector(selector), start = performance.now();
    new MutationObserver((_, observer) => {
        if (box.ariaBusy === "true") return;
        observer.disconnect();
        requestAnimationFrame(() => done((performance.now() - start) / 1000));
    }).observe(box, { attributeFilter: ["aria-busy"] });
    const field = document.querySelector(action.field);
    field.value = action.text;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    field.form.requestSubmit();
})"""
# The length of each frame of a steady scroll, and whether the row in the middle of the screen was filled in.
SCROLL = """async ([top, step]) => {
    const grid = document.querySelector("#grid"), frames = [];
    const frame = () => new Promise(requestAnimationFrame);
    const filled = () => !!document.querySelector(`#cell-${Math.floor(grid.scrollTop / 30) + 10}-0`);
    const start = performance.now();
    grid.scrollTop = top;
    do await frame(); while (!filled());
    const jump = performance.now() - start;
    for (let last = await frame(), count = 0; count < 60; count++) {
        grid.scrollTop += step;
        const now = await frame();
        frames.push([now - last, filled()]);
        last = now;
    }
    return [jump, frames];
}"""


@contextmanager
def workbench(page: Page) -> Iterator[tuple[Path, psutil.Process]]:
    """A new workbench, with its first page on the screen."""
    with TemporaryDirectory() as folder:
        command = [
            sys.executable,
            "-m",
            "wuglab",
            "serve",
            "--no-browser",
            "--port=0",
            f"--folder={folder}/w",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                page.goto(server.stdout.readline().split()[-1])
                yield Path(folder), psutil.Process(server.pid)
            finally:
                page.goto("about:blank")
                server.kill()


def open_file(page: Page, file: Path, tab: str) -> None:
    page.set_input_files("#file", file)
    page.wait_for_selector("#finding")
    page.click(f"nav >> text={tab}")
    page.wait_for_load_state()


def tell(what: str, seconds: list[float]) -> None:
    worst = f", at most {max(seconds):.2f} s" if len(seconds) > 1 else ""
    print(f"| {what} | {median(seconds):.2f} s{worst} |", flush=True)


def start(page: Page, data: Path) -> None:
    seconds = []
    for _ in range(5):
        began = time.perf_counter()
        with workbench(page):
            seconds.append(time.perf_counter() - began)
    tell("from the command to the first page", seconds)


def word(page: Page, data: Path) -> None:
    for file in (EXAMPLE, data / "unimorph/nld.tsv.gz", data / "unimorph/por.tsv.gz"):
        rows = read_lexicon(file).rows
        real = rows["lemma"].unique().sort().sample(6, seed=0).to_list()
        with workbench(page):
            open_file(page, file, "Try a word")
            page.wait_for_selector("#forms:not([aria-busy])", state="attached")
            words = [*real, *(f"pl{lemma[1:]}" for lemma in real)]
            seconds = [page.evaluate(UNTIL_IDLE, ["#forms", {"field": "#lemma", "text": w}]) for w in words]
        tell(f"a word, {file.name}: {len(rows):,} forms", seconds)


def answer(page: Page, data: Path) -> None:
    for file in (EXAMPLE, data / "unimorph/nld.tsv.gz"):
        with workbench(page):
            open_file(page, file, "Ask")
            page.click("text=Which words are irregular?")
            page.wait_for_timeout(2000)  # The user reads the form.
            began = time.perf_counter()
            page.click("button.main")
            page.frame_locator("iframe").locator("h1").wait_for()
            tell(f"the first report on irregularity, {file.name}", [time.perf_counter() - began])


def edit(page: Page, data: Path) -> None:
    for code in ("swe", "ukr", "est", "por"):
        rows = read_lexicon(data / f"unimorph/{code}.tsv.gz").rows
        rows = rows.filter(pos=rows["pos"].mode().sort()[0]).unique(["lemma", "tags"], keep="first")
        lemmas = rows["lemma"].unique().sort().sample(500, seed=0)
        rows = rows.filter(pl.col("lemma").is_in(lemmas.implode())).sort("lemma", "tags")
        chance = random.Random(0)
        hidden = pl.Series([chance.random() < 0.25 for _ in range(len(rows))])
        table = rows.with_columns(form=pl.when(~hidden).then("form")).pivot(
            "tags", index="lemma", values="form"
        )
        with workbench(page) as (folder, _):
            table.write_csv(file := folder / "field notes.csv")
            began = time.perf_counter()
            open_file(page, file, "Work on the lexicon")
            page.wait_for_selector(SETTLED)
            first, seconds = time.perf_counter() - began, []
            page.wait_for_selector(".key.suspect")
            for _ in range(6):
                page.keyboard.press(" ")
                page.wait_for_selector("#details:not([aria-busy]) .offers")
                text = page.input_value("#form")
                seconds.append(page.evaluate(UNTIL_IDLE, ["#grid", {"field": "#form", "text": text}]))
        gaps = table.null_count().sum_horizontal()[0]
        size = f"{code}: 500 paradigms of {table.width - 1} cells, {gaps:,} gaps"
        tell(f"from the file to the first guesses, {size}", [first])
        tell(f"new guesses after an edit, {size}", seconds)


def scroll(page: Page, data: Path) -> None:
    """The example's verbs with 50 prefixes. The search for errors is running all the while."""
    verbs = read_lexicon("example").rows.unique(["lemma", "tags"], keep="first", maintain_order=True)
    prefixes = pl.DataFrame({"prefix": [a + b + "-" for a in "bdfgklmnpt" for b in "aeiou"]})
    rows = verbs.join(prefixes, how="cross").select(
        "tags", lemma=pl.col("prefix") + pl.col("lemma"), form=pl.col("prefix") + pl.col("form")
    )
    with workbench(page) as (folder, server):
        rows.pivot("tags", index="lemma", values="form").write_csv(file := folder / "many.csv")
        began = time.perf_counter()
        open_file(page, file, "Work on the lexicon")
        page.wait_for_selector("#cell-0-0")
        tell("from the file to the grid, 100,000 paradigms", [time.perf_counter() - began])
        runs = [page.evaluate(SCROLL, [top, 100]) for top in range(100_000, 3_000_000, 350_000)]
        memory = server.memory_info().rss / 1e6
    frames, filled = zip(*(frame for _, own in runs for frame in own), strict=True)
    tell("a jump to any row", [jump / 1000 for jump, _ in runs])
    print(
        f"| a frame while scrolling 200 rows a second | {median(frames):.0f} ms; 95% take at most "
        f"{quantiles(frames, n=20)[-1]:.0f} ms; {sum(filled) / len(filled):.0%} have their rows |\n"
        f"| the server's memory | {memory:.0f} MB |"
    )


def picture(page: Page, file: Path) -> None:
    page.set_viewport_size({"width": 1200, "height": 620})
    with workbench(page):
        page.click("button[value=gaps]")
        page.click("nav >> text=Work on the lexicon")
        page.wait_for_selector(".key.suspect")
        page.evaluate("document.querySelector('#keys').open = false")
        asked = {"lemma": page.inner_text("#ask-1 b"), "tags": page.get_attribute("#ask-1", "data-tags")}
        page.click("#ask-1")
        page.wait_for_selector(".offers")
        page.keyboard.type(read_lexicon("example").rows.filter(**asked)["form"][0] + "\n")
        page.wait_for_selector(SETTLED)
        for key in ("ArrowUp", "ArrowLeft"):
            page.keyboard.press(key)
        page.wait_for_timeout(500)
        page.screenshot(path=file)


PARTS: dict[str, Callable[[Page, Path], None]] = {f.__name__: f for f in (start, word, answer, edit, scroll)}


def main(first: str, *rest: str) -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(120_000)
        if first == "--picture":
            picture(page, Path(rest[0]))
        else:
            for name in rest or PARTS:
                PARTS[name](page, Path(first))
        browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
