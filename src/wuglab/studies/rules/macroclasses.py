"""Macroclasses: the grouping of microclasses that gives the shortest description of the system.

The method is that of Beniamine, Bonami & Sagot (2017). A description says, in bits,

    which macroclass each microclass is in,
    which patterns each macroclass has for each pair of cells (a list of class and pattern), and
    which of these each microclass takes.

Merging two classes saves stating their common patterns twice, but leaves more to say about each member.
"""

from dataclasses import dataclass

import numpy as np

from wuglab.models.patterns.keys import distinct, run_starts
from wuglab.models.strings.arrays import Floats, Ints
from wuglab.studies.rules.microclasses import NONE

MOST_MERGED = 200  # Any smaller microclass goes with the one of these that it is most like.


@dataclass(frozen=True)
class Macroclasses:
    of_microclass: Ints
    lengths: list[float]
    """The description length before any merger, and after each, down to a single class."""


def find_macroclasses(patterns: Ints, times: Floats) -> Macroclasses:
    """From the `patterns` and `times` of `Microclasses`. The best merger is made again and again."""
    large = patterns[:MOST_MERGED]
    description = Description(large, times)
    member = np.arange(len(large))
    stages, lengths = [member], [description.length()]
    for _ in range(len(large) - 1):
        one, other = description.best_merger()
        description.merge(one, other)
        member = np.where(member == other, one, member)
        stages.append(member)
        lengths.append(description.length())
    best = stages[int(np.argmin(np.round(lengths, 6)))]
    likest = [(((large == row) & (row != NONE)) @ times).argmax() for row in patterns[MOST_MERGED:]]
    return Macroclasses(distinct(np.append(best, best[likest]))[0], lengths)


class Description:
    """Classes of microclasses. A pattern that a single microclass has needs no column of its own."""

    def __init__(self, patterns: Ints, times: Floats) -> None:
        pair, microclass = np.nonzero(patterns.T != NONE)
        pattern, _ = distinct(patterns[microclass, pair])
        common = np.flatnonzero(np.bincount(pattern)[pattern] > 1)
        column, first = distinct(pattern[common])
        self._pair, self._times = pair[common[first]], times
        self._counts = np.zeros((len(patterns), len(first)), np.int16)  # (class, pattern): microclasses.
        self._counts[microclass[common], column] = 1
        self._filled = (patterns != NONE).astype(np.int16)  # (class, pair): microclasses.
        self._own = self._filled.copy()  # (class, pair): patterns.
        self._sizes = np.ones(len(patterns), np.int16)
        self._holders = np.count_nonzero(self._counts, axis=0)  # Classes with each pattern.
        self._listed = self._filled.sum(axis=0)  # Patterns of all classes, for each pair.
        numbers = np.arange(len(patterns) * 2 + 1)
        self._bits = numbers * np.log2(numbers.clip(1))
        self._local = 0.0  # The terms that each class adds by itself.
        self._dearer = np.array([self._cost_of_joining(one) for one in range(len(patterns))])

    def length(self) -> float:
        bits, times = self._bits, self._times
        membership = bits[self._sizes.sum()] - bits[self._sizes].sum()
        lists = 2 * bits[self._listed] @ times - bits[self._holders] @ times[self._pair]
        return float(membership + lists + self._local)

    def best_merger(self) -> tuple[int, int]:
        """Savings are added up pattern by pattern, which is exact if a pair of cells shares only one."""
        bits, alive, shared = self._bits, np.flatnonzero(self._sizes), np.flatnonzero(self._holders > 1)
        listed, holders = self._listed[self._pair[shared]], self._holders[shared]
        saved = (2 * (bits[listed] - bits[listed - 1]) - bits[holders] + bits[holders - 1]) * self._times[
            self._pair[shared]
        ]
        has = (self._counts[alive][:, shared] > 0).astype(float)
        change = self._dearer[alive][:, alive] - (has * saved) @ has.T
        change -= self._pooled(self._sizes[alive, None], self._sizes[alive])
        change[np.tril_indices(len(alive))] = np.inf
        one, other = np.unravel_index(change.round(6).argmin(), change.shape)
        return int(alive[one]), int(alive[other])

    def merge(self, one: int, other: int) -> None:
        both = (self._counts[one] > 0) & (self._counts[other] > 0)
        self._holders -= both
        twice = np.bincount(self._pair[both], minlength=len(self._listed))
        self._listed -= twice
        self._own[one] -= twice
        self._local += self._dearer[one, other]
        for table in (self._counts, self._filled, self._own, self._sizes):
            table[one] += table[other]
            table[other] = 0
        self._dearer[one] = self._dearer[:, one] = self._cost_of_joining(one)

    def _cost_of_joining(self, one: int) -> Floats:
        """What each merger would do to the members' choices, and to naming classes in the lists."""
        own = np.flatnonzero(self._counts[one])
        agreed = self._pooled(self._counts[one, own], self._counts[:, own]) @ self._times[self._pair[own]]
        first, twice = run_starts(self._pair[own]), np.zeros_like(self._own)
        twice[:, self._pair[own[first]]] = np.add.reduceat(self._counts[:, own] > 0, first, axis=1)
        naming = (
            self._bits[self._own[one] + self._own - twice]
            - self._bits[self._own[one]]
            - self._bits[self._own]
        )
        return np.asarray((self._pooled(self._filled[one], self._filled) - naming) @ self._times - agreed)

    def _pooled(self, one: np.ndarray, other: np.ndarray) -> Floats:
        return np.asarray(self._bits[one + other] - self._bits[one] - self._bits[other])
