"""Text files, workbooks and data frames as one thing: numbered rows of NFC text fields.

Nothing here knows what the fields mean, and no field ever becomes a number, a date or a null.
"""

import csv
import hashlib
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from os import PathLike
from pathlib import Path

import polars as pl

from wuglab.data.io import files, limits
from wuglab.data.options import ReadOptions
from wuglab.data.tables.frames import SCHEMA, Frame, frame_rows, numbered
from wuglab.errors import WuglabError

TableSource = str | Path | Frame

_TOP = 30  # A header is among this many rows.
_SAMPLE = 1000
_BLOCK = 1 << 22
_EDGES = " \t\n\r\u00a0\u2007\u2009\u202f\u3000\ufeff"
_QUOTED = r'"(?:[^"]|"")*"'


@dataclass(frozen=True)
class Table:
    """`rows` has the `line` and the `fields` of each row that is not blank."""

    name: str
    rows: pl.DataFrame
    separator: str = "\t"
    sheet: str | None = None
    margin: int = 0
    """The number of empty columns that stood to the left of the first field."""

    @cached_property
    def top(self) -> list[list[str]]:
        """The first rows, where a header may be."""
        return list(self.rows.head(_TOP)["fields"].list.eval(tidy(pl.element())).to_list())

    @cached_property
    def sample(self) -> pl.DataFrame:
        """The first fields of rows from all over the table, to tell what each column holds."""
        rows = self.rows.gather_every(len(self.rows) // _SAMPLE + 1)
        width = max(rows["fields"].list.len().to_list(), default=0)
        return rows.select(field(place).alias(str(place)) for place in range(max(3, min(width, 40))))

    def share(self, place: int, pattern: str) -> float:
        """The share of a column's filled fields that match."""
        if place >= self.sample.width:
            return 0.0
        column = self.sample.to_series(place)
        filled = column.filter(column != "")
        return float(filled.str.contains(pattern).sum()) / max(len(filled), 1)

    def below(self, header: int) -> "Table":
        """The rows under a header, without the copies of it that joining files leaves."""
        names = self.top[header][:3]
        copy = pl.all_horizontal(field(place) == name for place, name in enumerate(names))
        return replace(self, rows=self.rows.slice(header + 1).filter(~copy))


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
    """Read a table. With `spaces`, a space may part the fields, as in many word lists."""
    return _filled(read_grid(source, options, spaces=spaces))


def read_grid(source: TableSource, options: ReadOptions, *, spaces: bool = False) -> Table:
    """A table as it stands, with its blank rows, its comments and its margin."""
    if not isinstance(source, str | PathLike):
        return Table("the data frame", frame_rows(source))
    path = Path(source).expanduser()
    if not path.exists() or path.is_dir():
        raise WuglabError(
            f"{path} is a folder, not a file." if path.is_dir() else f"There is no file {path}."
        )
    if files.suffix(path) in (".zip", ".tar", ".tgz", ".7z"):
        raise WuglabError(f"{path} is an archive. Unpack it, and name the file or folder that it holds.")
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
        sheet, frame = _sheet(path, options.sheet)
        return Table(str(path), numbered(frame), sheet=sheet)
    lines = pl.concat([pl.Series("text", [], pl.String), *_blocks(path, options.encoding)]).rechunk()
    separator = _separator(lines, spaces)
    fields = int(lines.str.count_matches(separator, literal=True).sum()) + len(lines)
    limits.refuse_past(limits.FIELDS, fields, str(path), "fields", "Remove the empty columns, or use a part.")
    return Table(str(path), _split(lines, separator, str(path)), separator)


def _filled(table: Table) -> Table:
    """Without blank rows, comments and the empty columns to the left of a table."""
    first, whole = pl.col("fields").list.first(), pl.col("fields").list.join("")
    comment = first.str.contains(r"^#+(\s|$)") & (whole == first)
    doubtful = table.rows.filter(~first.str.contains(r"^[^#\s\ufeff\x1a]").fill_null(False))
    void = doubtful.filter(~whole.str.contains(r"[^\s\ufeff\x1a]") | comment)["line"]
    rows = table.rows.filter(~pl.col("line").is_in(void.implode())) if len(void) else table.rows
    if rows.is_empty():
        raise WuglabError(f"{table.name} is empty.")
    widest = max(rows["fields"].list.len().unique())
    limits.refuse_past(limits.COLUMNS, widest, table.name, "columns", "Write one form on each row.")
    margin = 0
    while all(part.select((field(margin) == "").all()).item() for part in (rows.head(_TOP), rows)):
        margin += 1
        if margin >= widest:
            raise WuglabError(f"{table.name} is empty.")
    rows = rows.with_columns(pl.col("fields").list.slice(margin)) if margin else rows
    return replace(table, rows=rows, margin=margin)


def _blocks(path: Path, encoding: str) -> Iterator[pl.Series]:
    """The lines of a file, a block at a time, so that one past a limit is never held whole."""
    size = count = 0
    with files.open_text(path, encoding) as stream:
        while block := stream.read(_BLOCK) + stream.readline(limits.LINE_LENGTH + 1):
            if "\0" in block:
                raise files.not_text(str(path), encoding)
            block = unicodedata.normalize("NFC", block)  # Unlike Polars, this skips text that is NFC already.
            lines = pl.Series("text", block.removesuffix("\n").split("\n"), pl.String)
            lengths = lines.str.len_chars()
            longest = lengths.arg_max() or 0
            where = f"{path}, line {count + longest + 1}"
            limits.refuse_past(limits.LINE_LENGTH, lengths[longest], where, "characters", "Is it a table?")
            size, count = size + len(block), count + len(lines)
            limits.refuse_past(limits.UNPACKED_SIZE, size, str(path), "characters", "Use a part of it.")
            limits.refuse_past(limits.LINES, count, str(path), "lines", "Use a part of it.")
            yield lines


def _separator(lines: pl.Series, spaces: bool) -> str:
    """Each line votes for a tab if it has one, or else for its first separator outside quotes.

    The line of a header counts as much as all the others, since no data can mislead there.
    """
    votes: Counter[str] = Counter()
    top = lines.filter(lines.str.contains(r"\S") & ~lines.str.starts_with("# ")).head(200)
    for line in top:
        bare = re.sub(_QUOTED, "x", line[:1000]).strip(" ")
        first = re.search(r"[,;|]", bare)
        if "\t" in line.strip():
            votes["\t"] += 1
        elif spaces and (re.fullmatch(r"[^,;|]*[^,;| ] +[\d.,]+", bare) or not first):
            votes[" "] += 1
        elif first:
            names = {heading(name) for name in line[:1000].split(first.group())}
            votes[first.group()] += len(top) if names & {"lemma", "lexeme", "frequency"} else 1
    best = max("\t,;| ", key=lambda separator: votes[separator])
    return "\t" if 4 * votes[best] < len(top) or 2 * votes["\t"] > len(top) else best


def _split(lines: pl.Series, separator: str, name: str) -> pl.DataFrame:
    if separator not in "\t " and lines.str.contains('"', literal=True).any():
        return _csv_rows(lines, separator, name)
    text = pl.col("text")
    rows = lines.to_frame().with_row_index("line", 1)
    if separator == " ":
        rows = rows.filter(~text.str.contains(r"^#+ \D"))
    rows = rows.select(
        "line", fields=text.str.extract_all(r"[^ ]+") if separator == " " else text.str.split(separator)
    )
    if not _writer_quoted(rows.filter(lines.gather(rows["line"] - 1).str.contains('"', literal=True)), rows):
        return rows
    inner = pl.element().str.replace(r'^\s*"(.*)"\s*$', "$1").str.replace_all('""', '"', literal=True)
    return rows.with_columns(pl.col("fields").list.eval(inner))


def _writer_quoted(with_quotes: pl.DataFrame, rows: pl.DataFrame) -> bool:
    """Whether the quotes of a TSV file come from R, pandas or a spreadsheet, rather than from its words.

    UniMorph never quotes, so its `"hello"` keeps the marks. A program quotes whole fields only, and
    either for a reason or on every line.
    """
    fields = with_quotes["fields"].explode().drop_nulls().str.strip_chars()
    quoted = fields.filter(fields.str.contains('"', literal=True))
    if quoted.is_empty() or not quoted.str.contains(f"^{_QUOTED}$").all():
        return False
    filled = int((rows["fields"].list.join("") != "").sum())
    return quoted.str.contains(r'^".*[",;].*"$').any() or len(with_quotes) > max(1, 0.9 * filled)


def _csv_rows(lines: pl.Series, separator: str, name: str) -> pl.DataFrame:
    # Polars cannot read ragged rows, or say on which line a row starts.
    padded = re.compile(f'(?<=[^"{separator}]")[ ]+(?=[{separator}]|$)')
    texts = (padded.sub("", line) + "\n" if '" ' in line else line + "\n" for line in lines)
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    starts, joined = [1], []
    try:
        for row in reader:
            joined.append("\0".join(row))
            starts.append(reader.line_num + 1)
    except csv.Error as error:
        raise WuglabError(
            f'{name}, line {starts[-1]}: a field opens with " and does not close with one. In CSV, the '
            'word "a is written """a". Mend the line, or use tabs, which need no quotes.'
        ) from error
    return pl.DataFrame({"line": starts[:-1], "fields": pl.Series(joined).str.split("\0")}, SCHEMA)


def _sheet(path: Path, wanted: str | None) -> tuple[str | None, pl.DataFrame]:
    import fastexcel

    try:
        if path.suffix.lower() != ".xls":
            with zipfile.ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
            limits.refuse_past(limits.UNPACKED_SIZE, size, str(path), "bytes unpacked", "Save it as TSV.")
        book = fastexcel.read_excel(path.read_bytes())  # It takes only paths that are UTF-8.
        sheets = {
            name: book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
            for name in book.sheet_names
            if wanted in (None, name)
        }
        filled = [
            sheet for sheet in sheets.values() if sheet.height and (wanted or sheet.visible == "visible")
        ]
        filled = [sheet for sheet in filled if sheet.width > 1] or filled  # One column is a page of notes.
        if len(filled) > 1 or not sheets:
            raise WuglabError(
                f"{path} has the sheets {', '.join(book.sheet_names)}. Name a lexicon's with --sheet, "
                "or save the one you need as a file of its own."
            )
        return (filled[0].name, filled[0].to_polars()) if filled else (None, pl.DataFrame())
    except (zipfile.BadZipFile, fastexcel.FastExcelError) as error:
        raise WuglabError(f"{path} is damaged, or is no workbook. Save it again as .xlsx.") from error
