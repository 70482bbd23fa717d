"""What each form does to the end of its lemma, and how well the rest of the lexicon would foresee that.

Only the end counts, since a prefix displaces what happens at the front: *ge-dacht*, but *be-dacht*.
"""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix
from rapidfuzz.process import cpdist

from wuglab.data.lexicon.lexemes import LEXEME, with_homonym
from wuglab.models.strings.alignment import split
from wuglab.models.syntax.phrases import WHOLE, take_apart

RARE = 0.25  # A change with a lower chance is the lexeme's own, and a relative would give it away.
_FEW = 0.03
_ENDINGS = (2, 6)  # A change is compared among the lemmas that end in so many of the same letters.
_SHORTEST_STEM = 4
_SAME_BEGINNING = 2


def inflection(rows: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The lexemes, and their changes.

    A lexeme has the `word` that inflects, which may be `apart` from the rest of its lemma, and an `id`. The
    lower that is, the better it stands for a family: whole, short, and early in the alphabet. A change has
    `id`, `cell`, `form`, a number for the `change`, its `size`, and whether the form is `inflected` at all.
    """
    rows = with_homonym(rows)
    apart = take_apart(rows.select("lemma", "tags", "form"))
    rows = rows.select(*LEXEME, cell=pl.struct("pos", "tags").rank("dense")).hstack(
        apart.select(
            word=pl.coalesce("head", "lemma").str.to_lowercase(),
            form=pl.col("word").str.to_lowercase(),
            apart=pl.col("head").is_not_null(),
            fits=pl.col("head").is_null() | (pl.col("order") != WHOLE),
        )
    )
    lexemes = (
        rows.group_by(LEXEME)
        .agg(pl.col("word", "apart").min())
        .sort("apart", pl.col("lemma").str.len_chars(), *LEXEME)
        .with_row_index("id")
    )
    rows = rows.filter("fits").select(*LEXEME, "cell", "form").join(lexemes, on=LEXEME)
    ends = _ends(rows["word"], rows["form"])
    return lexemes, rows.select(
        "id",
        "cell",
        "form",
        change=ends.select(pl.struct(rows["cell"], "tail_old", "tail_new").hash().rank("dense")).to_series(),
        size=ends["tail_old"].str.len_chars().clip(*_ENDINGS),
        inflected=pl.col("form") != pl.col("word"),
    )


def _ends(words: pl.Series, forms: pl.Series) -> pl.DataFrame:
    """`tail_old` and `tail_new`. Only a form that changes the beginning of its word needs aligning."""
    shared = cpdist(words.to_list(), forms.to_list(), scorer=Prefix.similarity, dtype=np.int64)
    ends = pl.select(
        tail_old=pl.lit(words).str.slice(pl.lit(shared)), tail_new=pl.lit(forms).str.slice(pl.lit(shared))
    )
    changed = np.flatnonzero(shared < _SAME_BEGINNING)
    aligned = split(words.gather(changed), forms.gather(changed))
    return pl.DataFrame([column.scatter(changed, aligned[column.name]) for column in ends])


def with_chance(changes: pl.DataFrame, lexemes: pl.DataFrame, cuts: pl.DataFrame) -> pl.DataFrame:
    """Add `chance`: the share of the other stems with a lemma's ending that make its change in that cell.

    It is high for *stopped* and *parezco*, which follow from the ending, and low for *tuve* and *sang*.
    Lemmas of one stem count once, since they may be a family; `makers` is how many of them make the change.
    A change is `unusual` if it is rare, or if few other stems make it, whatever their ending (*bound*).
    """
    shared = cuts.filter("crowded").group_by("id").agg(shared=pl.col("root").str.len_chars().max())
    words = lexemes.select("id", "word").join(shared, on="id", how="left", maintain_order="left")
    cell, change = changes["cell"].to_numpy(), changes["change"].to_numpy()
    lexeme, size = changes["id"].to_numpy(), changes["size"].to_numpy()
    everywhere, in_cell = np.bincount(change)[change], np.bincount(cell)[cell]
    chance, makers = np.zeros(len(cell)), np.zeros(len(cell), np.int64)
    for letters in range(_ENDINGS[0], _ENDINGS[1] + 1):
        # A short change may follow from the letter before it too: Dutch *-te* comes after a voiceless one.
        own = np.flatnonzero((size == letters) | ((size < letters) & (letters < _SHORTEST_STEM)))
        least = max(letters + 1, _SHORTEST_STEM)
        stem = pl.max_horizontal(pl.col("shared") + 1, least)
        lengths = {"ending": pl.lit(letters), "least": pl.lit(least), "stem": stem}
        ends = words.select(**{name: pl.col("word").str.tail(n).rank("dense") for name, n in lengths.items()})
        every = changes.select("cell", "change").hstack(ends[lexeme])
        asked = every[own]
        peers = every.filter(pl.col("ending").is_in(asked["ending"].unique().implode()))
        peers = peers.group_by("cell", "ending").agg(peers=pl.col("stem").n_unique())
        found = asked.join(peers, on=["cell", "ending"], how="left", maintain_order="left").select(
            "peers",
            alike=pl.col("stem").n_unique().over("change", "ending"),
            makers=pl.len().over("change", "least"),
        )
        makers[own] = found["makers"]
        elsewhere = (everywhere[own] - makers[own]) / in_cell[own]
        chance[own] = np.maximum(chance[own], (found["alike"] - 1 + elsewhere) / found["peers"])
    chance *= ~_one_base(changes, words["word"])
    unusual = (chance < RARE) | (everywhere - makers < _FEW * in_cell)
    return changes.drop("size").with_columns(chance=chance, makers=makers, unusual=unusual)


def _one_base(changes: pl.DataFrame, words: pl.Series) -> NDArray[np.bool_]:
    """Whether every word that makes a change ends in the shortest of them, as *undergo* ends in *go*.

    Such a base may be too short to count as a stem.
    """
    made = changes.select("change", word=words.gather(changes["id"]))
    shortest = made.group_by("change").agg(base=pl.col("word").get(pl.col("word").str.len_chars().arg_min()))
    made = made.join(shortest, on="change", maintain_order="left")
    return (
        made.select(pl.col("word").str.ends_with(pl.col("base")).all().over("change")).to_series().to_numpy()
    )
