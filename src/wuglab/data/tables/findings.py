"""Rows that a reader could not use as they stood: how many, where, and when they are too many."""

from dataclasses import dataclass, field

import polars as pl

from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

EXAMPLES = 5


@dataclass(frozen=True)
class Finding:
    """One kind of oddity, with its first few cases."""

    count: int = 0
    examples: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)


@dataclass
class Findings:
    """Takes bad rows out of frames that have a `line` column, and keeps the record."""

    name: str
    findings: dict[str, Finding] = field(default_factory=dict)
    _remarks: dict[str, str] = field(default_factory=dict)
    _faults: set[str] = field(default_factory=set)

    def record(self, kind: str, rows: pl.DataFrame, what: str | None = None) -> None:
        """Count these rows; with `what`, the user hears of them too."""
        if rows.is_empty():
            return
        first = rows.sort("line", maintain_order=True).head(EXAMPLES)
        words = [pl.col(name).cast(pl.String) for name in ("lemma", "form", "tags") if name in rows.columns]
        examples = [" ".join(filter(None, row))[:80] for row in first.select(words).rows()]
        before = self.findings.get(kind, Finding())
        lines = list(dict.fromkeys([*before.lines, *first["line"].drop_nulls()]))
        self.findings[kind] = Finding(
            before.count + len(rows), [*before.examples, *examples][:EXAMPLES], lines[:EXAMPLES]
        )
        if what:
            self._remarks[kind] = what

    def drop(
        self, rows: pl.DataFrame, bad: pl.Expr, kind: str, what: str, fault: bool = True
    ) -> pl.DataFrame:
        """Leave rows out. Those that are no `fault`, such as the notes under a table, may be many."""
        mask = rows.select(bad.fill_null(False)).to_series()
        if not mask.any():
            return rows
        self.record(kind, rows.filter(mask), f"left out, {what}")
        if fault:
            self._faults.add(kind)
        return rows.filter(~mask)

    def close(self, kept: int, cure: str, unsaid: tuple[str, ...] = ()) -> None:
        """Stop if half of the rows or more were bad. Otherwise say what was left out."""
        if sum(self.findings[kind].count for kind in self._faults) >= kept:
            kinds = [kind for kind in self._remarks if kind in self._faults or not self._faults]
            causes = "; ".join(map(self._remark, kinds))
            problem = (
                f"too few rows can be read: {causes}" if causes else "there are no rows under the header"
            )
            raise WuglabError(f"{self.name}: {problem}. {cure}")
        for kind in (kind for kind in self._remarks if kind not in unsaid):
            log.warning("%s: %s.", self.name, self._remark(kind))

    def _remark(self, kind: str) -> str:
        found = self.findings[kind]
        where = ", ".join(map(str, found.lines or found.examples)) + ", ..." * (found.count > EXAMPLES)
        label = "" if not found.lines else "line " if len(found.lines) == 1 else "lines "
        return f"{found.count:,} row{'s' * (found.count > 1)} {self._remarks[kind]} ({label}{where})"
