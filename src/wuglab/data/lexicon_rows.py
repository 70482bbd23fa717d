"""From the entries of any format to a lexicon's rows: bad rows out, one spelling for each cell."""

import logging

import polars as pl

from wuglab.data import limits
from wuglab.data.tables_notes import Notes
from wuglab.errors import WuglabError
from wuglab.tags import part_of_speech, split_tags

logger = logging.getLogger(__name__)

PLACEHOLDER = r"^([-–—−_?*]*|#DEF#|#MISSING#)$"


def usable(rows: pl.DataFrame, notes: Notes, need_forms: bool = True) -> pl.DataFrame:
    """The entries that have a lemma, tags and a form."""
    lemma, form, tags = pl.col("lemma"), pl.col("form"), pl.col("tags")
    rows = notes.drop(rows, pl.col("shifted"), "misaligned", "whose fields do not fit the columns")
    rows = notes.drop(rows, lemma == "", "no_lemma", "with no lemma")
    broken = pl.any_horizontal(pl.col("lemma", "form", "tags").str.contains(r"[\t\n\r]"))
    rows = notes.drop(rows, broken, "line_breaks", "with a tab or a line break inside a word")
    refuse_long(rows, notes.name, "tags", limits.TAGS_LENGTH)
    spellings = rows["tags"].unique()
    unclosed = [text for text in spellings if text.count("(") != text.count(")")]
    rows = notes.drop(rows, tags.is_in(unclosed), "unclosed_tags", "with an unclosed bracket in the tags")
    if need_forms:
        none = tags.is_in([text for text in spellings if not split_tags(text)]) & (pl.col("pos") == "")
        rows = notes.drop(rows, none, "no_tags", "with no tags")
        gap = form.str.contains(PLACEHOLDER) & (form != lemma)
        rows = notes.drop(rows, gap, "placeholders", "with a placeholder or nothing for a form", fault=False)
    notes.record("extra_columns", rows.filter("extra"), "with extra columns, which were not read")
    return rows.drop("extra", "shifted")


def with_cells(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """Fill in `pos`, and spell each set of tags in one way, whatever the order of the rows.

    Models see tags only, so a part of speech from a column of its own joins them.
    """
    kinds = rows.group_by("pos", "tags").len()
    found = [part_of_speech(tags) for tags in kinds["tags"]]
    # Where few rows seem to have a part of speech, N is more likely a neuter, and PART a partitive.
    in_tags = 2 * kinds.filter(pl.Series(found) != "")["len"].sum() >= len(rows)
    spellings: dict[tuple[str, ...], str] = {}
    cells = []
    for (given, tags, _), own in zip(kinds.rows(), found, strict=True):
        pos = (part_of_speech(given) or given) if given else own if in_tags else ""
        if given and given not in split_tags(tags) and own != pos:
            tags = f"{given};{tags}"
        tags = ";".join(filter(None, map(str.strip, tags.split(";"))))
        key = split_tags(tags)
        spellings[key] = min(
            spellings.get(key, tags), tags, key=lambda text: (not text.startswith(pos), text)
        )
        cells.append((pos, key))
    distinct = len({tag for key in spellings for tag in key})
    limits.refuse_past(
        limits.DISTINCT_TAGS, distinct, name, "distinct tags", "Check the columns with --columns."
    )
    kinds = kinds.select(
        "pos",
        "tags",
        new_pos=pl.Series([pos for pos, _ in cells], dtype=pl.String),
        new_tags=pl.Series([spellings[key] for _, key in cells], dtype=pl.String),
    )
    rows = rows.join(kinds, on=["pos", "tags"], maintain_order="left").drop("pos", "tags")
    return rows.rename({"new_pos": "pos", "new_tags": "tags"})


def with_lemmas_from(rows: pl.DataFrame, cell: str, notes: Notes) -> pl.DataFrame:
    """Put the form of one cell in the lemma's place. Commas part the cells of several parts of speech."""
    spellings = rows["tags"].unique().sort().to_list()
    chosen = []
    for wanted in _alternatives(cell):
        matches = [
            tags
            for tags in spellings
            if any(
                asked in (_folded(tags), _folded(tags)[: -1 if part_of_speech(tags) else None])
                for asked in wanted
            )
        ]
        if not matches:
            raise WuglabError(
                f"{notes.name} has no cell {cell}. Give --lemma-cell one of its cells, such as "
                f"{' or '.join(spellings[:3])}."
            )
        chosen += matches
    citations = (
        rows.filter(pl.col("tags").is_in(chosen)).group_by("lemma", "pos").agg(cited=pl.col("form").min())
    )
    rows = rows.join(citations, on=["lemma", "pos"], how="left", maintain_order="left")
    rows = notes.drop(rows, pl.col("cited").is_null(), "no_lemma_cell", f"of lexemes with no form in {cell}")
    return rows.with_columns(lemma="cited").drop("cited")


def _alternatives(cell: str) -> list[list[list[str]]]:
    """Each cell asked for, read with semicolons and with Paralex's dots."""
    cells = [cell] if "(" in cell else cell.split(",")
    return [[_folded(text), _folded(text.replace(".", ";"))] for text in cells]


def _folded(tags: str) -> list[str]:
    """The tags without their case, and with the part of speech last."""
    pos = part_of_speech(tags)
    return sorted((tag.casefold() for tag in split_tags(tags)), key=lambda tag: (tag == pos.casefold(), tag))


def refuse_long(rows: pl.DataFrame, name: str, column: str, limit: int) -> None:
    for line, text in (
        rows.filter(pl.col(column).str.len_chars() > limit).select("line", column).head(1).rows()
    ):
        what = f"characters in the {column}"
        limits.refuse_past(limit, len(text), f"{name}, line {line}", what, "Mend or remove that line.")


def refuse_large_words(rows: pl.DataFrame, name: str) -> None:
    for column in ("lemma", "form"):
        refuse_long(rows, name, column, limits.WORD_LENGTH)
    # The scripts below U+3000 cannot pass the limit between them, so most lexicons need no count.
    words = pl.concat([rows["lemma"], rows["form"]])
    if words.str.contains(r"[^\x00-\u2fff]").any():
        symbols = len(set(words.unique().str.join("").item()))
        limits.refuse_past(limits.DISTINCT_SYMBOLS, symbols, name, "distinct characters", "Check --encoding.")
