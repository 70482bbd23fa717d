"""The CoNLL-U format, parsed a few megabytes at a time."""

import logging
from collections.abc import Iterator
from typing import IO

import polars as pl

from wuglab.data.limits import LINE_LENGTH, refuse_past
from wuglab.errors import WuglabError

log = logging.getLogger(__name__)

CHUNK_CHARACTERS = 4_000_000
_COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc", "extra"]
_PADDING = " \t\r\ufeff"  # A byte-order mark turns up mid-file where files were concatenated.
_FEATS = r"^(_|[^=|]+=[^=|]+(\|[^=|]+=[^=|]+)*)$"


def parse_conllu(stream: IO[str], name: str, max_characters: int | None = None) -> Iterator[pl.DataFrame]:
    """Yield the words of one file, in chunks.

    The columns are id, last, form, lemma, upos, feats, head, deprel and space (after the word). `last`
    is null except in a contraction's row (`1-2 del`). Comments and empty nodes (`5.1`) are dropped.
    Broken lines are left out with a note, unless they outnumber the sound ones.
    """
    first_line, characters, sound, broken = 1, 0, 0, 0
    examples: list[str] = []
    while text := stream.read(CHUNK_CHARACTERS):
        text += stream.readline(LINE_LENGTH)
        characters += len(text)
        refuse_past(max_characters or characters, characters, name, "characters", "Give a part of it.")
        lines = pl.read_lines(text.encode(), name="text", row_index_name="line")
        lines = lines.with_columns(pl.col("line") + first_line)
        first_line += lines.height
        too_long = lines.filter(pl.col("text").str.len_bytes() >= LINE_LENGTH)
        if too_long.height:
            raise WuglabError(
                f"{name}, line {too_long['line'][0]}: over {LINE_LENGTH:,} bytes long. "
                "CoNLL-U has one word a line."
            )
        rows = _split(lines)
        faulty = rows.filter(pl.col("fault").is_not_null())
        broken += faulty.height
        sound += rows.height - faulty.height
        examples += [f"line {line} ({fault})" for line, fault in faulty["line", "fault"].head(3).rows()]
        if broken > sound:
            raise WuglabError(
                f"{name}: most lines are not CoNLL-U: {', '.join(examples[:3])}. "
                "A word's line has ten columns, separated by tabs."
            )
        yield rows.filter(pl.col("fault").is_null(), pl.col("id").is_not_null()).drop("line", "fault")
    if broken:
        log.warning(f"{name}: left out {broken:,} broken line(s): {', '.join(examples[:3])}")


def _split(lines: pl.DataFrame) -> pl.DataFrame:
    """The fields of every line that should hold a word, and what is wrong with it, if anything."""
    text, key = pl.col("text"), pl.col("id")
    number = key.str.splitn("-", 2).struct

    def field(name: str) -> pl.Expr:
        value = pl.col(name).str.strip_chars(_PADDING)
        return pl.when(value != "").then(value).otherwise(pl.lit("_")).alias(name)

    rows = (
        lines.lazy()
        .with_columns(text.str.strip_chars_start(_PADDING))
        .filter(text != "", ~text.str.starts_with("#"), text.ne_missing(text.shift()))
        .select("line", text.str.splitn("\t", len(_COLUMNS)).struct.rename_fields(_COLUMNS).struct.unnest())
        .select(
            "line", "misc", "extra", *map(field, ["id", "form", "lemma", "upos", "feats", "head", "deprel"])
        )
        .with_columns(
            number[0].cast(pl.UInt32, strict=False).alias("first"),
            number[1].cast(pl.UInt32, strict=False).alias("last"),
            pl.col("head").cast(pl.UInt32, strict=False).alias("parent"),
        )
        .collect()
    )
    feats = rows["feats"].unique()
    fault = (
        pl.when(pl.col("misc").is_null())
        .then(pl.lit("fewer than 10 columns"))
        .when(pl.col("extra").str.strip_chars(_PADDING) != "")
        .then(pl.lit("more than 10 columns"))
        .when(~key.str.contains(r"^([1-9][0-9]{0,5}(-[1-9][0-9]{0,5})?|[0-9]+\.[0-9]+)$"))
        .then(pl.lit("malformed ID"))
        .when(pl.col("parent").is_null(), pl.col("head") != "_")
        .then(pl.lit("malformed HEAD"))
        .when(pl.col("feats").is_in(feats.filter(~feats.str.contains(_FEATS)).implode()))
        .then(pl.lit("malformed FEATS"))
    )
    return rows.select(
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
