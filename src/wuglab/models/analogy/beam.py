"""Which candidates are worth carrying along. The mass of the others goes to the base distribution."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wuglab.models.strings.arrays import Floats, Ints


@dataclass(frozen=True)
class Beam:
    floor: float = 1e-6  # How much less likely than its question's best a candidate may be,
    width: int = 100  # and how many a question may keep.

    def prune(self, question: Ints, mass: Floats, size: int, *ties: Ints) -> tuple[NDArray[np.bool_], Floats]:
        """Which candidates stay, and the mass that each of `size` questions loses.

        `ties` order equal candidates in a way that does not change when a lemma leaves the training rows.
        """
        best = np.zeros(size)
        np.maximum.at(best, question, mass)
        kept = mass >= self.floor * best[question]
        crowded = np.flatnonzero(kept & (np.bincount(question, kept, size) > self.width)[question])
        keys = [*(tie[crowded] for tie in ties), -np.log(mass[crowded]).round(9), question[crowded]]
        ranked = crowded[np.lexsort(keys)]
        kept[ranked] = np.arange(len(ranked)) - question[ranked].searchsorted(question[ranked]) < self.width
        return kept, np.bincount(question, mass * ~kept, size).astype(np.float64)


USUAL = Beam()
WIDE = Beam(1e-12, 2000)
