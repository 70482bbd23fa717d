"""From the entries of any format to a lexicon's rows: bad rows out, one spelling for each cell."""

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.states import FILLED, mark_states
from wuglab.data.tables.findings import Findings
from wuglab.data.tags import part_of_speech, split_tags, with_semicolons

_POS_NAMES = {"verb": "V", "noun": "N", "adjective": "ADJ", "v": "V", "n": "N", "adj": "ADJ"}


def usable(rows: pl.DataFrame, findings: Findings, need_forms: bool = True) -> pl.DataFrame:
    """The entries that have a lemma and tags. With `need_forms`, each gets its `state`."""
    lemma, tags = pl.col("lemma"), pl.col("tags")
    rows = findings.drop(rows, pl.col("shifted"), "misaligned", "whose fields do not fit the columns")
    rows = findings.drop(rows, lemma == "", "no_lemma", "with no lemma")
    broken = pl.any_horizontal(pl.col("lemma", "form", "tags").str.contains(r"[\t\n\r]"))
    rows = findings.drop(rows, broken, "line_breaks", "with a tab or a line break inside a word")
    refuse_long(rows, findings.name, "tags", limits.TAGS_LENGTH)
    spellings = rows["tags"].unique()
    if respelt := {text: new for text in spellings if (new := with_semicolons(text)) != text}:
        rows = rows.with_columns(tags.replace(respelt))
        spellings = rows["tags"].unique()
    unclosed = [text for text in spellings if text.count("(") != text.count(")")]
    rows = findings.drop(rows, tags.is_in(unclosed), "unclosed_tags", "with an unclosed bracket in the tags")
    if need_forms:
        none = tags.is_in([text for text in spellings if not split_tags(text)]) & (pl.col("pos") == "")
        rows = findings.drop(rows, none, "no_tags", "with no tags")
        rows = mark_states(rows, findings)
    findings.record("extra_columns", rows.filter("extra"), "with extra columns, which were not read")
    return rows.drop("extra", "shifted")


def filled(rows: pl.DataFrame) -> pl.DataFrame:
    return rows if rows.select(FILLED.all()).item() else rows.filter(FILLED)


def with_cells(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """`with_coded_cells`, with `pos` and `tags` as plain text."""
    return with_coded_cells(rows, name).with_columns(pl.col("pos", "tags").cast(pl.String))


def with_coded_cells(rows: pl.DataFrame, name: str) -> pl.DataFrame:
    """Fill in `pos`, and spell each set of tags in one way, whatever the order of the rows.

    Models see tags only, so a part of speech from a column of its own joins them. Both columns become enums
    in alphabetical order, which take little memory and sort quickly.
    """
    kinds = rows.group_by("pos", "tags").len()
    spellings: dict[tuple[str, ...], str] = {}
    cells = []
    for (given, tags, _), own in zip(kinds.rows(), _parts_of_speech(kinds), strict=True):
        given = given if given.isupper() else _POS_NAMES.get(given.lower(), given)
        pos = part_of_speech(given) or given or own
        if given and given not in split_tags(tags) and not part_of_speech(tags):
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
    new = {"new_pos": [pos for pos, _ in cells], "new_tags": [spellings[key] for _, key in cells]}
    kinds = kinds.with_columns(
        pl.Series(name, texts, pl.Enum(sorted(set(texts)))) for name, texts in new.items()
    )
    found = rows.select("pos", "tags").join(
        kinds.drop("len"), on=["pos", "tags"], how="left", maintain_order="left"
    )
    return rows.with_columns(pos=found["new_pos"], tags=found["new_tags"])


def _parts_of_speech(kinds: pl.DataFrame) -> list[str]:
    """The part of speech in each set of `tags`, which stands on `len` rows.

    Where few rows seem to have one, N is more likely a neuter, and PART a partitive. In lower case
    (`v;pst`, `noun;pl`) that is likelier still, so it must come first, and on nearly every row.
    """
    plain = [part_of_speech(tags) for tags in kinds["tags"]]
    firsts = (tags.partition(";")[0].strip().lower() for tags in kinds["tags"])
    any_case = [
        pos or _POS_NAMES.get(first) or part_of_speech(first.upper())
        for pos, first in zip(plain, firsts, strict=True)
    ]
    sizes = kinds["len"].to_list()
    for found, share in ((any_case, 0.9), (plain, 0.5)):
        if sum(size for pos, size in zip(found, sizes, strict=True) if pos) >= share * sum(sizes):
            return found
    return [""] * len(kinds)


def refuse_long(rows: pl.DataFrame, name: str, column: str, limit: int) -> None:
    for line, text in (
        rows.filter(pl.col(column).str.len_chars() > limit).select("line", column).head(1).rows()
    ):
        what = f"characters in the {column}"
        limits.refuse_past(limit, len(text), f"{name}, line {line}", what, "Correct or remove that line.")


def refuse_large_words(rows: pl.DataFrame, name: str) -> None:
    for column in ("lemma", "form"):
        refuse_long(rows, name, column, limits.WORD_LENGTH)
    # The scripts below U+3000 cannot pass the limit between them, so most lexicons need no count.
    words = pl.concat([rows["lemma"], rows["form"]])
    if words.str.contains(r"[^\x00-\u2fff]").any():
        symbols = len(set(words.drop_nulls().unique().str.join("").item()))
        limits.refuse_past(limits.DISTINCT_SYMBOLS, symbols, name, "distinct characters", "Check --encoding.")
