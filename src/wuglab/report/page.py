"""The page that every report is: a title, the finding in a sentence, and sections. One file, no network."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup, escape

from wuglab.report.chart import Chart, vega_bundle
from wuglab.report.table import Details, Grid, Table

__all__ = ["Chart", "Details", "Facts", "Grid", "Page", "Section", "Table"]

_RIGHT_TO_LEFT = re.compile(r"{0}+(?: {0}+)*".format("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u200c]"))
_STATISTIC = re.compile(r"\b[rp] (=|&lt;) −?[\d.]+")  # Never broken across lines.
_FILE_WORD = re.compile(r'[^\x00-\x20./\\:*?"<>|,;()]+')
_SUBJECT_LETTERS = 32


@dataclass(frozen=True)
class Facts:
    """A few headline figures, by label. None is shown as missing."""

    figures: Mapping[str, str | float | None]


Block = str | Facts | Chart | Table | Details


class Section:
    """A heading, which may be empty, over blocks. A string is a paragraph of plain text."""

    def __init__(self, heading: str, *blocks: Block) -> None:
        self.heading = heading
        self.blocks = blocks


@dataclass(frozen=True)
class Page:
    title: str
    finding: str
    sections: Sequence[Section]
    subject: str = ""
    """The name of the lexicon or treebank. It starts the names of saved figures and tables."""

    @property
    def charts(self) -> list[Chart]:
        blocks = ((block, section) for section in self.sections for block in section.blocks)
        return [self.titled(block, section) for block, section in blocks if isinstance(block, Chart)]

    def titled(self, chart: Chart, section: Section) -> Chart:
        title = chart.title or section.heading or self.title
        return replace(chart, title=title, subtitle=chart.subtitle or self.title * (title != self.title))

    def file_name(self, name: str) -> str:
        """
        >>> Page("", "", [], subject="../My verbs").file_name("spread")
        'My-verbs-spread'
        """
        return "-".join(_FILE_WORD.findall(f"{self.subject[:_SUBJECT_LETTERS]} {name}"))

    def html(self, signature: str = "", back: bool = False) -> str:
        """`back` adds a link to the report in the folder above."""
        return _template().render(page=self, signature=signature, back=back)


@cache
def _template() -> Template:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"prose": _prose, "figure": _figure, "script_json": _script_json}
    environment.globals |= {
        "asset": _asset,
        "vega_bundle": vega_bundle,
        "kind": lambda block: type(block).__name__,
    }
    return environment.from_string(_asset("page.html"))


def _asset(name: str) -> str:
    return (files(__package__) / "assets" / name).read_text("utf-8")


def _prose(text: str) -> Markup:
    """Escaped text. Hebrew and Arabic words are isolated, or they would reorder the English around them."""
    html = _RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", str(escape(text)))
    return Markup(_STATISTIC.sub(r'<span class="whole">\g<0></span>', html))


def _figure(value: str | float | None) -> str:
    if value is None or value != value:
        return "–"
    if isinstance(value, str):
        return value
    return (f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}").replace("-", "−")


def _script_json(value: object) -> Markup:
    """JSON for a script element. Without `<`, no word can end the element or open a comment in it."""
    return Markup(json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"))
