"""Apply the changes of a route to the known form."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.paradigm.examples import Examples
from wuglab.models.paradigm.proportion import Solution, edits, head_change, solve, with_head_of
from wuglab.models.paradigm.words import Words
from wuglab.models.strings.arrays import Ints

_VOTES = {"change": pl.Int64, "form": pl.String} | dict.fromkeys(Solution._fields[1:], pl.Int64)


def cast_votes(words: Words, best: Examples, alike: Examples, word: Ints) -> pl.DataFrame:
    """The `Solution`s of each `change`, given its best example and the word that it is applied to.

    `alike` is the example of the same route that starts most like that word. It may lend its prefix.
    """
    text, votes = words.text, []
    moves = (words.start[best.old] ^ words.start[best.new]) | (
        words.start[alike.old] ^ words.start[alike.new]
    )
    lends = (moves & np.uint64(0xFFFF) != 0) & (best.lexeme != alike.lexeme)
    triples = zip(best.old.tolist(), best.new.tolist(), word.tolist(), strict=True)
    for change, (first, second, third) in enumerate(triples):
        for solution in solve(text[first], text[second], text[third]):
            votes.append((change, *solution))
    lent = np.flatnonzero(lends)
    for change, *five in np.array(
        [lent, *(w[lent] for w in (alike.old, alike.new, best.old, best.new, word))]
    ).T.tolist():
        lender, lender_new, old, new, own = (text[number] for number in five)
        if crossed := with_head_of(head_change(lender, lender_new), old, new, own):
            votes.append((change, *crossed))
    found = pl.DataFrame(list(zip(*votes, strict=True)) or None, _VOTES, orient="col")
    return found.with_columns(pl.col("form").str.normalize("NFC"))


def describe_changes(words: Words, best: Examples) -> NDArray[np.float32]:
    """(change, feature): the letters replaced at the end, and the number and size of the other edits."""
    pairs, pair = np.unique(best.old << 32 | best.new, return_inverse=True)
    old, new = (part.tolist() for part in np.divmod(pairs, 1 << 32))
    described = [_describe(words.text[a], words.text[b]) for a, b in zip(old, new, strict=True)]
    return np.array(described, np.float32).reshape(-1, 6)[pair]


def _describe(old: str, new: str) -> tuple[float, ...]:
    changes = edits(old, new)
    if not changes:
        return 0, 0, 0, 0, 0, 1
    places, lost, gained = zip(*changes, strict=True)
    at_end, at_start = places[-1] + len(lost[-1]) == len(old), places[0] == 0
    inside = max(len(changes) - at_end - at_start, 0)
    sizes = len("".join(lost)) ** 0.5 / 2, len("".join(gained)) ** 0.5 / 2
    return len(lost[-1]) * at_end, at_start, min(inside, 3), *sizes, 0
