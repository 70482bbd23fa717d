"""Rows that a reader could not use as they stood: how many, where, and when they are too many."""

import logging
from dataclasses import dataclass, field

import polars as pl

from wuglab.errors import WuglabError

log = logging.getLogger(__name__)

EXAMPLES = 5


@dataclass(frozen=True)
class Finding:
    """One kind of oddity, with its first few cases."""

    count: int = 0
    examples: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


@dataclass
class Notes:
    """Takes bad rows out of a frame that has a `line` column, and keeps the record."""

    name: str
    findings: dict[str, Finding] = field(default_factory=dict)
    _faults: list[str] = field(default_factory=list)
    _remarks: list[str] = field(default_factory=list)
    _lost: int = 0

    def record(self, kind: str, rows: pl.DataFrame, what: str | None = None) -> None:
        """Count these rows; with `what`, the user hears of them too."""
        if rows.is_empty():
            return
        first = rows.sort("line").head(EXAMPLES)
        words = [name for name in ("lemma", "form", "tags") if name in rows.columns]
        examples = [" ".join(filter(None, row))[:80] for row in first.select(words).rows()]
        lines = list(dict.fromkeys(first["line"].drop_nulls()))
        self.findings[kind] = Finding(len(rows), examples, lines)
        if what:
            where = ", ".join(map(str, lines or examples)) + (", ..." if len(rows) > EXAMPLES else "")
            label = "" if not lines else "line " if len(lines) == 1 else "lines "
            self._remarks.append(f"{len(rows):,} row{'s' * (len(rows) > 1)} {what} ({label}{where})")

    def drop(
        self, rows: pl.DataFrame, bad: pl.Expr, kind: str, what: str, fault: bool = True
    ) -> pl.DataFrame:
        """Leave rows out. Those that are no `fault`, such as gaps in a paradigm, may be many."""
        mask = rows.select(bad.fill_null(False)).to_series()
        if not mask.any():
            return rows
        self.record(kind, rows.filter(mask), f"left out, {what}")
        if fault:
            self._lost += int(mask.sum())
            self._faults.append(self._remarks[-1])
        return rows.filter(~mask)

    def close(self, kept: int, cure: str) -> None:
        """Stop if half of the rows or more were bad. Otherwise say what was left out."""
        if self._lost >= kept:
            causes = "; ".join(self._faults or self._remarks)
            problem = (
                f"too few rows can be read: {causes}" if causes else "there are no rows under the header"
            )
            raise WuglabError(f"{self.name}: {problem}. {cure}")
        for remark in self._remarks:
            log.warning("%s: %s.", self.name, remark)
