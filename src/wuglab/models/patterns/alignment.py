"""What changes between two forms, and what stays.

    chantons ~ chanter    ons ⇌ er after the kept chant
    geben ~ gegeben       ∅ ⇌ ge before the kept geben
    kataba ~ yaktubu      ∅ ⇌ ya, a ⇌ ∅, a ⇌ u and a ⇌ u around the kept k, t and b

The changes, in their order, are the pair's alternation.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wuglab.models.analogy.arrays import Ints, ranges
from wuglab.models.patterns.keys import Bools, Keys, distinct, greatest, mix, run_starts, starts
from wuglab.models.patterns.words import Words

_COMMONER = 4  # How many commoner alternations a pair of forms tries.
_COMPARED = 1 << 22  # Pairs of symbols at once.


@dataclass(frozen=True)
class Alignments:
    """The steps of many pairs of forms, pair after pair. A step is a change and then a kept stretch.

    Only a pair's first and last change can be empty. Its last step keeps nothing.
    """

    steps: Ints
    """How many steps each pair has."""
    begin: Ints
    """(form, pair): the place of the two forms."""
    kept: Ints
    """(form, step): the place of the kept stretch."""
    size: Ints
    """Its length."""

    @cached_property
    def first(self) -> Ints:
        return starts(self.steps)

    @cached_property
    def owner(self) -> Ints:
        return np.repeat(np.arange(len(self.steps)), self.steps)

    @cached_property
    def ordinal(self) -> Ints:
        return np.arange(len(self.size)) - self.first[self.owner]

    @cached_property
    def changed(self) -> Ints:
        """(form, step): the place of the change, which ends at `kept`."""
        places = np.roll(self.kept + self.size, 1, axis=1)
        places[:, self.first] = self.begin
        return places

    @property
    def changes(self) -> Bools:
        """Whether each step changes anything."""
        return np.asarray((self.changed < self.kept).any(axis=0))

    def take(self, pairs: Ints) -> "Alignments":
        _, steps = ranges(self.first[pairs], self.first[pairs] + self.steps[pairs])
        return Alignments(self.steps[pairs], self.begin[:, pairs], self.kept[:, steps], self.size[steps])

    def alternations(self, words: Words) -> Keys:
        sides = (words.hashes(*span) for span in zip(self.changed, self.kept, strict=True))
        return np.add.reduceat(mix(self.ordinal, *sides), self.first)


def align(words: Words, forms: Ints, group: Ints, weight: Ints | None = None) -> tuple[Alignments, Ints]:
    """Align (form, pair) pairs of words, and number the alternations within each `group`.

    A pair keeps its shared beginning and ending, and between them the longest shared stretches. That would
    take *gegeben* for *ge-ge-ben*. So a pair then adopts any commoner alternation of its group that fits it.
    """
    aligned = _by_itself(words, forms)
    number, example = distinct(group, aligned.alternations(words))
    counts = np.bincount(number, weight)
    # Alternations that fit the same pair add and remove the same symbols, so few are worth trying.
    family, _ = distinct(group[example], np.subtract(*words.bag[forms[:, example]]))
    order = np.lexsort((aligned.steps[example], -counts, family))
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    top = run_starts(family[order])[family]
    doubtful = np.flatnonzero((place > top)[number])
    if not len(doubtful):
        return aligned, number

    changes: dict[int, list[tuple[str, str]]] = {}
    adopters, found = [], []
    texts = (words.strings(words.start[side], words.stop[side]) for side in forms[:, doubtful])
    rivals = zip(top[number[doubtful]].tolist(), place[number[doubtful]].tolist(), strict=True)
    for pair, one, other, (best, own) in zip(doubtful.tolist(), *texts, rivals, strict=True):
        for rank in range(best, min(own, best + _COMMONER)):
            if rank not in changes:
                changes[rank] = _changes(words, aligned, example[order[rank]])
            if steps := _fit(one, other, changes[rank], 0, 0, set()):
                adopters.append(pair)
                found.append(steps)
                number[pair] = order[rank]
                break
    return _replaced(aligned, np.array(adopters, np.int64), found), distinct(number)[0]


def _by_itself(words: Words, forms: Ints) -> Alignments:
    begin, end = words.start[forms], words.stop[forms]
    head, tail = words.shared_ends(*forms)
    owner, kept, size = _shared_stretches(words, begin + head, end - tail)
    inner = np.bincount(owner, minlength=len(head))
    steps = (head > 0) + inner + (tail > 0) + 1
    first = starts(steps)
    table = np.zeros((3, steps.sum()), np.int64)
    # Where a pair has no shared beginning or ending, a later write takes that step's place.
    table[:2, first], table[2, first] = begin, head
    between = (first + (head > 0) - starts(inner))[owner] + np.arange(len(owner))
    table[:2, between], table[2, between] = kept, size
    last = first + steps - 1
    table[:2, last - (tail > 0)], table[2, last - (tail > 0)] = end - tail, tail
    table[:2, last], table[2, last] = end, 0
    return Alignments(steps, begin, table[:2], table[2])


def _shared_stretches(words: Words, begin: Ints, end: Ints) -> tuple[Ints, Ints, Ints]:
    """The longest stretch that two spans share, and so on to its left and right: (pair, places, length)."""
    open_ = np.flatnonzero((begin < end).all(axis=0))
    if not len(open_):
        return open_, begin[:, :0], open_
    begin, end = begin[:, open_], end[:, open_]
    kind, first = distinct(*map(words.hashes, begin, end))
    low, high = begin[:, first], end[:, first]
    shares, at, size = _longest(words, low, high)
    side, places, sizes = _shared_stretches(
        words, np.hstack([low[:, shares], at + size]), np.hstack([at, high[:, shares]])
    )
    owner = np.append(shares, np.tile(shares, 2)[side])
    offsets, sizes = np.hstack([at, places]) - low[:, owner], np.append(size, sizes)
    order = np.lexsort((offsets[0], owner))
    counts = np.bincount(owner, minlength=len(first))
    pair, row = ranges(starts(counts)[kind], counts.cumsum()[kind])
    return open_[pair], begin[:, pair] + offsets[:, order[row]], sizes[order[row]]


def _longest(words: Words, begin: Ints, end: Ints) -> tuple[Ints, Ints, Ints]:
    """The spans that share a stretch, with the places and the length of the longest.

    Of several, it is the one that leaves the fewest edits: *n*, not *e*, in (prom)*en* and (prom)*ənE*.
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
    merit = (size << 48) - (edits << 32) - (offsets[0] << 16) - offsets[1]
    best = np.flatnonzero(merit == greatest(merit, owner, len(shape))[owner])
    return owner[best], at[:, best], size[best]


