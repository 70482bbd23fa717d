"""A frequency list from corpora. Workers count batches, and only the totals are kept."""

import pickle
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from wuglab.data.matching.language import lower_case, matching_keys
from wuglab.execution import Pool
from wuglab.progress import progress
from wuglab.studies.counting.corpus import Batch, Corpus, Sentences, read_batches
from wuglab.studies.counting.phrases import Integers, Phrases
from wuglab.studies.counting.tokens import is_word, tokenize
from wuglab.studies.counting.wikipedia import Articles
from wuglab.studies.counting.wikitext import prose

_SMALL_BYTES = 300_000  # Counted sooner than a worker starts.
_PENDING_ROWS = 500_000
_NO_WORDS = pl.DataFrame(schema={"word": pl.String, "from_treebank": pl.Boolean, "count": pl.Int64})


@dataclass(frozen=True)
class Counts:
    """`table` has `word` and `count`, commonest first, for the words and the phrases that occur.

    `tokens` and `types` are of the words alone.
    """

    table: pl.DataFrame
    tokens: int
    types: int
    articles: int
    phrases_sought: int
    phrases_found: int


@dataclass(frozen=True)
class _Tally:
    words: pl.DataFrame
    phrase_nodes: Integers
    articles: int


def count_corpora(
    corpora: Sequence[Corpus], forms: pl.Series, language: str | None, encoding: str, jobs: int | None
) -> Counts:
    """Count every word, and those of a lexicon's `forms` that are more than one token."""
    size = sum(corpus.path.stat().st_size for corpus in corpora)
    pool = Pool(jobs, tasks=1) if jobs == 1 or size < _SMALL_BYTES else Pool(jobs, preload=(__name__,))
    with pool, TemporaryDirectory() as scratch, progress("Counting", size) as advance:
        sought = _phrases_among(forms, language)
        phrases = Phrases.of(sought["tokens"])
        index = Path(scratch, "phrases")  # Too large to send along with every batch.
        index.write_bytes(pickle.dumps(phrases))
        tables, pending, articles = [_NO_WORDS], 0, 0
        visits = np.zeros(phrases.nodes, np.int64)
        batches = (batch for corpus in corpora for batch in read_batches(corpus, encoding, advance))
        for tally in pool.map(partial(_count, language, index), batches):
            np.add.at(visits, tally.phrase_nodes, 1)
            articles += tally.articles
            tables.append(tally.words)
            pending += len(tally.words)
            if pending > max(_PENDING_ROWS, len(tables[0])):
                tables, pending = [_summed(pl.concat(tables))], 0

    spelling = lower_case(pl.col("word").str.normalize("NFC"), language).str.replace_all("’", "'")
    words = _summed(pl.concat(tables)).filter(is_word(pl.col("word"))).with_columns(spelling)
    found = sought.select(spelling, count=pl.Series(visits[phrases.ends])).filter(pl.col("count") > 0)
    tokens, types = int(words["count"].sum()), words["word"].n_unique()
    if len(found):  # A treebank may have a phrase as one token, which must not count twice.
        is_phrase = matching_keys(words["word"], language).is_in(sought["key"].implode())
        words = words.filter(~(is_phrase & words["from_treebank"]))
    table = _summed(pl.concat([words.drop("from_treebank"), found]))
    table = table.sort("count", "word", descending=[True, False])
    return Counts(table, tokens, types, articles, len(sought), len(found))


def _phrases_among(forms: pl.Series, language: str | None) -> pl.DataFrame:
    """The forms that counting words would miss: a `word` for each matching `key`, with its `tokens`' keys."""
    table = forms.unique().to_frame("word").filter(is_word(pl.col("word"))).sort("word")
    table = table.with_columns(tokens=tokenize(table["word"], language))
    table = table.filter(pl.col("tokens").list.first() != pl.col("word"))
    table = table.with_columns(key=matching_keys(table["word"], language))
    table = table.unique("key", keep="first", maintain_order=True).explode("tokens")
    table = table.with_columns(tokens=_keys(table["tokens"], language))
    return table.group_by("word", "key", maintain_order=True).agg("tokens")


def _count(language: str | None, index: Path, batch: Batch) -> _Tally:
    articles = 0
    if isinstance(batch, Articles):
        articles = len(batch.wikitexts)
        batch = "\n".join(prose(wikitext, batch.hidden_namespaces) for wikitext in batch.wikitexts)
    from_treebank = isinstance(batch, Sentences)
    tokens = tokenize(pl.Series([batch.text if isinstance(batch, Sentences) else batch]), language)[0]
    words = batch.tokens if isinstance(batch, Sentences) else tokens
    table = words.rename("word").value_counts()
    table = table.select("word", from_treebank=from_treebank, count=pl.col("count").cast(pl.Int64))
    phrases = _load(index)
    nodes = phrases.find(_keys(tokens, language)) if phrases.nodes else np.zeros(0, np.int64)
    return _Tally(table, nodes, articles)


@lru_cache(maxsize=1)
def _load(index: Path) -> Phrases:
    phrases: Phrases = pickle.loads(index.read_bytes())
    return phrases


def _keys(tokens: pl.Series, language: str | None) -> pl.Series:
    distinct = tokens.unique()
    return tokens.replace(distinct, matching_keys(distinct, language))


def _summed(table: pl.DataFrame) -> pl.DataFrame:
    return table.group_by(pl.exclude("count")).agg(pl.col("count").sum())
