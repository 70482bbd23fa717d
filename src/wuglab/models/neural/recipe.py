"""How a network is trained: for how long, how fast, and with how much noise."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np


class Schedule(Protocol):
    @property
    def steps(self) -> int:
        """In all, if that is fixed, or else in a round."""

    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        """For each round, the share of the full learning rate at each of its steps.

        The trainer appends the tuning loss to `losses` after every round, and in the end keeps the weights
        of the lowest loss that is still there.
        """


@dataclass(frozen=True)
class Cooling:
    """A fixed number of steps at a rate that falls to zero, with the last stretch checked three times."""

    steps: int
    warm_up: int = 20

    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        (shares,) = Stretch(self.steps, last=0, warm_up=self.warm_up).rounds(losses)
        for part in np.split(shares, [self.steps * 7 // 10, self.steps * 17 // 20]):
            yield part.tolist()


@dataclass(frozen=True)
class Stretch:
    """Steps that nothing checks, at a rate that falls from the full one to the share `last`."""

    steps: int
    last: float
    warm_up: int

    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        step = np.arange(self.steps)
        yield np.minimum((step + 1) / self.warm_up, 1 - (1 - self.last) * step / self.steps).tolist()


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
class Plateau:
    """The full rate for as long as the tuning loss gains, then as many steps again at a falling rate.

    The loss is checked every `steps`, and no limit is set. One check is noisy, so the gain is that of the
    last quarter of the checks over the quarter before.
    """

    steps: int
    fewest_checks: int = 4
    least_gain: float = 0.01  # In nats a form, which is about one point of probability.

    def rounds(self, losses: list[float]) -> Iterator[list[float]]:
        yield (np.arange(1, self.steps + 1) / self.steps).tolist()
        while self._gains(losses):
            yield [1.0] * self.steps
        cooling = Cooling(self.steps * len(losses), warm_up=1)
        losses.clear()  # Weights at the full rate can beat cooled ones only by luck.
        yield from cooling.rounds(losses)

    def _gains(self, losses: list[float]) -> bool:
        span = max(self.fewest_checks, len(losses) // 4)
        if len(losses) < 2 * span:
            return True
        return bool(np.mean(losses[-2 * span : -span]) - np.mean(losses[-span:]) > self.least_gain)


@dataclass(frozen=True)
class Recipe:
    schedule: Schedule
    batch: int
    rate: float
    clip: float
    dropout: float
    masking: float = 0.0
    strangers: float = 0.0
    """The share of the rows that is also shown with an unknown character in the stem."""
    swaps: float = 0.0
    """How many rows with the beginning of another stem are made up for each real one."""
    betas: tuple[float, float] = (0.9, 0.999)
    weight_decay: float = 0.0
    muon_rate: float = 0.0
    hopeless: float = 0.0
    """Added to p in the tuning loss, so that a few suppletive forms cannot decide when to stop."""


@dataclass(frozen=True)
class Preset:
    """The size of a model and the recipe that trains it. They follow the data, never the language."""

    sizes: dict[str, int]
    decomposed: bool
    recipe: Recipe
    networks: int = 1
    fewest_lemmas: int = 0
    """A character that fewer lemmas have, and that inflection never adds, is unknown and so gets copied."""


def within(lowest: float, value: float, highest: float) -> float:
    return min(max(value, lowest), highest)
