"""Time the writing and the use of the largest reports: python benchmarks/reports.py $DATA"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from report_picture import blank_page, open_report

import wuglab


def seconds(action, *arguments) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def search(page, form: str) -> None:
    """The first search of a visit, which has to unpack every paradigm."""
    page.fill("[data-title='Every lexeme'] input[type=search]", form)
    page.wait_for_function("!document.querySelector('[aria-busy]')")


def open_paradigm(page) -> None:
    page.locator("[data-title='Every lexeme'] tbody tr").first.dispatch_event("click")
    page.wait_for_function("document.querySelector('dialog').open")


def row(result) -> str:
    """Each time is the median of three."""
    visits = []
    with TemporaryDirectory() as folder, blank_page() as page:
        report = result.save(folder) / "report.html"
        for _ in range(3):
            page.goto("about:blank")
            steps = [(result.report,), (open_report, page, report), (search, page, result.cells["form"][-1])]
            visits.append([seconds(*step) for step in [*steps, (open_paradigm, page)]])
        size = report.stat().st_size / 1e6
    times = " | ".join(f"{median(step):.2f} s" for step in zip(*visits, strict=True))
    counts = f"{result.lexemes.height:,} | {result.cells.height:,}"
    return f"| {result.summary['lexicon']} | {counts} | {size:.1f} MB | {times} |"


def main(data: Path) -> None:
    print("| lexicon | lexemes | rows | size | written in | page opens | first search | paradigm opens |")
    for code in ("eng", "deu"):
        lexicon = data / "unimorph" / f"{code}.tsv.gz"
        print(row(wuglab.irregularity(lexicon, model="analogy", derived="keep", frequency="wordfreq")))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
