"""Paradigms as a grammar prints them: a small table for each lexeme, under its lemma.

rosa,       singular, plural
nominative, rosa,     rosae
genitive,   rosae,    rosarum
"""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from wuglab.data.lexicon.layouts.headings import names_cell, resembles
from wuglab.data.tables.table import Table, tidy

_SCHEMA = {"line": pl.UInt32, "column": pl.UInt16} | dict.fromkeys(["lemma", "form", "tags"], pl.String)
_TRIED_ROWS = 300


def paradigm_entries(table: Table) -> pl.DataFrame | None:
    """The `line`, `column`, `lemma`, `form` and `tags` of each form, if the table is laid out so.

    It is, if most forms are like the lemma above them and unlike the label at the start of their row.
    """
    tried = [entry for entry in _entries(table.rows.head(_TRIED_ROWS), table.margin) if entry[3]]
    alike = Counter(column for _, column, lemma, form, _ in tried if resembles(lemma, form))
    sizes = Counter(column for _, column, *_ in tried)
    remarks = {column for column, size in sizes.items() if size > 2 and 10 * alike[column] < size}
    tried = [entry for entry in tried if entry[1] not in remarks]
    like_lemma = sum(count for column, count in alike.items() if column not in remarks)
    like_label = sum(resembles(tags.partition(";")[0], form) for *_, form, tags in tried)
    lines = {line for line, *_ in tried}
    if 2 * like_lemma <= len(tried) or like_lemma < 3 * like_label:
        return None
    if len(lines) < 2 * len({entry[2] for entry in tried}) or 3 * len(lines) < len(table.rows[:_TRIED_ROWS]):
        return None
    entries = [entry for entry in _entries(table.rows, table.margin) if entry[1] not in remarks]
    return pl.DataFrame(entries, _SCHEMA, orient="row")


def _entries(rows: pl.DataFrame, margin: int) -> Iterator[tuple[int, int, str, str, str]]:
    """A row's label names a cell, or comes again in other paradigms. Any other first word is a lemma."""
    rows = rows.select("line", pl.col("fields").list.eval(tidy(pl.element())))
    uses = Counter(rows["fields"].list.first())
    lemma, headings = "", [""]
    for line, (first, *others) in rows.iter_rows():
        is_label = uses[first] > 1 or names_cell(first)
        if first and not is_label:
            lemma = first
        if not first or not is_label:
            is_gloss = bool(first) and sum(map(bool, others)) == 1 and not any(map(names_cell, others))
            headings = others if any(others) and not is_gloss else headings
            continue
        for at, heading in enumerate(headings if lemma else ()):
            if heading or len(headings) == 1:
                form = "".join(others[at : at + 1])
                yield line, margin + at + 2, lemma, form, ";".join(filter(None, [first, heading]))
