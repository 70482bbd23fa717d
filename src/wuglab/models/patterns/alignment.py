"""What changes between two forms, and what stays.

    chantons ~ chanter    ons ⇌ er after the kept chant
    geben ~ gegeben       ∅ ⇌ ge before the kept geben
    kataba ~ yaktubu      ∅ ⇌ ya, a ⇌ ∅, a ⇌ u and a ⇌ u around the kept k, t and b

The changes, in their order, are the pair's alternation.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from functools import cache, cached_property
from itertools import takewhile

import numpy as np

from wuglab.models.patterns.keys import Bools, Keys, distinct, mix, run_starts, starts
from wuglab.models.patterns.stretches import Lean, shared_stretches
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Ints, ranges

Change = tuple[str, str]
Step = tuple[int, int, int]  # Where a kept stretch begins in the two words, and its length.

_RIVALS = 4  # How many other alternations a pair of forms tries.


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

    def replaced(self, pairs: Ints, by: "Alignments") -> "Alignments":
        if not len(pairs):
            return self
        both = Alignments(
            *(np.hstack([getattr(part, field.name) for part in (self, by)]) for field in fields(by))
        )
        chosen = np.arange(len(self.steps))
        chosen[pairs] = len(chosen) + np.arange(len(pairs))
        return both.take(chosen)

    def alternations(self, words: Words) -> Keys:
        sides = (words.hashes(*span) for span in zip(self.changed, self.kept, strict=True))
        return np.add.reduceat(mix(self.ordinal, *sides), self.first)


def align(words: Words, forms: Ints, group: Ints, weight: Ints | None = None) -> tuple[Alignments, Ints]:
    """Align (form, pair) pairs of words, and number the alternations within each `group`.

    A pair keeps its shared beginning and ending, and between them the longest shared stretches. That would
    take *gegeben* for *ge-ge-ben*. So a pair then adopts any alternation that fits more of its group.
    """
    aligned = _by_itself(words, forms, Lean.FIRST)
    keys = aligned.alternations(words)
    for lean in (Lean.LAST, Lean.CONSONANTS):
        aligned = _where_commoner(words, forms, group, weight, aligned, keys, lean)
    number, example = distinct(group, keys)
    # Alternations that fit the same pair add and remove the same symbols, so few are worth trying.
    family, _ = distinct(group[example], np.subtract(*words.bag[forms[:, example]]))
    order = np.lexsort((aligned.steps[example], -np.bincount(number, weight), family))
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    top = run_starts(family[order])[family]
    doubtful = np.flatnonzero((place > top)[number])
    if not len(doubtful):
        return aligned, number

    @cache
    def changes(alternation: int) -> list[Change]:
        return _changes(words, aligned, example[alternation])

    def spelt(pairs: Ints) -> Iterator[tuple[str, str]]:
        return zip(
            *(words.strings(words.start[side], words.stop[side]) for side in forms[:, pairs]), strict=True
        )

    found: dict[int, list[Step]] = {}
    rivals = zip(top[number[doubtful]].tolist(), place[number[doubtful]].tolist(), strict=True)
    for pair, texts, (best, own) in zip(doubtful.tolist(), spelt(doubtful), rivals, strict=True):
        for commoner in order[best : min(own, best + _RIVALS)].tolist():
            if steps := _fit(*texts, changes(commoner), 0, 0, set()):
                found[pair], number[pair] = steps, commoner
                break

    # A rarer alternation may fit all the pairs of the commonest: s-um-ulat like b-um-ili, and not su-mu-lat.
    alive = np.bincount(number, minlength=len(order)) > 0
    rarer = order[(alive & (place > top) & (place <= top + _RIVALS))[order]]
    commonest = order[top[rarer]]
    for rare, common, texts in zip(
        rarer.tolist(), commonest.tolist(), spelt(example[commonest]), strict=True
    ):
        if alive[common] and _fit(*texts, changes(rare), 0, 0, set()):
            pairs = np.flatnonzero(number == common)
            fits = list(takewhile(bool, (_fit(*texts, changes(rare), 0, 0, set()) for texts in spelt(pairs))))
            if len(fits) == len(pairs):
                found.update(zip(pairs.tolist(), fits, strict=True))
                number[pairs], alive[common] = rare, False
    return _replaced(aligned, np.array(list(found), np.int64), list(found.values())), distinct(number)[0]


def _where_commoner(
    words: Words, forms: Ints, group: Ints, weight: Ints | None, aligned: Alignments, keys: Keys, lean: Lean
) -> Alignments:
    """Take another alignment wherever it gives a commoner alternation. `keys` is kept up to date.

    In Estonian *ankur*, *ankru* either the *u* or the *r* has moved, and in Arabic *kataba*, *yaktubu* either
    the *k* or the *a*. Other lexemes tell which. If they do not, the consonant stays.
    """
    number, _ = distinct(group, keys)
    sure = 2 * np.bincount(number, weight)[number] > np.bincount(group, weight)[group]
    open_ = np.flatnonzero(~sure & (np.add.reduceat(aligned.changes, aligned.first) > 1))
    if not len(open_):
        return aligned
    second = _by_itself(words, forms[:, open_], lean)
    second_keys = second.alternations(words)
    differs = np.flatnonzero(second_keys != keys[open_])
    if not len(differs):
        return aligned
    voters = np.append(np.arange(len(keys)), open_[differs])
    number, _ = distinct(group[voters], np.append(keys, second_keys[differs]))
    votes = np.bincount(number, None if weight is None else weight[voters])[number]
    beats = np.greater_equal if lean is Lean.CONSONANTS else np.greater
    wins = differs[beats(votes[len(keys) :], votes[open_[differs]])]
    keys[open_[wins]] = second_keys[wins]
    return aligned.replaced(open_[wins], second.take(wins))


def _by_itself(words: Words, forms: Ints, lean: Lean) -> Alignments:
    begin, end = words.start[forms], words.stop[forms]
    head, tail = words.shared_ends(*forms)
    owner, kept, size = shared_stretches(words, begin + head, end - tail, lean)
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


def _changes(words: Words, aligned: Alignments, pair: int) -> list[Change]:
    steps = slice(aligned.first[pair], aligned.first[pair] + aligned.steps[pair])
    return list(zip(*map(words.strings, aligned.changed[:, steps], aligned.kept[:, steps]), strict=True))


def _fit(
    one: str, other: str, changes: list[Change], i: int, j: int, dead: set[tuple[int, int]]
) -> list[Step]:
    """The steps by which these changes turn `one[i:]` into `other[j:]`, or none if they cannot."""
    old, new = changes[0]
    if not (one.startswith(old, i) and other.startswith(new, j)) or (i, len(changes)) in dead:
        return []
    dead.add((i, len(changes)))
    i, j = i + len(old), j + len(new)
    if len(changes) == 1:
        return [(i, j, 0)] if (i, j) == (len(one), len(other)) else []
    shared, most = 0, min(len(one) - i, len(other) - j)
    while shared < most and one[i + shared] == other[j + shared]:
        shared += 1
    for size in range(shared, 0, -1):
        if rest := _fit(one, other, changes[1:], i + size, j + size, dead):
            return [(i, j, size), *rest]
    return []


def _replaced(aligned: Alignments, pairs: Ints, found: list[list[Step]]) -> Alignments:
    steps = np.array([len(some) for some in found], np.int64)
    table = np.array([step for some in found for step in some], np.int64).reshape(-1, 3).T
    begin = aligned.begin[:, pairs]
    return aligned.replaced(
        pairs, Alignments(steps, begin, table[:2] + begin.repeat(steps, axis=1), table[2])
    )
