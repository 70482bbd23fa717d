"""Time the writing and the opening of two large reports: python benchmarks/reports.py $DATA"""

import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from report_picture import blank_page, open_report

import wuglab


def seconds(action, *arguments) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - start)
    return median(times)


def open_paradigm(page) -> None:
    page.click("tbody tr")
    page.wait_for_selector("dialog[open]")
    page.keyboard.press("Escape")


def main(data: Path) -> None:
    print("| lexicon | lexemes | rows | report | size | whole folder | page opens | paradigm opens |")
    for code in ("eng", "spa"):
        result = wuglab.irregularity(
            next((data / "unimorph").glob(f"{code}.*")),
            model="analogy",
            derived="keep",
            frequency=data / "frequency" / "opensubtitles" / f"{code}.txt.gz",
        )
        with TemporaryDirectory() as folder, blank_page() as page:
            report = Path(folder, "report.html")
            write, save = seconds(result.report), seconds(result.save, folder)
            opening, paradigm = seconds(open_report, page, report), seconds(open_paradigm, page)
            print(
                f"| {code} | {result.lexemes.height:,} | {result.cells.height:,} | {write:.2f} s "
                f"| {report.stat().st_size / 1e6:.1f} MB | {save:.2f} s "
                f"| {opening:.2f} s | {paradigm:.2f} s |"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
