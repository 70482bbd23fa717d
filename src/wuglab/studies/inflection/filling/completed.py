"""The user's own table with the guesses written in. Every other field stays as it was typed."""

import csv
import io
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path

import polars as pl

from wuglab.data.io import files
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.origin import Origin
from wuglab.studies.inflection.filling.holes import CELL

NAME = "completed"
BANDS = {"sure": 0.9, "likely": 0.6, "doubtful": 0.0}  # The least probability of each.
_SHADES = {
    "sure": ("DDEEFA", "A guess with a probability of 90% or more."),
    "likely": ("FDF0C2", "A guess with a probability of 60% to 90%."),
    "doubtful": ("F8C9A8", "A guess with a probability under 60%."),
    "confirmed": ("CDEBC5", "A form that was confirmed or corrected."),
}
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_EDITS = {"line": pl.Int64, "column": pl.Int64, "text": pl.String, "shade": pl.String}


@dataclass(frozen=True)
class Completed:
    """`rows` has the `line` and `fields` of the table. `edits` says what to write where, in order."""

    rows: pl.DataFrame
    edits: pl.DataFrame
    origin: Origin | None
    content: bytes | str | None

    @cached_property
    def fields(self) -> dict[int, list[str]]:
        return _edited(dict(self.rows.select("line", "fields").rows()), self.edits)

    def frame(self) -> pl.DataFrame:
        """The rows under the header, with its headings as far as they can name columns."""
        header = self.origin.header if self.origin else 1
        rows = [row for line, row in self.fields.items() if (header is None or line > header) and any(row)]
        names = self.fields[header] if header is not None else []
        columns: dict[str, list[str]] = {}
        for place in range(max(map(len, [names, *rows]))):
            name = "".join(names[place : place + 1])
            name = name if name and name not in columns else f"column {place + 1}"
            columns[name] = ["".join(row[place : place + 1]) for row in rows]
        return pl.DataFrame(columns, dict.fromkeys(columns, pl.String))

    def write(self, folder: Path, xlsx: bool) -> None:
        name = _name(self.origin)
        if not name.endswith(".xlsx"):
            (folder / name).write_bytes(self._text().encode())
        if xlsx or name.endswith(".xlsx"):
            self._write_workbook(folder / f"{NAME}.xlsx")

    def _text(self) -> str:
        if self.origin is None or not isinstance(self.content, str):
            return "".join(_joined(row, "\t") + "\n" for row in self.fields.values())
        separator, lines = self.origin.separator, self.content.removesuffix("\n").split("\n")
        starts = [*self.rows["line"], len(lines) + 1]
        records = {a: "\n".join(lines[a - 1 : b - 1]) for a, b in pairwise(starts)}
        changed = {
            line: _split(records[line], separator) for line in set(self.edits["line"]) if line in records
        }
        records |= {line: _joined(row, separator) for line, row in _edited(changed, self.edits).items()}
        mark = "" if separator == "\t" else "\ufeff"  # Without it, Excel misreads a CSV file in UTF-8.
        return mark + "".join(f"{record}\n" for record in records.values())

    def _write_workbook(self, path: Path) -> None:
        from openpyxl import Workbook, load_workbook
        from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell
        from openpyxl.styles import PatternFill

        def put(row: int, column: int, text: str) -> None:
            cell = sheet.cell(row, column)
            if not isinstance(cell, MergedCell):
                cell.value = ILLEGAL_CHARACTERS_RE.sub("\ufffd", text)
                cell.data_type = "s"  # A word that starts with = is no formula.

        shift = 0
        if self.origin and isinstance(self.content, bytes):
            book = load_workbook(io.BytesIO(self.content), rich_text=True)
            sheet = book[self.origin.sheet or book.sheetnames[0]]
        else:
            book, shift = Workbook(), int(0 in self.fields)  # A data frame's header is line 0.
            sheet = book.worksheets[0]
            for line, row in self.rows.select("line", "fields").rows():
                for column, text in enumerate(row, 1):
                    if text:
                        put(line + shift, column, text)
        fills = {name: PatternFill("solid", start_color=colour) for name, (colour, _) in _SHADES.items()}
        for line, column, text, shade in self.edits.rows():
            put(line + shift, column, text)
            if shade is not None:
                sheet.cell(line + shift, column).fill = fills[shade]
        key = book["key to guesses"] if "key to guesses" in book else book.create_sheet("key to guesses")
        key.column_dimensions["A"].width = 50
        for line, (name, (_, meaning)) in enumerate(_SHADES.items(), 1):
            key.cell(line, 1, meaning).fill = fills[name]
        book.save(path)


