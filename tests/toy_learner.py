"""A learner that fits in a millisecond, and a toy language with planted exceptions."""

import math
import random
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import polars as pl

EXCEPTIONS = {"gop": "wint", "bim": "wuz", "zek": "sawt"}


def toy_language(size=40, seed=0):
    """Verbs with a past and a participle in -ed, and a present in -s. A few have a suppletive past."""
    chance = random.Random(seed)
    lemmas = {
        "".join(chance.choice(letters) for letters in ["ptkmn", "aiu", "ptkmn"] * 2) for _ in range(size)
    }
    rows = []
    for lemma in [*sorted(lemmas), *EXCEPTIONS]:
        rows += [
            (lemma, lemma, "V;NFIN"),
            (lemma, lemma + "s", "V;PRS"),
            (lemma, EXCEPTIONS.get(lemma, lemma + "ed"), "V;PST"),
            (lemma, lemma + "ed", "V.PTCP;PST"),
        ]
    return pl.DataFrame(rows, schema=["lemma", "form", "tags"], orient="row")


@dataclass(frozen=True)
class SuffixLearner:
    """Counts the suffixes of each cell. The seed moves the probabilities a little, as in a network."""

    fails_on: str = ""

    def fit(self, train, tune, seed):
        if self.fails_on in train["lemma"]:
            raise RuntimeError("out of cheese")
        suffixes = defaultdict(Counter)
        for lemma, tags, form in train.select("lemma", "tags", "form").iter_rows():
            if form.startswith(lemma):
                suffixes[tags][form.removeprefix(lemma)] += 1
        return SuffixModel(suffixes, reserve=1 + random.Random(seed).random())


@dataclass
class SuffixModel:
    suffixes: dict
    reserve: float
    decoded: int = 0

    def _log_prob(self, lemma, tags, form):
        count = self.suffixes[tags][form.removeprefix(lemma)] if form.startswith(lemma) else 0
        return math.log((count or 0.01) / (self.suffixes[tags].total() + self.reserve))

    def log_prob(self, rows):
        return np.array([self._log_prob(*row) for row in rows.select("lemma", "tags", "form").iter_rows()])

    def predict(self, cells, top=1):
        self.decoded += cells.height
        guesses = []
        for cell, (lemma, tags) in enumerate(cells.select("lemma", "tags").iter_rows()):
            form = lemma + max(sorted(self.suffixes[tags]), key=self.suffixes[tags].get, default="")
            guesses.append((cell, form, self._log_prob(lemma, tags, form)))
        return pl.DataFrame(guesses, schema=["cell", "form", "log_prob"], orient="row")
