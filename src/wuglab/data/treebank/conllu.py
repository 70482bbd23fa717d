"""The CoNLL-U format, parsed a few megabytes at a time."""

from collections.abc import Iterator
from typing import IO

import polars as pl

from wuglab.data.io.files import not_text
from wuglab.data.io.limits import LINE_LENGTH, refuse_past
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

CHUNK_CHARACTERS = 4_000_000
_COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "extra"]
_HEADER = "\t".join(_COLUMNS) + "\n"
_FEATS = r"^(_|[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*)$"
_ID = r"^(?<first>[1-9][0-9]{0,5})(?:-(?<last>[1-9][0-9]{0,5}))?$"
_EMPTY_NODE = r"^[0-9]+\.[0-9]+$"

# A sentence starts where the IDs start again, so a missing or a stray blank line does no harm.
_POSITION = 2 * pl.col("id") + pl.col("last").is_null()
SENTENCE_STARTS = _POSITION.le(_POSITION.shift()).fill_null(False)


def parse_conllu(stream: IO[str], name: str, max_characters: int | None = None) -> Iterator[pl.DataFrame]:
    """Yield the words of one file, in chunks.

    The columns are id, last, form, lemma, upos, feats, head, deprel and space (after the word). `last`
    is null except in a contraction's row (`1-2 del`). Comments and empty nodes (`5.1`) are dropped.
    Broken lines are left out with a note, unless they outnumber the sound ones.
    """
    first_line, characters, sound, broken = 1, 0, 0, 0
    examples: list[str] = []
    while text := stream.read(CHUNK_CHARACTERS):
        if "\0" in text[:4]:  # UTF-16 without its byte-order mark passes for UTF-8.
            raise not_text(name, "utf-8")
        rest = stream.readline(LINE_LENGTH + 1)
        characters += len(text) + len(rest)
        refuse_past(max_characters or characters, characters, name, "characters", "Give a part of it.")
        lines = pl.read_csv(
            "".join([_HEADER, text, rest]).encode(),
            separator="\t",
            columns=[name for name in _COLUMNS if name not in ("xpos", "deps")],
            quote_char=None,
            infer_schema=False,
            truncate_ragged_lines=True,
        ).with_row_index("line", first_line)
        first_line += lines.height
        where = f"{name}, line {first_line - 1}"
        refuse_past(LINE_LENGTH, len(rest), where, "characters", "CoNLL-U has one word a line.")

        rows = _checked(lines)
        faulty = rows.select("line", "fault").drop_nulls()
        broken += faulty.height
        sound += rows.height - faulty.height
        examples += [f"line {line} ({fault})" for line, fault in faulty.head(3 - len(examples)).rows()]
        if broken > sound:
            raise WuglabError(
                f"{name}: most lines are not CoNLL-U: {', '.join(examples)}. "
                "A word's line has ten columns, separated by tabs, with _ in those that are empty."
            )
        yield rows.filter(pl.col("fault").is_null(), pl.col("id").is_not_null()).drop("line", "fault")
    if broken:
        log.warning(f"{name}: left out {broken:,} broken line(s): {', '.join(examples)}")


def _checked(lines: pl.DataFrame) -> pl.DataFrame:
    """Every line that should hold a word, and what is wrong with it, if anything."""
    # A chunk has a few hundred distinct IDs and FEATS, so only those are examined.
    key = pl.col("key")
    ids = (
        lines.select(pl.col("id").unique())
        # A byte-order mark turns up in mid-file where files were concatenated.
        .with_columns(key=pl.col("id").fill_null("").str.replace("^\ufeff", "").str.strip_chars())
        .filter(~key.str.starts_with("#"))
        .select("id", key.str.extract_groups(_ID), blank=key == "", node=key.str.contains(_EMPTY_NODE))
        .unnest("key")
        .with_columns(pl.col("first", "last").cast(pl.UInt32))
    )
    feats = lines["feats"].unique().str.strip_chars().replace("", "_")
    malformed = feats.filter(~feats.str.contains(_FEATS))
    fault = (
        pl.when(pl.col("misc").is_null())
        .then(pl.lit("fewer than 10 columns"))
        .when(pl.col("extra").str.strip_chars() != "")
        .then(pl.lit("more than 10 columns"))
        .when(pl.col("first").is_null(), ~pl.col("node"))
        .then(pl.lit("malformed ID"))
        .when(pl.col("parent").is_null(), pl.col("head") != "_")
        .then(pl.lit("malformed HEAD"))
        .when(pl.col("feats").is_in(malformed.implode()))
        .then(pl.lit("malformed FEATS"))
    )
    fields = pl.col("form", "lemma", "upos", "feats", "head", "deprel")
    word = pl.col("id", "form")
    return (
        lines.lazy()
        .filter(~pl.all_horizontal(word == word.shift()).fill_null(False))  # A line that is there twice.
        .join(ids.lazy(), on="id", nulls_equal=True, maintain_order="left")
        .with_columns(fields.str.strip_chars().fill_null(""))
        .filter(~pl.col("blank") | (pl.col("form") != ""))
        .with_columns(fields.replace("", "_"))
        .with_columns(parent=pl.col("head").cast(pl.UInt32, strict=False))
        .select(
            "line",
            pl.col("first").alias("id"),
            "last",
            pl.col("form", "lemma").str.normalize("NFC"),
            "upos",
            "feats",
            pl.col("parent").alias("head"),
            "deprel",
            space=~pl.col("misc").str.contains("SpaceAfter=No", literal=True),
            fault=fault,
        )
        .collect(engine="in-memory")
    )
