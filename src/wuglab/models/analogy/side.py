"""The rules of one edge of the word, and how likely each is for a lemma in a cell."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.analogy.arrays import Floats, Ints, Tally, ranges
from wuglab.models.analogy.constants import Constants
from wuglab.models.analogy.contexts import NONE, VIEWS, contexts
from wuglab.models.analogy.patterns import UNCHANGED, Endings, Rule, Tokens, generalise


@dataclass(frozen=True)
class Words:
    """Distinct lemmas, with what a side needs to know of them. A match is an ending that fits a lemma."""

    contexts: list[NDArray[np.uint64]]
    first_match: Ints  # (word + 1,)
    ending: Ints  # (match,)
    cut: Ints  # (match,) How many letters the ending covers.
    kept: Ints  # (match,) Index into `kept_letters`.
    kept_letters: list[Tokens]


@dataclass(frozen=True)
class Evidence:
    """The rules that apply to each question (a lemma in a cell), and the figures that speak for them."""

    question: Ints  # (candidate,)
    rule: Ints  # (candidate,)
    match: Ints  # (candidate,)
    rules: Floats  # (feature, candidate): log count, each view's log gain, letters that the rule names.
    novelty: Floats  # (feature, question): 1, log unseen mass, log total, log gain of the first view.

    def probabilities(self, constants: Constants) -> tuple[Floats, Floats]:
        """Of each candidate; and, for each question, that the form follows none of them."""
        size = self.novelty.shape[1]
        weight = np.exp(sum(w * row for w, row in zip(constants.rule_weights, self.rules, strict=True)))
        odds = np.exp(sum(w * row for w, row in zip(constants.novelty_weights, self.novelty, strict=True)))
        total = np.bincount(self.question, weight, size)
        return weight / (total * (1 + odds))[self.question], np.where(total > 0, odds / (1 + odds), 1.0)


class Side:
    """Counts of rules by cell and context. An entry is a rule in a cell."""

    def __init__(self, changes: pl.DataFrame, lemmas: pl.Series, lemma: Ints, cell: Ints) -> None:
        """`changes` (old, new), `lemma` and `cell` describe the training rows; `lemmas` lists the lemmas."""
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
        self._named = np.log1p([sum(len(token) == 1 for token in ending) for ending in endings])

        self._entries, entry, self._counts = np.unique(
            cell * len(self.rules) + self.rule_of_row, return_inverse=True, return_counts=True
        )
        self._by_lemma = Tally(lemma * len(self._entries) + entry)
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
        return Words(
            contexts(words), word.searchsorted(np.arange(len(words) + 1)), ending, cut, letters, [*kept]
        )

    def evidence(
        self, words: Words, word: Ints, cell: Ints, held_word: Ints, held: Ints, constants: Constants
    ) -> Evidence:
        """Weigh the rules for each `word` in each `cell`, less the counts of the training lemma `held`.

        `held_word` is that lemma's place in `words`. Either of `cell` and `held` may be -1, for none.
        """
        question, match = ranges(words.first_match[word], words.first_match[word + 1])
        base, ending = cell[question] * len(self.rules), words.ending[match]
        owner, entry = ranges(
            *(self._entries.searchsorted(base + self._first_rule[ending + n]) for n in (0, 1))
        )
        own = self._by_lemma[held[question[owner]] * len(self._entries) + entry]
        left = self._counts[entry] > own
        owner, entry, own = owner[left], entry[left], own[left]
        question, match, rule = question[owner], match[owner], self._entries[entry] % len(self.rules)

        def totals(asked: Ints, counts: NDArray[np.integer]) -> tuple[Floats, Floats]:
            seen = np.bincount(asked, counts, len(word)) + constants.strength
            return seen, np.bincount(asked, minlength=len(word)) * constants.discount + constants.strength

        counts = self._counts[entry] - own
        prior = counts - constants.discount
        total, unseen = totals(question, counts)
        features = np.empty((len(VIEWS) + 2, len(entry)))
        features[0], features[-1] = np.log(prior), self._named[rule]
        scales = []
        for number, (view, tallies) in enumerate(zip(words.contexts, self._by_context, strict=True), 1):
            # Interpolated absolute discounting, unnormalised: rather than shrink every rule at each longer
            # context, raise the scale, and visit only the rules that the context still has.
            mass, scale = prior.copy(), total
            alive, asked, keys, mine = np.arange(len(entry)), question, entry.astype(np.uint64), own
            for level, tally in zip(view, tallies, strict=True):
                context = level[word]
                counts = tally[context[asked] + keys] - mine * (level[held_word] == context)[asked]
                left = np.flatnonzero((counts > 0) & (context != NONE)[asked])
                alive, asked, keys, mine, counts = (
                    alive[left],
                    asked[left],
                    keys[left],
                    mine[left],
                    counts[left],
                )
                seen, reserved = totals(asked, counts)
                step = scale / reserved
                mass[alive] += (counts - constants.discount) * step[asked]
                scale = seen * step
            features[number] = np.log(mass / prior)
            scales.append(scale)
        novelty = np.log([np.full(len(word), np.e), unseen, total, scales[0] / total])
        return Evidence(question, rule, match, features, novelty)

    def outcomes(self, words: Words, rule: Ints, match: Ints) -> pl.Series:
        """The new ending that each rule gives."""
        keys, back = np.unique(words.kept[match] * len(self.rules) + rule, return_inverse=True)
        kept, rules = (part.tolist() for part in np.divmod(keys, len(self.rules)))
        texts = [self.rules[r].apply(words.kept_letters[k]) for k, r in zip(kept, rules, strict=True)]
        return pl.Series(texts, dtype=pl.String).gather(back)
