"""Text files, workbooks and data frames as one thing: numbered rows of NFC text fields.

Nothing here knows what the fields mean, and no field ever becomes a number, a date or a null.
"""

import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from os import PathLike
from pathlib import Path

import polars as pl

from wuglab.data.io import files, limits
from wuglab.data.options import ReadOptions
from wuglab.data.tables import delimited, workbook
from wuglab.data.tables.frames import Frame, frame_rows, numbered
from wuglab.errors import WuglabError

TableSource = str | Path | Frame

_TOP = 30  # A header is among this many rows.
_SAMPLE = 1000
_EDGES = " \t\n\r\u00a0\u2007\u2009\u202f\u3000"
# A soft hyphen, a zero-width space, marks of direction, a word joiner and a byte-order mark.
_INVISIBLE = "\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
_JOINERS = "\u200c\u200d"
_VIRAMAS = "\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca"


@dataclass(frozen=True)
class Table:
    """`rows` has the `line` and the `fields` of each row that is not blank."""

    name: str
    rows: pl.DataFrame
    separator: str = "\t"
    sheet: str | None = None
    margin: int = 0
    """The number of empty columns that stood to the left of the first field."""
    quotes_words: bool = False
    """Whether the file quotes the word NA. Then bare ones are emptied, and the others are words."""

    @cached_property
    def top(self) -> list[list[str]]:
        """The first rows, where a header may be."""
        return list(self.rows.head(_TOP)["fields"].list.eval(tidy(pl.element())).to_list())

    @cached_property
    def sample(self) -> pl.DataFrame:
        """The first fields of rows from all over the table, to tell what each column holds."""
        return self._sampled.select(field(place).alias(str(place)) for place in range(min(self.width, 40)))

    @cached_property
    def width(self) -> int:
        """The number of columns, and at least three."""
        return max([3, *self._sampled["fields"].list.len()])

    @cached_property
    def _sampled(self) -> pl.DataFrame:
        return self.rows.gather_every(len(self.rows) // _SAMPLE + 1)

    def share(self, place: int, pattern: str) -> float:
        """The share of a column's filled fields that match."""
        column = self._sampled.select(field(place)).to_series()
        filled = column.filter(column != "")
        return float(filled.str.contains(pattern).sum()) / max(len(filled), 1)

    def below(self, header: int) -> "Table":
        """The rows under a header, without the copies of it that joining files leaves."""
        return replace(self, rows=self.rows.slice(header + 1)).without(self.top[header])

    def without(self, header: list[str]) -> "Table":
        same = [field(place) == name for place, name in enumerate(header[:3])]
        return replace(self, rows=self.rows.filter(~pl.all_horizontal(same))) if same else self


def tidy(text: pl.Expr) -> pl.Expr:
    return text.fill_null("").str.strip_chars(_EDGES)


def field(place: int) -> pl.Expr:
    """One field of each row, trimmed; "" where a row is too short."""
    return tidy(pl.col("fields").list.get(place, null_on_oob=True))


def heading(text: str) -> str:
    """A column's name in the one spelling that readers look for: `Word Form` is `word_form`."""
    return re.sub(r"[\W_]+", "_", text.casefold()).strip("_")


def frame_digest(frame: pl.DataFrame) -> str:
    """The SHA-256 of a frame's content, for a signature."""
    return hashlib.sha256(frame.write_csv().encode()).hexdigest()


def read_table(source: TableSource, options: ReadOptions, *, spaces: bool = False) -> Table:
    """Read a table. With `spaces`, a space may separate the fields, as in many word lists."""
    return joined(read_parts(source, options, spaces=spaces))


def read_parts(source: TableSource, options: ReadOptions, *, spaces: bool = False) -> Iterator[Table]:
    """A table in parts, each with the first one's columns. Only a large text file has more than one."""
    margin = None
    for part in _raw_parts(source, options, spaces, as_saved=False):
        rows = _filled(_visible(part.rows))
        if len(rows):
            widest = max(rows["fields"].list.len().unique())
            limits.refuse_past(limits.COLUMNS, widest, part.name, "columns", "Write one form on each row.")
            margin = _margin(rows, widest) if margin is None else margin
            rows = rows.with_columns(pl.col("fields").list.slice(margin)) if margin else rows
            yield replace(part, rows=rows, margin=margin)
    if margin is None:
        raise WuglabError(f"{part.name} is empty.")


def read_grid(source: TableSource, options: ReadOptions) -> Table:
    """A table as it stands, with its blank rows, its comments and its margin."""
    return joined(_raw_parts(source, options, spaces=False, as_saved=True))


def joined(parts: Iterator[Table]) -> Table:
    """The parts of `read_parts` as one table."""
    first, *others = parts
    return replace(first, rows=pl.concat([first.rows, *(part.rows for part in others)]))


def _raw_parts(source: TableSource, options: ReadOptions, spaces: bool, as_saved: bool) -> Iterator[Table]:
    if not isinstance(source, str | PathLike):
        yield Table("the data frame", frame_rows(source))
        return
    path = Path(source).expanduser()
    if not path.exists() or path.is_dir():
        raise WuglabError(
            f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}."
        )
    if files.suffix(path) in (".zip", ".tar", ".tgz", ".7z"):
        raise WuglabError(f"{path} is an archive. Unpack it, and name the file or folder that it holds.")
    if path.suffix.lower() in workbook.SUFFIXES:
        sheet, frame = workbook.read_sheet(path, options.sheet)
        yield Table(str(path), numbered(frame), sheet=sheet)
    else:
        yield from _text_parts(path, options.encoding, spaces, as_saved)


