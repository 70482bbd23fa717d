"""The sheet of a workbook that holds a table."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from xml.etree import ElementTree

import polars as pl

from wuglab.data.io import limits
from wuglab.errors import WuglabError

if TYPE_CHECKING:
    from fastexcel import ExcelSheet

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_FILLED_CELL = r'<(?:\w+:)?c [^>]*?\br="[A-Z]{1,3}\d{1,9}"(?:[^>]*[^/>])?>\s*<(?:\w+:)?[fvi]'
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def read_sheet(path: Path, wanted: str | None) -> tuple[str | None, pl.DataFrame]:
    """The name and the cells of the `wanted` sheet, or else of the only one that holds a table."""
    import fastexcel

    try:
        if path.suffix.lower() != ".xls":
            with zipfile.ZipFile(path) as archive:
                _refuse_large(archive, path, wanted)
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
                f"{path} has the sheets {', '.join(book.sheet_names)}. Choose the lexicon's sheet with "
                "--sheet, or save the sheet that you need as a file of its own."
            )
        return (filled[0].name, _from_column_a(filled[0])) if filled else (None, pl.DataFrame())
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError, fastexcel.FastExcelError) as error:
        raise WuglabError(f"{path} is damaged, or is not a workbook. Save it again as .xlsx.") from error


def sheet_names(path: Path) -> list[str]:
    """Empty if the file is no workbook, or a damaged one."""
    import fastexcel

    try:
        return fastexcel.read_excel(path.read_bytes()).sheet_names if path.suffix.lower() in SUFFIXES else []
    except fastexcel.FastExcelError:
        return []


def _from_column_a(sheet: "ExcelSheet") -> pl.DataFrame:
    """The library starts at the first column that has text, but a column is known by its place."""
    margin = sheet.selected_columns[0].absolute_index
    return sheet.to_polars().select(*(pl.lit("").alias(f"margin {n}") for n in range(margin)), pl.all())


def column_letters(number: int) -> str:
    """A spreadsheet's name for a column.

    >>> [column_letters(number) for number in (1, 26, 27, 16_384)]
    ['A', 'Z', 'AA', 'XFD']
    """
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def _refuse_large(archive: zipfile.ZipFile, path: Path, wanted: str | None) -> None:
    """A sheet is loaded as a full rectangle, so one stray cell far from the table could fill the memory."""
    size = sum(member.file_size for member in archive.infolist())
    limits.refuse_past(limits.WORKBOOK_SIZE, size, str(path), "bytes unpacked", "Save it as TSV.")
    sheets = _ods_cells if "content.xml" in archive.namelist() else _xlsx_cells
    for name, cells in sheets(archive, wanted):
        rows, columns = cells.select(pl.all().cast(pl.Int64).max().fill_null(0)).row(0)
        if rows * columns > max(limits.EMPTY_CELLS, 20 * len(cells)):
            far = pl.col("row") / pl.col("row").median() + pl.col("column") / pl.col("column").median()
            row, column = cells.sort(far).row(-1)
            raise WuglabError(
                f"{path}: the sheet {name} has something in cell {column_letters(column)}{row}, far from the "
                "table. Delete that cell, or copy the table into a new workbook."
            )


def _xlsx_cells(archive: zipfile.ZipFile, wanted: str | None) -> Iterator[tuple[str, pl.DataFrame]]:
    """Each sheet's name, with the `row` and the `column` of its filled cells."""
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        if wanted not in (None, sheet.attrib["name"]):
            continue
        link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
        text = archive.read(str(PurePosixPath("xl", targets[link])).lstrip("/")).decode(errors="replace")
        cells = pl.Series([text]).str.extract_all(_FILLED_CELL).explode().drop_nulls()
        places = cells.str.extract_groups(r'\br="(?<column>[A-Z]+)(?<row>\d+)').struct.unnest()
        numbers = {letters: _column_number(letters) for letters in places["column"].unique()}
        column = pl.col("column").replace_strict(numbers, return_dtype=pl.Int64)
        yield sheet.attrib["name"], places.select(pl.col("row").cast(pl.Int64), column)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_cells(archive: zipfile.ZipFile, wanted: str | None) -> Iterator[tuple[str, pl.DataFrame]]:
    """The same for OpenDocument, which writes a run of equal rows or cells once, with its length."""
    for sheet in ElementTree.fromstring(archive.read("content.xml")).iter(f"{_ODS}table"):
        if wanted not in (None, name := sheet.get(f"{_ODS}name", "")):
            continue
        places, row = [], 0
        for cells in sheet.iter(f"{_ODS}table-row"):
            row, column = row + _repeats(cells, "rows"), 0
            for cell in cells:
                column += _repeats(cell, "columns")
                if any(key.endswith("}value-type") for key in cell.attrib):
                    places.append((row, column))
        yield name, pl.DataFrame(places, {"row": pl.Int64, "column": pl.Int64}, orient="row")


def _repeats(element: ElementTree.Element, what: str) -> int:
    number = element.get(f"{_ODS}number-{what}-repeated", "")
    return int(number) if re.fullmatch(r"[0-9]{1,9}", number) else 1
