"""The stretches that two words share, longest first, for many pairs at once."""

from enum import Enum

import numpy as np

from wuglab.models.patterns.keys import distinct, greatest, starts
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Ints, ranges

_COMPARED = 1 << 22  # Pairs of symbols at once.
_CONSONANT = 4  # For how many vowels one counts, in the search for a root.


class Lean(Enum):
    """Which stretch to keep, of several that are about as good."""

    FIRST = 1
    LAST = 2
    CONSONANTS = 3


def shared_stretches(words: Words, begin: Ints, end: Ints, lean: Lean) -> tuple[Ints, Ints, Ints]:
    """The longest stretch that two spans share, and so on to its left and right: (pair, places, length)."""
    open_ = np.flatnonzero((begin < end).all(axis=0))
    if not len(open_):
        return open_, begin[:, :0], open_
    begin, end = begin[:, open_], end[:, open_]
    kind, first = distinct(*map(words.hashes, begin, end))
    low, high = begin[:, first], end[:, first]
    shares, at, size = _longest(words, low, high, lean)
    side, places, sizes = shared_stretches(
        words, np.hstack([low[:, shares], at + size]), np.hstack([at, high[:, shares]]), lean
    )
    owner = np.append(shares, np.tile(shares, 2)[side])
    offsets, sizes = np.hstack([at, places]) - low[:, owner], np.append(size, sizes)
    order = np.lexsort((offsets[0], owner))
    counts = np.bincount(owner, minlength=len(first))
    pair, row = ranges(starts(counts)[kind], counts.cumsum()[kind])
    return open_[pair], begin[:, pair] + offsets[:, order[row]], sizes[order[row]]


def _longest(words: Words, begin: Ints, end: Ints, lean: Lean) -> tuple[Ints, Ints, Ints]:
    """The spans that share a stretch, with the places and the length of the longest.

    Of several, it is the one that leaves the fewest edits: *n*, not *e*, in (prom)*en* and (prom)*ənE*.
    If that leaves a tie, it is the first, unless `lean` says otherwise.
    """
    lengths, found = end - begin, []
    padded = (lengths + 3) // 4 * 4
    shape, example = distinct(*padded)
    for number, sizes in enumerate(padded[:, example].T):
        alike = np.flatnonzero(shape == number)
        for chosen in np.array_split(alike, len(alike) * sizes.prod() // _COMPARED + 1):
            one, other = (
                np.where(places < end[side, chosen], words.symbols.take(places, mode="clip"), -1 - side)
                for side, size in enumerate(sizes)
                for places in [begin[side, chosen] + np.arange(size)[:, None]]
            )
            equal = one[:, None] == other  # (symbol of one, symbol of the other, pair)
            equal[1:, 1:] &= ~equal[:-1, :-1]  # Only where a stretch begins.
            i, j, pair = np.unravel_index(np.flatnonzero(equal), equal.shape)
            found.append(np.array([chosen[pair], i, j]))
    owner, offsets = (table := np.hstack(found))[0], table[1:]
    at, rest = begin[:, owner] + offsets, lengths[:, owner] - offsets
    size = words.agreement(at[0], at[1], rest.min(axis=0), 1)
    edits = offsets.max(axis=0) + rest.max(axis=0)
    worth, place = size, (offsets[0] << 16) + offsets[1]
    if lean is Lean.CONSONANTS:
        worth = size + _CONSONANT * (words.consonants[at[0] + size] - words.consonants[at[0]])
    merit = (worth << 48) - (edits << 32) + (place if lean is Lean.LAST else -place)
    best = np.flatnonzero(merit == greatest(merit, owner, len(shape))[owner])
    return owner[best], at[:, best], size[best]
