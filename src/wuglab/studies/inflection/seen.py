"""Which lexemes a model was trained on. Only the others are a wug test.

A model file keeps a short hash of each lemma, so that sharing the model does not hand out the word list.
"""

import base64
import hashlib
from collections.abc import Mapping

import numpy as np
import polars as pl

from wuglab.data.tags import part_of_speech

_HASH = np.dtype("<u8")


def fingerprint(rows: pl.DataFrame) -> dict[str, str]:
    """The lemmas of each part of speech as JSON values, from which no lemma can be read off."""
    groups = _lexemes(rows).unique().sort("pos").partition_by("pos")
    hashes = {own["pos"][0]: _hashes(own["lemma"]).sort().to_numpy().astype(_HASH) for own in groups}
    return {pos: base64.b64encode(own.tobytes()).decode() for pos, own in hashes.items()}


def was_seen(rows: pl.DataFrame, trained: Mapping[str, str]) -> pl.Series:
    """Whether each row's lexeme is in that fingerprint.

    The noun *walk* is another lexeme than the verb. Where the tags of either side name no part of speech,
    or one that the model does not know, the lemma alone decides.
    """
    known = {pos: pl.Series(np.frombuffer(base64.b64decode(text), _HASH)) for pos, text in trained.items()}
    asked = _lexemes(rows)
    lexemes = asked.unique()
    lemma, pos = pl.lit(_hashes(lexemes["lemma"])), pl.col("pos")
    undecided = (pos == "") | ~pos.is_in(list(known))
    matches = [
        lemma.is_in(hashes.implode()) & ((pos == name) | undecided | (name == ""))
        for name, hashes in known.items()
    ]
    found = lexemes.with_columns(seen=pl.any_horizontal(matches))
    return asked.join(found, on=["lemma", "pos"], how="left", maintain_order="left")["seen"]


def _lexemes(rows: pl.DataFrame) -> pl.DataFrame:
    """A model is given only lemmas and tags, so the tags tell the part of speech."""
    parts = {tags: part_of_speech(tags) for tags in rows["tags"].unique()}
    return rows.select("lemma", pos=pl.col("tags").replace_strict(parts, return_dtype=pl.String))


def _hashes(lemmas: pl.Series) -> pl.Series:
    digests = b"".join(hashlib.sha256(lemma.encode()).digest()[: _HASH.itemsize] for lemma in lemmas)
    return pl.Series(np.frombuffer(digests, _HASH))
