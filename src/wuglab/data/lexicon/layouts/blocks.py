"""What may surround a table in a sheet: notes under it, further tables, and a layout turned on its side."""

import re
from dataclasses import replace
from itertools import dropwhile, zip_longest

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.layouts.headings import (
    CELL_NAME,
    HEADINGS,
    LEMMA_WORDS,
    SURELY_TAGS,
    TAG_LIKE,
    Header,
    heads_remarks,
    is_about,
    named_roles,
    names_cell,
    resembles,
)
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.frames import SCHEMA
from wuglab.data.tables.table import Table, field, heading, tidy

_FOOTER_ROWS = 12
_REMARK = re.compile(
    r"(?i)^((sources?|notes?|totals?|sum|checked|compiled|updated|version|licen[cs]e|legend|key)\b.*|"
    r".*:.*|.*\d{4}.*|[*†©].* .*|\S+( \S+){4,})$"
)
_NOT_A_WORD = re.compile(r"\d|@|^(\S+ ){3}")
_AFTER_GAP = pl.col("line").cast(pl.Int64).diff().fill_null(1) > 1


def next_block(table: Table, header: Header) -> int | None:
    """The place of the row where a table with another header begins, or of the title above it."""
    if header.last is None:
        return None
    lemma, cells = header.roles.index("lemma"), header.places("cell")
    names = [
        *HEADINGS["lemma"],
        *LEMMA_WORDS,
        header.names[lemma].lower() if lemma < len(header.names) else "",
    ]
    maybe = [
        field(place).str.to_lowercase().is_in([*filter(None, names)]) for place in range(max(lemma + 1, 3))
    ]
    maybe += [field(place).str.contains(CELL_NAME) for place in cells[:2]]
    rows = table.rows.with_row_index("place").with_columns(after_gap=_AFTER_GAP).slice(header.last + 1)
    candidates = rows.filter(pl.any_horizontal(maybe)).with_columns(
        pl.col("fields").list.eval(tidy(pl.element()))
    )
    for place, row, after_gap in candidates.select("place", "fields", "after_gap").iter_rows():
        is_copy = [*filter(None, row)] == [*filter(None, header.names)]
        if not is_copy and _is_header(row, header, after_gap):
            before = rows.filter(pl.col("place").is_between(place - 3, place)).reverse()
            for start, fields, gap in before.select("place", "fields", "after_gap").rows():
                if start < place and "".join(fields[lemma : lemma + 1]) and sum(map(bool, fields)) > 1:
                    break
                if gap:
                    return int(start)
            return int(place)
    return None


def _is_header(row: list[str], header: Header, after_gap: bool) -> bool:
    roles, lemma = named_roles(row), header.roles.index("lemma")
    if "lemma" in roles and {"form", "tags"} & set(roles):
        return not any(re.search(SURELY_TAGS, text) for text in row)
    lemma = roles.index("lemma") if "lemma" in roles else lemma
    word = "".join(row[lemma : lemma + 1])
    texts = [text for at, text in enumerate(row) if at != lemma and not is_about(text)]
    if not texts or any(resembles(word, text) and not names_cell(word) for text in texts[:3]):
        return False
    if "cell" not in header.roles:  # A row of a long table has tags too, but a header has nothing else.
        return len(texts) > 1 and all(map(names_cell, texts))
    if 2 * sum(names_cell(text) and text != word for text in texts) > len(texts):
        return True
    return after_gap and ("lemma" in roles or [word] == header.names[lemma : lemma + 1] != [""])


