"""Which cells are holes: those that the table leaves empty, and those that like lexemes have.

A cell can be absent for a good reason, and the rest of the lexicon shows it in one of three ways. Its tags
never go with the lexeme's (a masculine cell for a feminine noun). The lexeme lacks a whole part of the
paradigm and has the rest (*scissors*). Or even the fullest paradigms mostly lack it (Russian *в лесу*).
"""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.data.io import limits
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.models.cells import sort_tags
from wuglab.models.paradigm.tags import tag_matrix
from wuglab.models.strings.arrays import positions

Flags = NDArray[np.bool_]

CELL = [*LEXEME, "tags"]
MOST_HOLES = 1_000_000
REASONS = (
    "no lexeme of its kind has this cell",
    "the lexeme lacks this whole part of the paradigm and has the rest",
    "few lexemes have this cell",
)
_GRAMMATICAL = re.compile(r"(?i)class|gender|transitiv|valen|aspect|anima|countab|type")
_TENSES = {"PRS", "PST", "FUT"}
_EXPECTED = (
    5  # Two tags exclude each other if they never meet, though chance would have them meet this often.
)
_CURE = "Fill a part of the lexicon, or only its empty cells with `--holes empty`."


def find_holes(lexicon: Lexicon, others: Sequence[Lexicon], which: str) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The holes, and the absent cells that are none, each with its `reason`."""
    empty = lexicon.holes.select(CELL)
    left = empty.clear().with_columns(reason=pl.lit(""))
    wide = lexicon.origin is not None and lexicon.origin.shape != "long"
    if which != "empty" and not (wide and which == "all"):
        absent = _absent(lexicon, others, wide)
        if which == "likely":
            left = absent.drop_nulls("reason")
            absent = absent.filter(pl.col("reason").is_null())
        if wide:
            # A table has a column for every cell, so an empty field may be one that the lexeme cannot have.
            left = left.filter(reason=REASONS[0]).join(empty, on=CELL, how="semi")
            empty = empty.join(left, on=CELL, how="anti")
        else:
            empty = pl.concat([empty, absent.select(CELL)])
    limits.refuse_past(MOST_HOLES, len(empty), lexicon.name, "holes", _CURE)
    return empty.sort(CELL), left.sort(CELL)


def _absent(lexicon: Lexicon, others: Sequence[Lexicon], wide: bool) -> pl.DataFrame:
    """Each cell of a lexeme's part of speech that it lacks, and the `reason` against filling it, if any."""
    sources = [source.entries.with_columns(source=number) for number, source in enumerate([lexicon, *others])]
    entries = pl.concat(part.select("source", *CELL, "state") for part in sources)
    entries = entries.with_columns(key=sort_tags(entries["tags"]))
    described = lexicon.lexemes.with_columns(source=0)
    columns = [name for name in lexicon.lexemes.columns[len(LEXEME) :] if _GRAMMATICAL.search(name)]
    parts = [lexicon.holes.select(CELL).clear().with_columns(reason=pl.lit(""))]
    count = 0
    for pos in lexicon.lexemes["pos"].unique().sort():
        own = entries.filter(pos=pos)
        lexemes = own.select("source", *LEXEME).unique().sort(pl.all()).with_row_index("lexeme")
        cells = own.sort("source", "tags").unique("key", keep="first").sort("key")
        asked = int((lexemes["source"] == 0).sum())
        count += asked * len(cells) - len(own)
        limits.refuse_past(20 * MOST_HOLES, count, lexicon.name, "absent cells", _CURE)
        own = own.join(lexemes, on=["source", *LEXEME])
        at = own["lexeme"].to_numpy(), positions(own["key"], cells["key"])
        named, has = (np.zeros((len(lexemes), len(cells)), bool) for _ in range(2))
        has[at] = (own["state"] == "filled") | ((own["state"] == "hole") & (not wide))
        named[at] = (own["state"] != "hole") | (not wide)
        values = lexemes.join(described, on=["source", *LEXEME], how="left", maintain_order="left")
        reason = _reasons(has, cells["key"].to_list(), _one_hot(values.select(columns), len(lexemes)), wide)
        lexeme, cell = np.nonzero(~named[:asked])
        why = pl.Series([None, *REASONS]).gather(reason[lexeme, cell])
        parts.append(lexemes[lexeme].select(*LEXEME, tags=cells["tags"].gather(cell), reason=why))
    return pl.concat(parts)


