"""A deck from a table of cards that a teacher has edited."""

import re
from os import PathLike
from pathlib import Path

import polars as pl

from wuglab.data.io import files
from wuglab.data.matching.language import guess_language, language_code
from wuglab.data.options import ReadOptions
from wuglab.data.tables.frames import Frame
from wuglab.data.tables.table import field, heading, read_table
from wuglab.data.treebank.files import TreebankSource
from wuglab.errors import WuglabError
from wuglab.studies.usage.decks.cards import COLUMNS, GAP, Deck, fronts

_SUFFIXES = (".tsv", ".csv", ".xlsx", ".xls", ".ods")
_NEEDED = ("lemma", "form")


def is_card_table(source: TreebankSource | Frame) -> bool:
    """A text file is one if it has the headings, since a treebank may be named anything."""
    if not isinstance(source, str | PathLike):
        return hasattr(source, "columns")
    path = Path(source).expanduser()
    suffix = files.suffix(path)
    if not path.is_file() or suffix not in (*_SUFFIXES, ".txt"):
        return False
    if suffix not in (".tsv", ".txt"):
        return True
    with files.open_bytes(path) as stream:
        return not re.search(
            rb"^1(-\d+)?\t([^\t\n]*\t){5}(\d+|_)(\t[^\t\n]*){3}$", stream.read(100_000), re.MULTILINE
        )


def read_cards(source: TreebankSource | Frame, encoding: str, language: str | None) -> Deck:
    """The cards in the order of their rows. Only `lemma` and `form` are needed."""
    table = read_table(
        Path(source) if isinstance(source, PathLike) else source, ReadOptions(encoding=encoding)
    )
    tops = [[heading(text) for text in row] for row in table.top]
    header = next((place for place, names in enumerate(tops) if set(_NEEDED) <= set(names)), None)
    if header is None:
        raise WuglabError(
            f"{table.name} is neither a treebank nor a table of cards, which has the columns lemma and form. "
            "Edit the table that `--out cards.tsv` writes, and keep its headings."
        )
    names = tops[header]
    cards = table.below(header).rows.select(
        "line",
        **{
            name: field(names.index(name)).replace("", None) if name in names else pl.lit(None, pl.String)
            for name in COLUMNS
        },
    )
    if cards.is_empty():
        raise WuglabError(f"{table.name} has no cards below its headings.")
    for needed in _NEEDED:
        _refuse(
            table.name,
            cards.filter(pl.col(needed).is_null()),
            f"has no {needed}. Fill it in, or delete the row.",
        )
    parts = [_around(*card) for card in cards["example", "form"].rows()]
    cards = cards.hstack(
        pl.DataFrame(parts, dict.fromkeys(["before", "word", "after"], pl.String), orient="row")
    )
    _refuse(
        table.name,
        cards.filter(pl.col("word").is_null()),
        "has an example without its form, so there is no place for the gap. Correct one of the two.",
    )
    name = min(cards["deck"].drop_nulls().mode(), default=files.stem(table.name))
    cards = cards.with_columns(
        pl.col("deck").fill_null(name),
        pl.col("count")
        .str.normalize("NFKC")
        .str.replace_all(r"[.,]00?$|[\s,.]", "")
        .cast(pl.Int64, strict=False),
        *map(_share, ("share", "construction_share")),
    )
    deck = Deck(name, language_code(language) if language else guess_language(name), cards)
    _refuse(
        table.name,
        cards.hstack(fronts(deck)).filter(prompt="", meaning="", word=""),
        "would have nothing on its front but the answer. Give it a gloss, a cue or an example.",
    )
    return deck


def _around(example: str | None, form: str) -> tuple[str, str | None, str]:
    """The example before the form, the form, and the rest. If the form comes again, that is a gap too.

    The teacher may have typed the gap, as underscores.
    """
    if example is None:
        return "", "", ""
    example = " ".join(example.split())
    letters = "".join("[iıIİ]" if letter in "iıIİ" else re.escape(letter) for letter in form)
    whole = re.compile(
        rf"(?<![\w\u0300-\u036f\u0900-\u0963]){letters}(?![\w\u0300-\u036f\u0900-\u0963])", re.IGNORECASE
    )
    if gap := re.search("_{2,}", example):
        before = example[: gap.start()]
        opens = not re.search(r"\w", before) and example.endswith((".", "!", "?"))
        word = form[:1].title() + form[1:] if opens and form[:1] != "i" else form  # Turkish has İ.
        return whole.sub(GAP, before), word, whole.sub(GAP, example[gap.end() :])
    found = whole.search(example) or (None if " " in example else re.search(letters, example))
    if not found:
        return "", None, ""
    return example[: found.start()], found[0], whole.sub(GAP, example[found.end() :])


def _share(name: str) -> pl.Expr:
    """As a spreadsheet may have saved it: 0.25, 0,25 or 25%."""
    number = (
        pl.col(name)
        .str.normalize("NFKC")
        .str.replace(",", ".")
        .str.strip_chars("% ")
        .cast(pl.Float64, strict=False)
    )
    return pl.when(pl.col(name).str.ends_with("%")).then(number / 100).otherwise(number)


def _refuse(table: str, cards: pl.DataFrame, fault: str) -> None:
    if cards.height:
        more = f" {cards.height - 1:,} more card(s) have the same fault." * (cards.height > 1)
        word = cards["form"][0] or cards["lemma"][0] or ""
        raise WuglabError(f"{table}, line {cards['line'][0]}: the card {word!r} {fault}{more}")
