"""A treebank, from a file, a folder, an archive or its name in Universal Dependencies."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import polars as pl

from wuglab.data.io.limits import refuse_past
from wuglab.data.matching.naming import is_ud_name
from wuglab.data.treebank.conllu import SENTENCE_STARTS
from wuglab.data.treebank.files import MAX_UNPACKED_BYTES, TreebankSource, locate
from wuglab.data.treebank.placeholders import placeholder_words
from wuglab.errors import WuglabError

MAX_WORDS = 50_000_000
_TEXT = ["form", "lemma", "upos", "feats", "deprel"]


@dataclass(frozen=True, eq=False)
class Treebank:
    """`words` holds the syntactic words: sentence, id, form, lemma, upos, feats, head, deprel, space.

    `contractions` holds what is written where one token is several words (Spanish *del* for *de el*):
    sentence, id, last, form, space. Text columns are Categorical, which keeps a word under 40 bytes.
    """

    name: str
    language: str | None
    digest: str
    words: pl.DataFrame
    contractions: pl.DataFrame
    named_by_ud: bool = False  # Then its language is sure, and not just a guess from its name.

    @cached_property
    def placeholders(self) -> list[str]:
        """`lemma<TAB>form` for each word whose lemma is only a placeholder, such as `unknown`."""
        return placeholder_words(self.words, self.name)


def read_chunks(source: TreebankSource, encoding: str = "utf-8") -> Iterator[pl.DataFrame]:
    """Stream a treebank of any size, with the columns of `parse_conllu`. Chunks may end in mid-sentence."""
    return locate(source).chunks(encoding)


def read_treebank(source: TreebankSource | Treebank, encoding: str = "utf-8") -> Treebank:
    if isinstance(source, Treebank):
        return source
    files = locate(source)
    categorical = pl.Categorical(pl.Categories.random())
    chunks, size = [], 0
    for chunk in files.chunks(encoding, MAX_UNPACKED_BYTES):
        chunks.append(chunk.with_columns(pl.col(_TEXT).cast(categorical)))
        size += chunk.height
        refuse_past(MAX_WORDS, size, files.name, "words", "Give a part of it.")
    if not size:
        raise WuglabError(f"{files.path} has no words. A treebank is CoNLL-U, with one word a line.")

    is_word = pl.col("last").is_null()
    rows = pl.concat(chunks).select(SENTENCE_STARTS.cum_sum().alias("sentence"), pl.all())
    return Treebank(
        files.name,
        files.language,
        files.digest(),
        rows.filter(is_word).drop("last").rechunk(),
        rows.filter(~is_word).select("sentence", "id", "last", "form", "space"),
        any(map(is_ud_name, [files.name, *files.members[:1]])),
    )
