"""What every command returns: tables and a summary that can save and display themselves."""

import html
from collections.abc import Mapping
from copy import copy
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.data.lexicon.lexemes import shown
from wuglab.messages import when_saving
from wuglab.notes import listening
from wuglab.options.declare import declared, settle
from wuglab.options.saving import Place, Saving
from wuglab.results.folder import FORMAT, SUMMARY, claim, publishing
from wuglab.results.names import safe_name, safe_names
from wuglab.results.origin import Origin
from wuglab.results.output import Output
from wuglab.results.writers import to_json, write_tsv, write_xlsx

if TYPE_CHECKING:
    import altair as alt

    from wuglab.report.page import Page


class Result(Output):
    """Tables, a summary with the signature, and a report.

    `parts` are results of their own, such as the languages of a study, each saved in a subfolder.
    """

    _is_part = False

    def __init__(
        self,
        command: str,
        tables: Mapping[str, pl.DataFrame],
        summary: Mapping[str, Any],
        signature: str,
        parts: Mapping[str, "Result"] | None = None,
    ) -> None:
        super().__init__()
        self.command = command
        self.tables = {name: shown(table) for name, table in tables.items()}
        self.signature = signature
        self.summary = {**summary, "signature": signature, "format": FORMAT}
        self.parts = dict(parts or {})

    def headline(self) -> str:
        """The sentence at the top of the default `page`."""
        return ""

    def page(self) -> "Page":
        """The contents of the report. Unless a result has more to say, its figures and tables."""
        from wuglab.report.page import Facts, Page, Section, Table

        figures = {
            name.replace("_", " "): value
            for name, value in self.summary.items()
            if isinstance(value, int | float) and name != "format"
        }
        tables = [Section(name.capitalize(), Table(table)) for name, table in self.tables.items()]
        return Page(f"wuglab {self.command}", self.headline(), [Section("", Facts(figures)), *tables])

    def report(self) -> str:
        """The report as one HTML page that works offline."""
        return self.page().html(self.signature)

    @property
    def charts(self) -> "dict[str, alt.TopLevelMixin]":
        """The report's Altair charts by name, to restyle or to save."""
        return {chart.name: chart.styled() for chart in self.page().charts}

    def save(self, folder: str | PathLike[str], xlsx: bool = False, figures: str | None = None) -> Path:
        """Write `NAME.tsv`, `summary.json` and `report.html` there, in place of an earlier run's.

        `xlsx` adds `tables.xlsx`. `figures` (svg, pdf or png) adds each chart in `figures/`.
        """
        with listening(when_saving("folder")):
            settle(declared(Saving), {"xlsx": xlsx, "figures": figures}, "save")
            with publishing(folder, self.command, self.origin, self.signature) as draft:
                self._write(draft, xlsx, figures)
        return Path(folder).expanduser()

    @classmethod
    def check_out(cls, out: Place, command: str, origin: Origin, xlsx: bool, figures: str | None) -> None:
        claim(out, command, origin)

    def save_out(self, out: Place, xlsx: bool, figures: str | None) -> Path:
        return self.save(out, xlsx, figures)

    def _write(self, folder: Path, xlsx: bool, figures: str | None) -> None:
        folder.mkdir(exist_ok=True)
        tables = {safe_name(name): table for name, table in self.tables.items()}
        for name, table in tables.items():
            write_tsv(table, folder / f"{name}.tsv")
        if xlsx:
            write_xlsx(tables, folder / "tables.xlsx")
        (folder / SUMMARY).write_bytes(f"{to_json(self.summary)}\n".encode())
        page = self.page()
        (folder / "report.html").write_bytes(page.html(self.signature, back=self._is_part).encode())
        if figures:
            for chart in page.charts:
                (folder / "figures").mkdir(exist_ok=True)
                chart.save(folder / "figures" / f"{safe_name(page.file_name(chart.name))}.{figures}")
        for name, subfolder in safe_names(self.parts).items():
            part = copy(self.parts[name])  # Saved alone, it has no page above it to link back to.
            part._is_part = True
            part._write(folder / subfolder, xlsx, figures)

    def __repr__(self) -> str:
        tables = "".join(f", {name}: {table.height:,} rows" for name, table in self.tables.items())
        return f"<wuglab {self.command} {self.signature}{tables}>"

    def _repr_html_(self) -> str:
        # A frame keeps the report's styles and scripts apart from the notebook's.
        page = html.escape(self.report())
        shrink = "this.height = Math.min(720, this.contentDocument.body.scrollHeight || 720)"
        return (
            f'<iframe srcdoc="{page}" width="100%" height="720" style="border:0" onload="{shrink}"></iframe>'
        )
