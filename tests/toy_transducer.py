"""Small networks and a toy language, for tests that cannot wait for a real fit."""

import random
from dataclasses import dataclass, replace

import polars as pl

from wuglab.models.neural.recipe import Cooling
from wuglab.models.seq2seq import Seq2seqLearner
from wuglab.models.transducer import TransducerLearner

SMALL_PAPER = {"embedding": 12, "hidden": 16, "layers": 2, "tag": 4}


@dataclass(frozen=True)
class Quick(TransducerLearner):
    steps: int = 3

    def settings(self, train, converging=False):
        preset = super().settings(train)
        recipe = replace(preset.recipe, schedule=Cooling(self.steps, warm_up=5), rate=0.01)
        sizes = SMALL_PAPER if self.preset == "paper" else preset.sizes
        return replace(preset, sizes=sizes, recipe=recipe, networks=1)


@dataclass(frozen=True)
class Brief(TransducerLearner):
    """The default model in all but the length of its training."""

    def settings(self, train, converging=False):
        preset = super().settings(train, converging)
        return replace(preset, recipe=replace(preset.recipe, schedule=Cooling(3, warm_up=1)))


@dataclass(frozen=True)
class QuickSeq2seq(Seq2seqLearner):
    steps: int = 3

    def fit(self, train, tune, seed):
        preset = self.settings(train)
        recipe = replace(preset.recipe, schedule=Cooling(self.steps, warm_up=5))
        return self.fit_with(replace(preset, recipe=recipe), train, tune, seed).model


def quick(name, steps=3):
    return QuickSeq2seq(steps=steps) if name == "seq2seq" else Quick(name, steps=steps)


def rows(*triples):
    return pl.DataFrame(triples, schema=["lemma", "tags", "form"], orient="row")


def stems(count, seed=0):
    chance, found = random.Random(seed), set()
    while len(found) < count:
        syllables = chance.randint(2, 3)
        found.add("".join(chance.choice("bdgklmnpst") + chance.choice("aeiou") for _ in range(syllables)))
    return sorted(found)


def language(lemmas):
    """The past takes a suffix and the future a prefix."""
    return rows(*[row for s in lemmas for row in ((s, "V;PST", s + "ry"), (s, "V;FUT", "wy" + s))])
