"""A table in any layout, as one entry for each form."""

import re
from dataclasses import dataclass, replace

import polars as pl

from wuglab.data.lexicon.layouts import blocks
from wuglab.data.lexicon.layouts.header import find_header, given_header
from wuglab.data.lexicon.layouts.headings import HOW, WORD_CLASSES, Header, named_roles
from wuglab.data.lexicon.layouts.long import long_entries
from wuglab.data.lexicon.layouts.wide import wide_entries
from wuglab.data.lexicon.origin import Shape
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import Table, heading
from wuglab.data.tables.workbook import column_letters
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

_WORD_CLASS = r"(V|N|ADJ|J|ADV|R|U|NUM|PROPN|[A-Z]\.[A-Z]+)"
_LISTED = 8


@dataclass(frozen=True)
class Layout:
    """The `header` and its last `line` are those of the first table, if a sheet has several.

    `rows` has one row for each form: `line`, `column`, `lemma`, `form`, `tags`, `pos`, `frequency`, and two
    marks of trouble. `extra` marks a row with more fields than the table has columns, and `shifted` one whose
    tags seem to have been pushed out of place. A wide table adds `lexeme_frequency`. If the table tells
    homonyms apart, `lexeme` identifies them. The other columns that have a heading are in the struct `about`.
    """

    shape: Shape
    header: Header
    line: int | None
    rows: pl.DataFrame


def read_layout(table: Table, columns: str | None, findings: Findings, need_forms: bool = True) -> Layout:
    _refuse_derivations(table)
    across = blocks.turned(table) if need_forms and not columns else None
    if across is None:
        return _read_blocks(table, columns, findings, need_forms, "row")
    found = _read_blocks(across[0], None, findings, need_forms, "column")
    lines = pl.Series(across[1], dtype=pl.UInt32)
    rows = found.rows.with_columns(
        line=lines.gather(found.rows["column"] - 1), column=pl.col("line").cast(pl.UInt16)
    )
    return Layout("across", found.header, across[1][0], rows)


def entries_under(header: Header, body: Table) -> pl.DataFrame:
    """The entries of rows that follow this header."""
    width = max(len(header.names), len(header.roles))
    overflow = pl.lit(False)
    if max(body.rows["fields"].list.len().unique(), default=0) > width:
        overflow = pl.col("fields").list.slice(width).list.join("").str.contains(r"\S")
    return (wide_entries if "cell" in header.roles else long_entries)(body, header, overflow)


def _read_blocks(
    table: Table, columns: str | None, findings: Findings, need_forms: bool, unit: str
) -> Layout:
    found: list[Layout] = []
    while not table.rows.is_empty():
        header = given_header(table, columns) if columns else find_header(table, need_forms)
        end = blocks.next_block(table, header) or len(table.rows)
        block = replace(table, rows=table.rows.head(end))
        if not columns and end < len(table.rows):  # The tables below must not sway the roles.
            header = find_header(block, need_forms)
        body = block if header.last is None else block.below(header.last)
        _check(body, header, need_forms)
        if need_forms:
            body = blocks.without_footer(body, header, findings)
            if not columns and all(header.names != before.header.names for before in found):
                _tell(table.name, table.margin, header, unit)
        line = None if header.last is None else table.rows["line"][header.last]
        found.append(
            Layout("wide" if "cell" in header.roles else "long", header, line, entries_under(header, body))
        )
        table = replace(table, rows=table.rows.slice(end))
    if len(found) == 1:
        return found[0]
    rows = pl.concat(map(_with_word_class, found), how="diagonal_relaxed")
    rows = rows.with_columns(
        pl.col("^lexeme$").fill_null(pl.col("lemma")), pl.col("^lexeme_frequency$").fill_null("")
    )
    return replace(found[0], rows=rows)


def _with_word_class(block: Layout) -> pl.DataFrame:
    """Among several tables, one headed `verb` and one headed `noun` have these parts of speech."""
    name = heading("".join(block.header.names[block.header.roles.index("lemma") :][:1]))
    return block.rows.with_columns(pl.col("pos").replace("", name)) if name in WORD_CLASSES else block.rows


def _check(body: Table, header: Header, need_forms: bool) -> None:
    if "cell" in header.roles:
        return
    missing = [
        role for role in ("lemma", "form", "tags")[: 3 if need_forms else 1] if role not in header.roles
    ]
    if missing:
        raise WuglabError(f"{body.name} has no column for the {' or the '.join(missing)}. {HOW}")


def _refuse_derivations(table: Table) -> None:
    """UniMorph writes V:N for a noun made from a verb. MorphyNet ends the line with the kind of affix."""
    changes_class = table.share(2, f"^{_WORD_CLASS}:{_WORD_CLASS}$") > 0.5
    if changes_class or (table.width == 6 and table.share(5, "^(prefix|suffix)$") > 0.9):
        raise WuglabError(
            f"{table.name} lists derived words, such as singer from sing, and not inflected forms. "
            "In a UniMorph repository, the inflected forms are in the file that is named after the language."
        )


def _tell(name: str, margin: int, header: Header, unit: str) -> None:
    """Say how the columns were read, wherever that was not plain from their names."""
    unused = [other for other in header.others() if not re.fullmatch("(?i)homonym|lexeme(_id)?", other)]
    told = [f"columns not used: {_listed(unused)}"] if unused else []
    if cells := [header.names[place] for place in header.places("cell")]:
        told.insert(0, f"each {unit} is a lexeme, and the cells are {_listed(cells)}")
        if features := [header.names[place] for place in header.places("tags")]:
            told[0] = f"a lexeme has a row for each {_listed(features)}, and its cells are {_listed(cells)}"
        if "lemma" not in named_roles(header.names):
            told[0] += (
                f"; the lemmas are in column {column_letters(margin + header.roles.index('lemma') + 1)}"
            )
    elif len(places := header.places("tags")) > 1 or (header.roles[3:4] == ["tags"] and not header.names):
        columns = [header.names[place] if header.names else str(place + 1) for place in places]
        told.insert(0, f"the tags come from the column{'s' * (len(places) > 1)} {_listed(columns)}")
    if not header.names and (place := header.roles.index("lemma")):
        told.insert(0, f"the lemmas seem to be in column {place + 1}")
    if told:
        log.info("%s: %s.%s", name, "; ".join(told), " --columns changes this." * (unit == "row"))


def _listed(names: list[str]) -> str:
    return ", ".join(names[:_LISTED]) + (f" and {len(names) - _LISTED} more" if len(names) > _LISTED else "")
