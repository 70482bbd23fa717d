"""A list of lemmas that a user has typed or saved, such as the words to leave out of a ranking."""

import re
from collections.abc import Container

import polars as pl

from wuglab.data.lexicon.layouts.headings import HEADINGS, LEMMA_WORDS, SURELY_TAGS
from wuglab.data.options import DEFAULTS
from wuglab.data.tables.table import Table, TableSource, field, heading, read_table

_SURE = (*HEADINGS["lemma"], "lexemes")
_LIKELY = (*LEMMA_WORDS, "words", "verbs", "nouns", "adjectives")
_BULLET = r"^(\d+[.)]|[-•*])\s+"
_NUMBERING = r"^\d+[.)]?$"


def read_lemmas(source: TableSource, encoding: str | None = None, known: Container[str] = ()) -> pl.Series:
    """The lemmas in their order, from a column with a heading, or else from the first column of words.

    The series is named after the file. The English noun *lemma* is no heading if it is among the `known`.
    """
    with DEFAULTS.other_file(encoding, "--list-encoding") as reading:
        table = read_table(source, reading)
    is_frame = table.rows["line"][0] == 0  # Its first row has the names of its columns.
    if len(table.rows) == 1 and table.separator != "\t":  # go, be, have
        lemmas = pl.Series(table.top[0])
    elif header := _header(table, known) or ((0, 0) if is_frame else None):
        row, column = header
        lemmas = table.below(row).rows.select(field(column)).to_series()
    else:
        lemmas = table.rows.select(field(int(table.share(0, _NUMBERING) > 0.9))).to_series()
    lemmas = lemmas.str.replace(_BULLET, "")
    return lemmas.filter(lemmas != "").unique(maintain_order=True).alias(table.name)


def _header(table: Table, known: Container[str]) -> tuple[int, int] | None:
    """The row and column of the heading. Only titles stand above it, so *stem* in a list of verbs is none."""
    for place, row in enumerate(table.top[:5]):
        if any(re.search(SURELY_TAGS, text) for text in row):
            return None
        names, filled = [heading(text) for text in row], sum(map(bool, row))
        above = [[text for text in other if text] for other in table.top[:place]]
        titled = all(len(texts) < filled for texts in above)
        phrases = all(" " in texts[0] for texts in above)
        for name in (*_SURE, *_LIKELY):
            if name in names and (titled or (name in _SURE and (filled > 1 or phrases))):
                column = names.index(name)
                if filled > 1 or (row[column] not in known and not re.match(_BULLET, row[column])):
                    return place, column
    return None