def _one_hot(values: pl.DataFrame, size: int) -> Flags:
    flags = [
        (column == value).fill_null(False).to_numpy()
        for column in values
        for value in column.drop_nulls().unique().sort().head(50)
    ]
    return np.array(flags, bool).reshape(-1, size).T


def _reasons(has: Flags, cells: list[str], kinds: Flags, wide: bool) -> NDArray[np.int8]:
    """(lexeme, cell): the number of the reason that applies, counted from 1, or 0."""
    names, tagged = tag_matrix(cells)
    uses = has.astype(np.float32) @ tagged
    foreign = (
        _foreign_tags(uses, has.sum(axis=1), kinds, undecided=not wide).astype(np.float32) @ tagged.T > 0
    )
    foreign &= ~has
    if wide:
        return foreign.astype(np.int8)
    rare = _rare(has, ~foreign)
    tenses = np.array([name.upper() in _TENSES for name in names], bool)
    lacking = _lacking_parts(has, ~foreign & ~rare, uses > 0, tagged, tenses)
    return np.select([foreign, lacking, rare], [1, 2, 3]).astype(np.int8)


def _foreign_tags(uses: np.ndarray, size: np.ndarray, kinds: Flags, undecided: bool) -> Flags:
    """(lexeme, tag): the tag never goes with one of the lexeme's tags, or with its value in another column.

    With `undecided`, a lexeme that shows neither of two such tags gets neither.
    """
    shows = (uses > 0).astype(np.float32)
    share = uses.sum(axis=0) / max(size.sum(), 1)
    # The chance that a tag turns up in one half of a lexeme's cells, if these were drawn at random.
    chance = (1 - (1 - share) ** (size[:, None] // 2)).astype(np.float32)
    expected = chance.T @ chance
    apart = (expected >= _EXPECTED) & (shows.T @ shows <= 0.01 * expected)
    foreign = shows @ apart > 0
    if undecided:
        foreign |= apart.any(axis=0)
    expected = kinds.T @ (1 - (1 - share) ** size[:, None])
    alien = (expected >= _EXPECTED) & (kinds.T @ shows == 0)
    return np.asarray((foreign | (kinds @ alien)) & (uses == 0))


def _rare(has: Flags, possible: Flags) -> Flags:
    """The cells that most of the fullest paradigms lack, or that hardly any lexeme has."""
    rate = has.sum(axis=0) / possible.sum(axis=0).clip(min=1)
    full = has @ rate >= 0.8 * (possible @ rate)
    able = possible[full].sum(axis=0)
    typical = np.median(np.repeat(rate, has.sum(axis=0))) if has.any() else 0
    return np.asarray(((able >= 5) & (has[full].sum(axis=0) < 0.4 * able)) | (rate < 0.05 * typical))


def _lacking_parts(has: Flags, usual: Flags, shows: Flags, tagged: np.ndarray, tenses: Flags) -> Flags:
    """(lexeme, cell): the cell has a tag that the lexeme lacks throughout, and not by chance."""
    gap = usual & ((~shows).astype(np.float32) @ tagged.T > 0)
    whole, known = usual.sum(axis=1), (has & usual).sum(axis=1)
    rest = whole - gap.sum(axis=1)
    log_factorial = np.append(0, np.log(np.arange(1, has.shape[1] + 1)).cumsum())
    chance = np.exp(
        log_factorial[rest]
        - log_factorial[rest - known]
        - log_factorial[whole]
        + log_factorial[whole - known]
    )
    # A small part that keeps to one tense is more likely what was asked for than all that exists.
    large = (3 * rest >= whole) | ((shows & tenses).sum(axis=1) > 1)
    suspect = (known >= 0.75 * rest) & (known > 1) & (chance < 0.1) & large
    incomplete, prior = int((known < whole).sum()), 0.5
    for _ in range(30):  # The share of the incomplete paradigms that are so by nature.
        belief = suspect * prior / (prior + (1 - prior) * chance)
        prior = belief.sum() / (incomplete + 2)
    return np.asarray(gap & (belief > 0.7)[:, None])
