"""The rules of one edge of the word, and how likely each is for a lemma in a cell."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.analogy.constants import Constants, Weights
from wuglab.models.analogy.contexts import NONE, VIEWS, contexts
from wuglab.models.analogy.junctions import EDGE
from wuglab.models.analogy.patterns import UNCHANGED, Endings, Rule, Tokens, generalise
from wuglab.models.strings.arrays import Counts, Floats, Ints, Tally, code_points, ranges

# `Junctions.affinity` of the core's letter and the rule's, with training lemmas left out.
Affinity = Callable[[Ints, Ints, Ints], Floats]


@dataclass(frozen=True)
class Words:
    """Distinct lemmas, with what a side needs to know of them. A match is an ending that fits a lemma."""

    contexts: list[NDArray[np.uint64]]
    first_match: Ints  # (word + 1,)
    ending: Ints  # (match,)
    cut: Ints  # (match,) How many letters the ending covers.
    around: Ints  # (2, match) The letters on either side of the cut.
    kept: Ints  # (match,) Index into `kept_letters`.
    kept_letters: list[Tokens]


@dataclass(frozen=True)
class Questions:
    """Lemmas in cells, each with training lemmas to forget. A cell or a training lemma of -1 is none."""

    word: Ints  # Index into `Words`.
    cell: Ints
    held: Ints  # (question, lemma) Index into the training lemmas,
    held_word: Ints  # and the same lemmas in `Words`.
    size: Ints  # Rows that the cell still has.


@dataclass(frozen=True)
class Evidence:
    """The rules that apply to each question, and the figures that speak for them."""

    question: Ints  # (candidate,)
    rule: Ints  # (candidate,)
    match: Ints  # (candidate,)
    # (feature, candidate): the logs of the rule's count, of each view's gain, of the letters that the rule
    # names, and of how far the letters that it joins avoid each other.
    rules: Floats
    # (feature, question): 1, and the logs of the rows whose rule applies, of the rules seen once, of the
    # cell's rows for each that applies, and of the first view's gain.
    novelty: Floats

    def probabilities(self, weights: Weights) -> tuple[Floats, Floats]:
        """Of each candidate; and, for each question, that the form follows none of them."""
        size = self.novelty.shape[1]
        weight = np.exp(sum(w * row for w, row in zip(weights.rules, self.rules, strict=True)))
        odds = np.exp(sum(w * row for w, row in zip(weights.novelty, self.novelty, strict=True)))
        total = np.bincount(self.question, weight, size)
        return weight / (total * (1 + odds))[self.question], np.where(total > 0, odds / (1 + odds), 1.0)


class Side:
    """Counts of rules by cell and context. An entry is a rule in a cell."""

    def __init__(
        self, changes: pl.DataFrame, lemmas: pl.Series, lemma: Ints, cell: Ints, affinity: Affinity
    ) -> None:
        """`changes` (old, new), `lemma` and `cell` describe the training rows; `lemmas` lists the lemmas."""
        self._affinity = affinity
        distinct = changes.unique()
        found = [generalise(old, new) for old, new in distinct.iter_rows()]
        self.rules: list[Rule] = sorted({UNCHANGED, *found})  # So rule 0 changes nothing.
        numbers = {rule: number for number, rule in enumerate(self.rules)}
        distinct = distinct.with_columns(rule=pl.Series([numbers[rule] for rule in found], dtype=pl.Int64))
        rows = changes.join(distinct, on=changes.columns, how="left", maintain_order="left")
        self.rule_of_row: Ints = rows["rule"].to_numpy()

        endings = [rule.old for rule in self.rules]
        self._endings = Endings(dict.fromkeys(endings))
        self._first_rule = np.flatnonzero([True, *map(tuple.__ne__, endings, endings[1:]), True])
        starts = [(*rule.new, chr(EDGE))[0] for rule in self.rules]
        self._start = np.array([ord(token) if len(token) == 1 else -1 for token in starts])  # -1: a wildcard.
        self._named = np.log1p([sum(len(token) == 1 for token in ending) for ending in endings])

        self.entries = Counts(cell * len(self.rules) + self.rule_of_row, lemma)
        entry = self.entries.keys.searchsorted(cell * len(self.rules) + self.rule_of_row)
        self._by_context = [
            [Tally(level[lemma] + entry.astype(np.uint64)) for level in view] for view in contexts(lemmas)
        ]

    def read(self, words: pl.Series) -> Words:
        kept: dict[Tokens, int] = {(): 0}
        matches = [
            (number, ending, cut, kept.setdefault(letters, len(kept)))
            for number, word in enumerate(words)
            for ending, cut, letters in self._endings.match(word)
        ]
        word, ending, cut, letters = np.array(matches, np.int64).reshape(-1, 4).T
        spelt, sizes = code_points(words + chr(EDGE))
        at = sizes.cumsum()[word] - 1 - cut
        first_match, around = (
            word.searchsorted(np.arange(len(words) + 1)),
            spelt[[at - 1, at]].astype(np.int64),
        )
        return Words(contexts(words), first_match, ending, cut, around, letters, [*kept])

    def evidence(self, words: Words, asked: Questions, constants: Constants) -> Evidence:
        """Weigh the rules that apply to each question, less the counts of its held-out lemmas."""
        word, cell, held_word, held = asked.word, asked.cell, asked.held_word, asked.held
        question, match = ranges(words.first_match[word], words.first_match[word + 1])
        base, ending = cell[question] * len(self.rules), words.ending[match]
        owner, entry = ranges(
            *(self.entries.keys.searchsorted(base + self._first_rule[ending + n]) for n in (0, 1))
        )
        own = self.entries.own(entry, held[question[owner]])
        remains = self.entries.counts[entry] > own.sum(-1)
        owner, entry, own = owner[remains], entry[remains], own[remains]
        question, match, rule = question[owner], match[owner], self.entries.keys[entry] % len(self.rules)

        def totals(whose: Ints, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            seen = np.bincount(whose, counts, len(word)) + constants.strength
            return seen, np.bincount(whose, minlength=len(word)) * constants.discount + constants.strength

        counts = self.entries.counts[entry] - own.sum(-1)
        prior = counts - constants.discount
        total, _ = totals(question, counts)
        singles = np.bincount(question, counts == 1, len(word)) + 0.5
        features = np.empty((len(VIEWS) + 3, len(entry)))
        features[0], features[-2] = np.log(prior), self._named[rule]
        inner, outer = words.around[:, match]
        affinity = self._affinity(
            inner, np.where(self._start[rule] < 0, outer, self._start[rule]), held[question]
        )
        features[-1] = affinity.clip(max=0)
        scales = []
        for number, (view, tallies) in enumerate(zip(words.contexts, self._by_context, strict=True), 1):
            # Interpolated absolute discounting, unnormalised: rather than shrink every rule at each longer
            # context, raise the scale, and visit only the rules that the context still has.
            mass, scale = prior.copy(), total
            alive, whose, keys, mine = np.arange(len(entry)), question, entry.astype(np.uint64), own
            for level, tally in zip(view, tallies, strict=True):
                context = level[word]
                shared = level[held_word] == context[:, None]
                counts = tally[context[whose] + keys] - (mine * shared[whose]).sum(-1)
                left = np.flatnonzero((counts > 0) & (context != NONE)[whose])
                alive, whose, keys, mine, counts = (
                    alive[left],
                    whose[left],
                    keys[left],
                    mine[left],
                    counts[left],
                )
                seen, reserved = totals(whose, counts)
                step = scale / reserved
                mass[alive] += (counts - constants.discount) * step[whose]
                scale = seen * step
            features[number] = np.log(mass / prior)
            scales.append(scale)
        size = asked.size + constants.strength
        novelty = np.log([np.exp(np.ones(len(word))), total, singles, size / total, scales[0] / total])
        return Evidence(question, rule, match, features, novelty)

    def outcomes(self, words: Words, rule: Ints, match: Ints) -> pl.Series:
        """The new ending that each rule gives."""
        keys, back = np.unique(words.kept[match] * len(self.rules) + rule, return_inverse=True)
        kept, rules = (part.tolist() for part in np.divmod(keys, len(self.rules)))
        texts = [self.rules[r].apply(words.kept_letters[k]) for k, r in zip(kept, rules, strict=True)]
        return pl.Series(texts, dtype=pl.String).gather(back)

    def applies(self, lemmas: pl.Series, word: Ints, rule: Ints) -> NDArray[np.bool_]:
        """Whether each rule fits the lemma that `word` points to."""
        words, endings = self.read(lemmas), len(self._first_rule)
        owner, match = ranges(words.first_match[:-1], words.first_match[1:])
        ending = self._first_rule.searchsorted(rule, side="right") - 1
        return Tally(owner * endings + words.ending[match])[word * endings + ending] > 0