def _changes(words: Words, aligned: Alignments, pair: int) -> list[tuple[str, str]]:
    steps = slice(aligned.first[pair], aligned.first[pair] + aligned.steps[pair])
    return list(zip(*map(words.strings, aligned.changed[:, steps], aligned.kept[:, steps]), strict=True))


def _fit(
    one: str, other: str, changes: list[tuple[str, str]], i: int, j: int, dead: set[tuple[int, int]]
) -> list[tuple[int, int, int]] | None:
    """The steps by which these changes turn `one[i:]` into `other[j:]`, if they can."""
    old, new = changes[0]
    if not (one.startswith(old, i) and other.startswith(new, j)) or (i, len(changes)) in dead:
        return None
    dead.add((i, len(changes)))
    i, j = i + len(old), j + len(new)
    if len(changes) == 1:
        return [(i, j, 0)] if (i, j) == (len(one), len(other)) else None
    shared, most = 0, min(len(one) - i, len(other) - j)
    while shared < most and one[i + shared] == other[j + shared]:
        shared += 1
    for size in range(shared, 0, -1):
        if rest := _fit(one, other, changes[1:], i + size, j + size, dead):
            return [(i, j, size), *rest]
    return None


def _replaced(aligned: Alignments, pairs: Ints, found: list[list[tuple[int, int, int]]]) -> Alignments:
    steps = np.array([len(some) for some in found], np.int64)
    table = np.array([step for some in found for step in some], np.int64).reshape(-1, 3).T
    begin = aligned.begin[:, pairs]
    both = Alignments(
        np.append(aligned.steps, steps),
        np.hstack([aligned.begin, begin]),
        np.hstack([aligned.kept, table[:2] + begin.repeat(steps, axis=1)]),
        np.append(aligned.size, table[2]),
    )
    chosen = np.arange(len(aligned.steps))
    chosen[pairs] = len(chosen) + np.arange(len(pairs))
    return both.take(chosen)
