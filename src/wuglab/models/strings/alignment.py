"""Split a lemma and its form around a shared core: what comes before is the head, what follows the tail.

    swing -> swung        ''  sw   ing -> ung
    bris  -> do bhriseas  'b' -> 'do bh'   ris   '' -> 'eas'

A pair is split without regard to any other pair, or leaving a lexeme out would not be exact.
"""

import numpy as np
import polars as pl

from wuglab.models.strings.arrays import PADDING, backwards, blocks
from wuglab.models.strings.letters import is_consonant

_STEM = 3  # Letters that must follow an infix for it to count as a prefix of the stem.


def longest_stretch(old: str, new: str) -> tuple[int, int, int]:
    """The first of the longest stretches that two strings share: (start in old, start in new, length)."""
    start = size = 0
    for at in range(len(old)):
        while at + size < len(old) and old[at : at + size + 1] in new:
            start, size = at, size + 1
    return start, new.find(old[start : start + size]), size


def split(lemmas: pl.Series, forms: pl.Series) -> pl.DataFrame:
    """`head_old`, `head_new`, `tail_old` and `tail_new` of each pair. Heads are spelt backwards.

    The core starts as the longest shared stretch. It then moves, so that one kind of change always falls on
    one side, however long the word: an inserted consonant (Irish *b-h-ris*, Dutch *aan-ge-beld*) belongs to
    the head, and any other change inside the word (*s-a-ng*) to the tail.
    """
    core = _longest_stretches(lemmas, forms)
    for side, move in (("head", _move_left), ("tail", _move_right)):
        pairs = _around(lemmas, forms, core).select(old=f"{side}_old", new=f"{side}_new").with_row_index()
        changes = pairs.filter(pl.col("old") != "", pl.col("new") != "").group_by("old", "new").agg("index")
        for number, (old, new) in enumerate(changes.select("old", "new").iter_rows()):
            if found := move(old, new):
                chosen = changes["index"][number].to_numpy()
                skip = np.array(found[:2])[:, None]
                core[:2, chosen] += skip + core[2, chosen] if side == "tail" else -skip - found[2]
                core[2, chosen] = found[2]
    parts = _around(lemmas, forms, core)
    # A doubled last consonant (stop-p-ed) leaves the core, so that its rule can see it.
    last = lemmas.str.tail(1)
    consonants = [letter for letter in last.unique() if letter and is_consonant(letter)]
    doubled = (parts["tail_old"] == "") & (parts["tail_new"].str.head(1) == last) & last.is_in(consonants)
    extra = pl.when(doubled & pl.Series(core[2] > 1)).then(last).otherwise(pl.lit(""))
    return parts.with_columns(tail_old=extra + pl.col("tail_old"), tail_new=extra + pl.col("tail_new"))


def _is_infix(old_gap: int, new_gap: str) -> bool:
    return old_gap == 0 and any(map(is_consonant, new_gap))


def _move_left(old: str, new: str) -> tuple[int, int, int] | None:
    """The outermost shared stretch of a head that can be reached without crossing an infix."""
    at_old, at_new, size = longest_stretch(old, new)
    if not size or _is_infix(at_old, new[:at_new]):
        return None
    further = _move_left(old[at_old + size :], new[at_new + size :])
    if further is None:
        return at_old, at_new, size
    return at_old + size + further[0], at_new + size + further[1], further[2]


def _move_right(old: str, new: str) -> tuple[int, int, int] | None:
    """The stem, if the tail starts with an infix and a stem."""
    if len(old) < _STEM:
        return None
    at_old, at_new, size = longest_stretch(old, new)
    return (at_old, at_new, size) if size >= _STEM and _is_infix(at_old, new[:at_new]) else None


def _longest_stretches(lemmas: pl.Series, forms: pl.Series) -> np.ndarray:
    """`longest_stretch` of many pairs at once, as a (3, pair) matrix."""
    core = np.zeros((3, len(lemmas)), np.int64)
    for chosen, lemma, form in blocks(lemmas, forms):
        lemma = np.where(lemma == PADDING, PADDING - 1, lemma)
        run = np.zeros((len(form) + 1, len(chosen)), np.int16)  # Shared letters from here on.
        best = np.zeros((3, len(chosen)), np.int64)
        for at in reversed(range(len(lemma))):
            run[:-1] = (run[1:] + 1) * (form == lemma[at])
            size = run.max(axis=0)
            better = size >= best[2]
            best[:, better] = np.broadcast_arrays(at, run[:, better].argmax(axis=0), size[better])
        core[:, chosen] = best
    return core


def _around(lemmas: pl.Series, forms: pl.Series, core: np.ndarray) -> pl.DataFrame:
    pairs = pl.DataFrame({"old": lemmas, "new": forms, "old_at": core[0], "new_at": core[1], "size": core[2]})
    parts = pairs.select(
        part
        for word, at in (("old", pl.col("old_at")), ("new", pl.col("new_at")))
        for part in (
            pl.col(word).str.slice(0, at).alias(f"head_{word}"),
            pl.col(word).str.slice(at + pl.col("size")).alias(f"tail_{word}"),
        )
    )
    return parts.select(backwards(parts["head_old"]), backwards(parts["head_new"]), "tail_old", "tail_new")