@dataclass(frozen=True)
class Original:
    """The user's table as it was read. It is kept in memory, since its file may change before the save."""

    lexicon: Lexicon
    rows: pl.DataFrame | None
    content: bytes | str | None

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Original":
        origin, content = lexicon.origin, None
        if origin is None:
            return cls(lexicon, None, None)
        if origin.path is None or files.suffix(origin.path) in (".xls", ".ods"):
            return cls(lexicon, origin.grid(), None)
        if files.suffix(origin.path) in _WORKBOOKS:
            return cls(lexicon, origin.grid(), origin.path.read_bytes())
        with files.open_text(origin.path, origin.encoding) as stream:
            content = stream.read()
        return cls(lexicon, origin.grid(), content)

    def name(self) -> str:
        return _name(self.lexicon.origin)

    def completed(self, changes: pl.DataFrame) -> Completed:
        """`changes` has a row for each cell to write: the cell, its `text`, and the name of its `shade`."""
        lexicon, origin = self.lexicon, self.lexicon.origin
        if origin is None or self.rows is None:
            return _listed(lexicon, changes)
        # Where a cell's rivals had several places, the first gets the text, and the others are emptied.
        places = lexicon.entries.select(*CELL, "line", "column").unique().sort("line", "column")
        edits = places.join(changes, on=CELL, maintain_order="left")
        first = pl.struct(CELL).is_first_distinct()
        edits = edits.with_columns(
            text=pl.when(first).then("text").otherwise(pl.lit("")), shade=pl.when(first).then("shade")
        )
        edits = edits.select(pl.col(name).cast(kind) for name, kind in _EDITS.items())
        new = changes.join(places, on=CELL, how="anti").sort(CELL)
        if len(new) and origin.shape == "long":
            edits = pl.concat([edits, _appended(lexicon, origin, self.rows, new)])
        return Completed(self.rows, edits, origin, self.content)


def band(probability: pl.Expr) -> pl.Expr:
    """The name of the shade that a guess gets."""
    (sure, high), (likely, middle), (doubtful, _) = BANDS.items()
    named = pl.when(probability >= high).then(pl.lit(sure)).when(probability >= middle).then(pl.lit(likely))
    return named.otherwise(pl.lit(doubtful))


def _name(origin: Origin | None) -> str:
    suffix = files.suffix(origin.path) if origin and origin.path else ""
    return NAME + (".xlsx" if suffix in _WORKBOOKS else suffix if suffix in (".csv", ".txt") else ".tsv")


def _listed(lexicon: Lexicon, changes: pl.DataFrame) -> Completed:
    """A Paralex package or a treebank is no single table, so it comes back as a list of forms."""
    given = lexicon.spelling.decode(lexicon.rows, ["form"]).rename({"form": "text"})
    absent = lexicon.defective.select(*CELL, text=pl.lit("#DEF#"))
    kept = pl.concat([given, absent]).join(changes, on=CELL, how="anti")
    every = pl.concat([kept, changes], how="diagonal")
    every = every.join(lexicon.lexemes.select(*LEXEME, "identifier"), on=LEXEME).sort(*CELL, "text")
    every = every.with_columns(line=pl.int_range(2, pl.len() + 2), column=pl.lit(2, pl.Int64))
    header = pl.DataFrame({"line": [1], "fields": [["lemma", "form", "tags"]]})
    rows = pl.concat([header, every.select("line", fields=pl.concat_list("identifier", "text", "tags"))])
    return Completed(rows, every.drop_nulls("shade").select(*_EDITS), None, None)


def _appended(lexicon: Lexicon, origin: Origin, rows: pl.DataFrame, new: pl.DataFrame) -> pl.DataFrame:
    """New rows at the end of a long table. They copy what their lexeme's and their cell's rows say."""
    entries = lexicon.entries.select(*LEXEME, "tags", "line").join(rows, on="line").sort("line")
    new = new.with_columns(line=pl.int_range(1, pl.len() + 1) + rows["line"].max())
    tags = [place for place, role in enumerate(origin.roles) if role == "tags"]
    parts = []
    for place, role in enumerate(origin.roles):
        value = pl.col("fields").list.get(place, null_on_oob=True).replace("", None)
        if role == "form":
            parts.append(new.with_columns(column=place + 1))
            continue
        owner = ["pos", "tags"] if role == "tags" else LEXEME
        values = entries.group_by(owner).agg(
            text=value.drop_nulls().first(), kinds=value.drop_nulls().n_unique()
        )
        if role not in ("lemma", "pos", "tags") and (role == "frequency" or (values["kinds"] > 1).any()):
            continue  # It says something of each form.
        part = new.drop("text").join(values, on=owner, how="left")
        if place in tags[:1]:  # A cell that only the training lexicon has.
            part = part.with_columns(text=pl.when(pl.col("kinds").is_null()).then("tags").otherwise("text"))
        parts.append(part.drop_nulls("text").with_columns(column=place + 1, shade=None))
    edits = (part.select(pl.col(name).cast(kind) for name, kind in _EDITS.items()) for part in parts)
    return pl.concat(edits).sort("line", "column")


def _edited(rows: dict[int, list[str]], edits: pl.DataFrame) -> dict[int, list[str]]:
    for line, column, text, _ in edits.rows():
        row = rows.setdefault(line, [])
        row += [""] * (column - len(row))
        row[column - 1] = text
    return rows


def _split(record: str, separator: str) -> list[str]:
    if separator == "\t":
        return record.split("\t")
    return next(csv.reader([record], delimiter=separator, skipinitialspace=True), [])


def _joined(row: list[str], separator: str) -> str:
    if separator == "\t":
        return "\t".join(row)
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\n").writerow(row)
    return text.getvalue().removesuffix("\n")
