"""Reduplication. The model of words writes one mark where a form repeats its lemma: *buku-buku* is *buku-R*.

The marks are Unicode's noncharacters, which no text holds. One stands for the whole stem, and the others for
the lemma's first or last two to four letters (Tagalog *su-sulat*).
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import islice

import polars as pl

STEM = "\ufdd0"
EDGES = {chr(0xFDD1 + number): size for number, size in enumerate((4, 3, 2, -4, -3, -2))}
# A mark is used if one cell repeats so many different strings. *need-ed* and *ge-geben* only repeat an affix.
_DISTINCT = {STEM: 3} | dict.fromkeys(EDGES, 10)
_SHARE = 0.01  # And in this share of its lexemes, since a large lexicon has a few accidents (*sing-ing*).


def expand(lemma: str, word: str) -> str:
    """The word with its marks spelt out."""
    for mark, size in EDGES.items():
        word = word.replace(mark, _edge(lemma, size))
    if STEM in word:
        shared = SequenceMatcher(None, lemma, word, autojunk=False).find_longest_match()
        word = word.replace(STEM, lemma[shared.a : shared.a + shared.size])
    return word


def contract(rows: pl.DataFrame, marks: Collection[str]) -> pl.Series:
    """For each `lemma` and `form`, the form with one of these marks, or null if it repeats nothing."""
    found = rows["form"].clear(rows.height)
    if not marks:
        return found
    first = {row: word for row, mark, _, word in reversed(_repeats(rows)) if mark in marks}
    return found.scatter(list(first), list(first.values())) if first else found


class Repeats:
    """The strings that the cells of a lexicon repeat, and whose forms repeat them."""

    def __init__(self, rows: pl.DataFrame) -> None:
        cells: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        found = _repeats(rows)
        where = rows.select("tags", "owner")[[row for row, *_ in found]]
        for (_, mark, copy, _), (tags, owner) in zip(found, where.iter_rows(), strict=True):
            cells[mark, tags][copy].add(owner)
        self._cells = [
            (mark, [*copies.values()], set().union(*copies.values()), set(rows.filter(tags=tags)["owner"]))
            for (mark, tags), copies in cells.items()
            if len(copies) >= _DISTINCT[mark]
        ]

    def marks(self, held: Iterable[str] = ()) -> str:
        """The marks that the language needs, judged without the `held` owners."""
        gone, needed = set(held), set()
        for mark, copies, repeating, everyone in self._cells:
            often = len(repeating) - len(repeating & gone) >= _SHARE * (len(everyone) - len(everyone & gone))
            remaining = (owners for owners in copies if not owners <= gone)
            if often and mark not in needed and next(islice(remaining, _DISTINCT[mark] - 1, None), None):
                needed.add(mark)
        return "".join(sorted(needed))


def _edge(lemma: str, size: int) -> str:
    return lemma[:size] if size > 0 else lemma[size:]


def _repeats(rows: pl.DataFrame) -> list[tuple[int, str, str, str]]:
    """(row, mark, the repeated string, the form with the mark). A row's longest repeat comes first."""
    lemma, form = pl.col("lemma"), pl.col("form")
    middle = lemma.str.slice((lemma.str.len_chars().cast(pl.Int64) // 2 - 1).clip(0), 2)
    suspects = rows.select("lemma", "form").with_row_index()
    suspects = suspects.filter(lemma.str.len_chars() > 1, form.str.len_chars() > lemma.str.len_chars())

    def again(pair: pl.Expr) -> pl.Expr:
        return form.str.count_matches(pair, literal=True) > lemma.str.count_matches(pair, literal=True)

    # Cheap tests spare nearly every row the search below.
    edges = [lemma.str.head(size) if size > 0 else lemma.str.tail(-size) for size in EDGES.values()]
    doubled = pl.any_horizontal(form.str.contains(edge + edge, literal=True) for edge in edges)
    suspects = suspects.filter(again(middle) | again(lemma.str.head(2)) | again(lemma.str.tail(2)))
    suspects = suspects.filter(again(middle) | doubled)
    return [
        (row, *found) for row, lemma, form in suspects.iter_rows() for found in _contractions(lemma, form)
    ]


def _contractions(lemma: str, form: str) -> Iterator[tuple[str, str, str]]:
    yield from islice(_stem_twice(lemma, form), 1)
    for mark, size in EDGES.items():
        copy = _edge(lemma, size)
        if copy * 2 in form and abs(size) < len(lemma) and form.count(copy) > lemma.count(copy):
            before, _, after = form.partition(copy * 2) if size > 0 else form.rpartition(copy * 2)
            yield mark, copy, before + (mark + copy if size > 0 else copy + mark) + after


def _stem_twice(lemma: str, form: str) -> Iterator[tuple[str, str, str]]:
    """The stem is the whole lemma, or more than half of it: the lemma may have an affix of its own."""
    for size in range(min(len(lemma), len(form) // 2), max(len(lemma) // 2, min(len(lemma), 3) - 1), -1):
        for start in range(len(lemma) - size + 1):
            if form.count(stem := lemma[start : start + size]) > 1:
                for before, _, after in (form.rpartition(stem), form.partition(stem)):
                    if expand(lemma, word := before + STEM + after) == form:
                        yield STEM, stem, word