def _text_parts(path: Path, encoding: str, spaces: bool, as_saved: bool) -> Iterator[Table]:
    parts = delimited.read_lines(path, encoding, blank=as_saved)
    first = next(parts)
    separator = delimited.find_separator(first["text"], spaces)
    quoted = delimited.quotes_its_words(first["text"], separator)
    parts = _within_limit(chain([first], parts), separator, str(path))
    if separator not in "\t ":  # A quoted field may run over the end of a part.
        parts = iter([pl.concat(parts)])
    for lines in parts:
        lines = delimited.without_bare_na(lines, separator) if quoted and not as_saved else lines
        yield Table(str(path), delimited.split(lines, separator, str(path)), separator, quotes_words=quoted)


def _within_limit(parts: Iterator[pl.DataFrame], separator: str, name: str) -> Iterator[pl.DataFrame]:
    """Splitting a very wide file takes much memory, so its parts wait until all of them are counted."""
    fields, waiting = 0, []
    for lines in parts:
        fields += int((lines["text"].str.count_matches(separator, literal=True).clip(3) - 3).sum())
        cure = "Remove the empty columns, or use a part of the file."
        limits.refuse_past(limits.FIELDS, fields, name, "fields", cure)
        waiting.append(lines)
        if 20 * fields < limits.FIELDS:
            yield waiting.pop()
    yield from waiting


def _visible(rows: pl.DataFrame) -> pl.DataFrame:
    """Without the characters that copying from the web leaves behind, and that nobody can see.

    Joiners are spelling inside a word, as in Persian, and after a virama, as in Malayalam.
    """
    if not rows["fields"].explode().str.contains(f"[{_INVISIBLE}{_JOINERS}]").any():
        return rows
    text = pl.element().str.replace_all(f"[{_INVISIBLE}]", "").str.replace(f"^[\\s{_JOINERS}]+", "")
    text = text.str.replace(f"([^\\s{_JOINERS}{_VIRAMAS}])[\\s{_JOINERS}]+$", "$1").str.normalize("NFC")
    return rows.with_columns(pl.col("fields").list.eval(text))


def _filled(rows: pl.DataFrame) -> pl.DataFrame:
    """Without blank rows, comments, and the rules and fences of a Markdown table."""
    first, whole = pl.col("fields").list.first(), pl.col("fields").list.join("")
    comment = first.str.contains(r"^#+(\s|$)") & (whole == first)
    comment |= whole.str.contains(r"^([\s:]*-{3,})+[\s:]*$|^```\w*$")
    doubtful = rows.filter(~first.str.contains(r"^[^-:`#\s\x1a]").fill_null(False))
    void = doubtful.filter(~whole.str.contains(r"[^\s\x1a]") | comment)["line"]
    return rows.filter(~pl.col("line").is_in(void.implode())) if len(void) else rows


def _margin(rows: pl.DataFrame, widest: int) -> int:
    """The number of empty columns to the left of a table."""
    for place in range(widest):
        if not all(part.select((field(place) == "").all()).item() for part in (rows.head(_TOP), rows)):
            return place
    return 0
