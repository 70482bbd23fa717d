"""How a network is trained: for how long, how fast, and with how much noise."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np


class Schedule(Protocol):
    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        """For each round, the share of the full learning rate at each of its steps.

        The trainer appends the tuning loss to `losses` after every round.
        """


@dataclass(frozen=True)
class Cooling:
    """A fixed number of steps at a rate that falls to zero, with the last stretch checked three times."""

    steps: int
    warm_up: int = 20

    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        step = np.arange(self.steps)
        shares = np.minimum((step + 1) / self.warm_up, 1 - step / self.steps)
        for part in np.split(shares, [self.steps * 7 // 10, self.steps * 17 // 20]):
            yield part.tolist()


@dataclass(frozen=True)
class Halving:
    """Epochs at a constant rate, which is halved after each one that brings no gain."""

    steps: int
    epochs: int
    lowest: float

    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        share = 1.0
        while len(losses) < self.epochs and share >= self.lowest:
            yield [share] * self.steps
            if losses[-1] >= min(losses[:-1], default=np.inf):
                share /= 2


@dataclass(frozen=True)
class Recipe:
    schedule: Schedule
    batch: int
    rate: float
    clip: float
    dropout: float
    masking: float = 0.0
    betas: tuple[float, float] = (0.9, 0.999)
    weight_decay: float = 0.0
    muon_rate: float = 0.0
    hopeless: float = 0.0
    """Added to p in the tuning loss, so that a few suppletive forms cannot decide when to stop."""