def without_footer(body: Table, header: Header, findings: Findings) -> Table:
    """Without the notes under the table, such as its source or a total."""
    tail = body.rows.tail(_FOOTER_ROWS + 1).with_columns(
        pl.col("fields").list.eval(tidy(pl.element())), after_gap=_AFTER_GAP
    )
    usual = set(
        body.rows.head(max(len(body.rows) - 3, 1)).head(5000).select(header.column("tags")).to_series()
    )
    start, remarks = None, 0
    for line, row, after_gap in reversed(tail.slice(1).rows()):
        word, forms, tags = (
            [text for at in header.places(role) for text in row[at : at + 1] if text]
            for role in ("lemma", "cell" if "cell" in header.roles else "form", "tags")
        )
        lemma = "".join(word)
        words = [form for form in forms if not _NOT_A_WORD.search(form)]
        if any(resembles(lemma, form) for form in forms) or any(_is_tags(text, usual) for text in tags):
            break
        is_remark = bool(_REMARK.match(lemma)) or len(words) < len(forms)
        if not is_remark and 2 * len(words) >= max(len(header.places("cell")), 1) and not tags:
            break  # A suppletive lexeme.
        remarks += is_remark or bool(forms)
        # A lemma alone is a lexeme that is yet to be filled in, unless it stands among notes.
        if (after_gap and remarks) or (_REMARK.match(lemma) and not words and (forms or " " in lemma)):
            start, remarks = line, 0
    if start is None:
        return body
    notes = body.rows.filter(pl.col("line") >= start).select("line", lemma=field(0), form=field(1))
    findings.record("footer", notes, "under the table left out as notes")
    return replace(body, rows=body.rows.filter(pl.col("line") < start))


def _is_tags(text: str, usual: set[str]) -> bool:
    return text in usual or (bool(re.search(TAG_LIKE, text)) and " " not in text) or names_cell(text)


def turned(table: Table) -> tuple[Table, list[int]] | None:
    """If the lexemes run across the top: the table turned, and the line that each of its columns was.

    Each `line` of the new table is a column of the old one.
    """
    if not 1 < len(table.rows) <= limits.DISTINCT_TAGS:
        return None
    top = [*dropwhile(lambda row: sum(map(bool, row)) < 2, table.top)]
    if len(top) < 2 or not _runs_across(top, labels := _label_columns(top[0])):
        return None
    rows = table.rows.slice(len(table.top) - len(top))
    rows = rows.filter(pl.col("fields").list.slice(1).list.join("").str.contains(r"\S") | ~_AFTER_GAP)
    grid = rows["fields"].to_list()
    grid[0][:labels] = ["lemma", *[""] * (labels - 1)]
    columns = [list(column) for column in zip_longest(*grid, fillvalue="")]
    numbered = [(table.margin + at + 1, column) for at, column in enumerate(columns) if _is_wanted(column)]
    return replace(table, rows=pl.DataFrame(numbered, SCHEMA, orient="row"), margin=0), rows["line"].to_list()


def _is_wanted(column: list[str]) -> bool:
    """A column headed `notes` holds notes, unless it holds the forms of the word *notes*."""
    name, *texts = column
    return any(column) and (not heads_remarks(name) or any(resembles(name, text) for text in texts))


def _label_columns(row: list[str]) -> int:
    """How many columns name the cells: one, or more if the corner above them is empty or names features."""
    corner = ("", "tense", "mood", "person", "number", "case", "gender")
    return next((at for at, text in enumerate(row) if at and heading(text) not in corner), 1)


def _runs_across(top: list[list[str]], labels: int) -> bool:
    head, body = top[0], top[1:]
    lemmas, names = [text for text in head[labels:] if text], [";".join(row[:labels]) for row in body]
    is_long = any(len({*named_roles(row)} & {"lemma", "form", "tags"}) > 1 for row in top)
    if not lemmas or re.search(SURELY_TAGS, head[0]) or is_long:
        return False
    if (labels == 1 and len(set(names)) < len(names)) or 2 * sum(map(names_cell, lemmas)) >= len(lemmas):
        return False
    if 2 * sum(any(map(names_cell, row[:labels])) for row in body) > len(body):
        return True
    fields = [
        (row[0], *pair)
        for row in body
        for pair in zip(head[labels:30], row[labels:], strict=False)
        if all(pair)
    ]
    across = sum(resembles(lemma, form) for _, lemma, form in fields)
    return 2 * across > len(fields) > 3 and across > 3 * sum(
        resembles(label, form) for label, _, form in fields
    )
