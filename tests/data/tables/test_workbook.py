import zipfile

import pytest
import xlsxwriter

from wuglab.data.lexicon.lexicon import read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError

ROWS = [["lemma", "V;PST"], ["go", "went"], ["see", "saw"]]


def workbook(path, corner="A1", **strays):
    with xlsxwriter.Workbook(path) as book:
        for name, stray in {"Verbs": None, **strays}.items():
            sheet = book.add_worksheet(name)
            row, column = xlsxwriter.utility.xl_cell_to_rowcol(corner)
            for place, fields in enumerate(ROWS):
                sheet.write_row(row + place, column, fields)
            sheet.write_blank("XFD900000", None, book.add_format({"bold": True}))  # Formatted, but empty.
            if stray:
                sheet.write(stray, "x")
    return path


@pytest.mark.parametrize("cell", ["XFD1048576", "Z1048576", "XFD2000"])
def test_a_stray_cell_is_refused_by_its_address(tmp_path, cell):
    with pytest.raises(WuglabError, match=f"sheet Verbs has something in cell {cell},"):
        read_lexicon(workbook(tmp_path / "a.xlsx", Verbs=cell))


def test_a_stray_cell_in_another_sheet_does_no_harm(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Scratch="XFD1048576")
    assert len(read_lexicon(path, ReadOptions(sheet="Verbs")).rows) == 2


def test_entries_have_the_sheet_s_own_rows_and_columns(tmp_path):
    lexicon = read_lexicon(workbook(tmp_path / "a.xlsx", corner="C4"))
    assert lexicon.entries["form", "line", "column"].rows() == [("went", 5, 4), ("saw", 6, 4)]
    assert lexicon.origin.sheet == "Verbs"


def test_a_stray_cell_in_opendocument(tmp_path):
    word = '<t:table-cell o:value-type="string"/>'
    content = (
        '<a xmlns:t="urn:oasis:names:tc:opendocument:xmlns:table:1.0" xmlns:o="office"><t:table t:name="S">'
        f'<t:table-row>{word * 3}</t:table-row><t:table-row t:number-rows-repeated="999998"/>'
        f'<t:table-row><t:table-cell t:number-columns-repeated="26"/>{word}</t:table-row></t:table></a>'
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("content.xml", content)
    with pytest.raises(WuglabError, match="cell AA1000000,"):
        read_lexicon(tmp_path / "a.ods")
