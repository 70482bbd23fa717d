"""`wuglab coverage`: how much of the paradigm one treebank attests, or each of many."""

from collections import Counter
from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from wuglab.data.treebank.cells import Paradigm, infer_paradigm
from wuglab.data.treebank.files import TreebankSource, locate
from wuglab.data.treebank.treebank import read_treebank
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.progress import progress
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.usage.attestation import Comparison, compare_coverage
from wuglab.studies.usage.options import CoverageOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class CoverageResult(Result):
    """`table` is Table 3, a row a treebank. `treebanks` has all figures, as `--json` prints them."""

    def __init__(self, comparison: Comparison, signature: str) -> None:
        self._comparison = comparison
        self.table, self.cells = comparison.table, comparison.cells
        self.distribution, self.curve = comparison.distribution, comparison.curve
        self.treebanks = [self._entry(row) | {"signature": signature} for row in self.table.to_dicts()]
        tables = {
            "coverage": self.table,
            "cells": self.cells,
            "distribution": self.distribution,
            "curve": self.curve,
        }
        super().__init__("coverage", tables, {"treebanks": self.treebanks}, signature)

    def _entry(self, row: dict[str, Any]) -> dict[str, Any]:
        paradigm = self._comparison.paradigms.get(row["treebank"])
        cells, distribution, curve = (
            table.filter(treebank=row["treebank"]).drop("treebank")
            for table in (self.cells, self.distribution, self.curve)
        )
        return row | {
            "features": paradigm and paradigm.features,
            "marginal": paradigm and paradigm.marginal,
            "left_out": paradigm and paradigm.left_out,
            "cells": cells["cell"].to_list(),
            "unattested_cells": cells.filter(pl.col("tokens") == 0)["cell"].to_list(),
            "distribution": distribution.to_dicts(),
            "curve": curve.to_dicts(),
        }

    def page(self) -> "Page":
        from wuglab.studies.usage.coverage_report import coverage_page

        return coverage_page(self._comparison)


@command
def coverage(
    treebanks: TreebankSource | Sequence[TreebankSource], **options: Unpack[CoverageOptions]
) -> CoverageResult:
    """Count the lexemes that are attested in every cell of the paradigm (Janda & Tyers 2018, Table 3).

    The cells are inferred from each treebank unless `features`, such as "Case,Number", names them. Among
    several treebanks, one in which `pos` has no cells gets a row of missing figures.
    """
    pos = options["pos"]
    sources = [treebanks] if isinstance(treebanks, str | PathLike) else list(dict.fromkeys(treebanks))
    if not sources:
        raise WuglabError("Give at least one treebank.")
    names = [locate(source).name for source in sources]
    uses = Counter(names)
    pos = pos.strip().upper()
    sizes: dict[str, int] = {}
    digests: dict[str, str] = {}
    paradigms: dict[str, Paradigm] = {}
    with progress("Reading treebanks", len(sources)) as advance:
        for source, name in zip(sources, names, strict=True):
            name = name if uses[name] == 1 else str(source)
            treebank = read_treebank(source, options["encoding"])
            sizes[name], digests[name] = treebank.words.height, treebank.digest
            try:
                paradigms[name] = infer_paradigm(treebank, pos, options["features"])
            except WuglabError as error:
                if len(sources) == 1 or (source is sources[-1] and not paradigms):
                    raise
                log.warning(error)
            advance(1)
    settings = {"pos": pos, "features": next(iter(paradigms.values())).requested}
    return CoverageResult(compare_coverage(pos, sizes, paradigms), signature(settings, digests))
