"""Does the stopping rule of `wuglab learn` cut training short?

    python benchmarks/learning_duration.py $DATA MODEL FOLDER

In rounds 10, 30 and 54 of SynTagRus, each arm is trained from three seeds on the same rows, and once more
from the first seed for four times its steps. The fits are kept in FOLDER. A round's 100 test forms show
little, so accuracy is also given on the next 1,000 lexemes.
"""

import sys
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np

from wuglab.data.treebank.treebank import read_treebank
from wuglab.execution import Pool
from wuglab.models import registry
from wuglab.models.neural.recipe import Cooling
from wuglab.scoring.folds import fit_seed
from wuglab.studies.learning.arms import PAPER_ARMS, Arms, rank_lexemes
from wuglab.studies.learning.fit import fit_round
from wuglab.studies.learning.paradigms.paradigms import read_paradigms

ROUNDS, SEEDS, TIMES = (10, 30, 54), 3, 4


@dataclass(frozen=True)
class Planned:
    """The shape of the plateau schedule, for a number of steps that is given."""

    steps: int
    warm_up: int

    def rounds(self, losses):
        yield np.minimum(1, np.arange(1, self.steps // 2 + 1) / self.warm_up).tolist()
        losses.clear()
        yield from Cooling(self.steps // 2, warm_up=1).rounds(losses)


@dataclass(frozen=True)
class Longer:
    learner: object
    steps: int
    fit = restore = NotImplemented

    def converge(self, train, tune, seed):
        preset = self.learner.settings(train, converging=True)
        recipe = replace(preset.recipe, schedule=Planned(self.steps, preset.recipe.schedule.steps))
        return self.learner.fit_with(replace(preset, recipe=recipe), train, tune, seed)


def main(data, model, folder):
    paradigms = read_paradigms(read_treebank(Path(data) / "ud/Russian-SynTagRus"), "opencorpora")
    arms = Arms(rank_lexemes(paradigms.attested, 0), paradigms.rows, 100, 0)
    learner, cases = registry.learner(model), list(product(ROUNDS, PAPER_ARMS))
    tests = {number: arms.ranked.slice(number * 100, 1000) for number in ROUNDS}

    def call(learner, number, arm, seed):
        return partial(fit_round, learner, arms.seen(arm, number), tests[number], fit_seed(seed, 0, number))

    Path(folder).mkdir(exist_ok=True)
    with Pool(preload=("polars", "torch")) as pool:
        calls = [call(learner, *case, seed) for case in cases for seed in range(SEEDS)]
        usual = pool.run(calls, "Stopping by the rule", Path(folder))
        usual = [usual[start : start + SEEDS] for start in range(0, len(usual), SEEDS)]
        calls = [
            call(Longer(learner, TIMES * fits[0]["steps"][0]), *case, 0)
            for case, fits in zip(cases, usual, strict=True)
        ]
        longer = pool.run(calls, "Training longer", Path(folder))

    print("| round | arm | steps | 100 forms: seeds | × 4 | 1,000 forms: seeds | × 4 |")
    print("|--:|---|--:|---|--:|---|--:|")
    for (number, arm), fits, long in zip(cases, usual, longer, strict=True):
        fields = [number, arm, f"{fits[0]['steps'][0]:,}"]
        for size, digits in ((100, 0), (1000, 1)):
            right = [(fit["prediction"] == tests[number]["form"]).head(size) for fit in (*fits, long)]
            *seeds, last = (f"{100 * own.mean():.{digits}f}" for own in right)
            fields += [", ".join(seeds), last]
        print("| " + " | ".join(map(str, fields)) + " |")


if __name__ == "__main__":
    main(*sys.argv[1:])
