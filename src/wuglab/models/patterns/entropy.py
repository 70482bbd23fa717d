"""Conditional entropy, the chance of success and held-out accuracy, for many questions at once."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import coo_array, csc_array

from wuglab.models.patterns.cases import Cases
from wuglab.models.patterns.keys import Bools, distinct, run_starts
from wuglab.models.strings.arrays import Floats, Ints

MEASURES = ("entropy", "p_success", "held_out_accuracy")
_TIE = 1e-9  # Weights that differ by a smaller part are equal.


@dataclass(frozen=True)
class Tally:
    """Counts each outcome in each class. `weights` has a weight for each lexeme."""

    cases: Cases
    weights: Floats

    def knowing(self, properties: Ints | None) -> "Tally":
        """The same questions for one who also knows each lexeme's property, such as its gender."""
        if properties is None:
            return self
        kind, _ = distinct(self.cases.kind, properties[self.cases.lexeme])
        return replace(self, cases=replace(self.cases, kind=kind, fallback=self.held_out))

    @cached_property
    def weight(self) -> Floats:
        return self.cases.share * self.weights[self.cases.lexeme]

    @cached_property
    def _entries(self) -> tuple[Ints, Ints]:
        return distinct(self.cases.kind, self.cases.outcome)

    @property
    def entry(self) -> Ints:
        """An entry is an outcome in a class. This is the entry of each case."""
        return self._entries[0]

    @property
    def example(self) -> Ints:
        """The first case of each entry."""
        return self._entries[1]

    @cached_property
    def count(self) -> Floats:
        """The weight of each entry."""
        return np.bincount(self.entry, self.weight).astype(float)

    @cached_property
    def kind(self) -> Ints:
        """The class of each entry."""
        return self.cases.kind[self.example]

    @cached_property
    def mixed(self) -> Bools:
        """Whether each entry has rivals in its class."""
        return np.bincount(self.kind)[self.kind] > 1

    @cached_property
    def held_out(self) -> Bools:
        """Whether each case is predicted rightly from the other lexemes.

        The guess is the commonest pattern in the form's class, and any of a lexeme's rival forms is right.
        """
        cases, count, kind = self.cases, self.count, self.kind
        order = np.lexsort((-count, kind))
        top = run_starts(kind[order])
        rank = np.empty_like(order)
        rank[order] = np.arange(len(order)) - top[kind[order]]
        own = self.weight
        wrong = (rank[self.entry] == 0).astype(np.int64)  # The rank of the best wrong guess.
        if self._has_rivals:
            same, _ = distinct(self.entry, cases.lexeme)
            own = np.bincount(same, own)[same].astype(float)
            ranks = np.zeros(len(own), np.int64)
            np.bitwise_or.at(ranks, cases.given, 1 << rank[self.entry].clip(0, 62))
            wrong = np.bitwise_count(ranks & ~(ranks + 1))[cases.given].astype(np.int64)
        exists = wrong < np.bincount(kind)[cases.kind]
        against = count[order[top[cases.kind] + wrong * exists]] * exists
        support = count[self.entry] - own
        tied = np.abs(support - against) <= _TIE * count[self.entry]
        right = np.where(tied | ~cases.covered, cases.fallback, support > against)
        return np.bincount(cases.given, right)[cases.given] > 0 if self._has_rivals else right

    def measures(self) -> Floats:
        """(measure, question): the `MEASURES`."""
        return self.resampled(np.ones((len(self.weights), 1)))[..., 0]

    def resampled(self, draws: np.ndarray) -> np.ndarray:
        """(measure, question, sample): the `MEASURES` if each lexeme counts as often as `draws` says.

        `draws` is (lexeme, sample). A sample without any lexeme of a question gives NaN there.
        """
        cases, questions = self.cases, int(self.cases.question[-1]) + 1

        def summed(group: Ints, groups: int, weight: Floats, rows: Ints | slice) -> np.ndarray:
            entries = weight[rows].astype(draws.dtype), (group[rows], cases.lexeme[rows])
            return np.asarray(coo_array(entries, shape=(groups, len(draws))).tocsr() @ draws)

        total = summed(cases.question, questions, self.weight, slice(None))
        errors = summed(cases.question, questions, self.weight, np.flatnonzero(~self.held_out))
        mixed = np.flatnonzero(self.mixed)
        rows, entry = np.flatnonzero(self.mixed[self.entry]), (self.mixed.cumsum() - 1)[self.entry]
        right = count = summed(entry, len(mixed), self.weight, rows)  # (entry, sample)
        if self._has_rivals:  # A guess is right for the whole weight of a form, whichever rival it gives.
            once = np.zeros(len(entry))
            first = distinct(cases.given, entry)[1]
            once[first] = np.bincount(cases.given, self.weight)[cases.given[first]]
            right = summed(entry, len(mixed), once, rows)
        kind, first = distinct(self.kind[mixed])
        in_class = (_adding(kind, len(first), draws.dtype) @ count)[kind]
        chance = np.divide(count, in_class, out=np.zeros_like(count), where=count > 0)
        surprise = np.log2(chance, out=np.zeros_like(count), where=count > 0)
        by_question = _adding(cases.question[self.example[mixed]], questions, draws.dtype)
        bits, failures = -(by_question @ (count * surprise)), by_question @ (count - right * chance)
        with np.errstate(invalid="ignore"):
            return np.array([bits / total + 0.0, 1 - failures / total, 1 - errors / total])

    @cached_property
    def _has_rivals(self) -> bool:
        return bool(self.cases.share.min(initial=1) < 1)


def _adding(group: Ints, groups: int, kind: np.dtype) -> csc_array:
    """The matrix that adds up the rows of each group."""
    return csc_array(
        (np.ones(len(group), kind), group, np.arange(len(group) + 1)), shape=(groups, len(group))
    )
