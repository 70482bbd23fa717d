"""The model's constants, the same for every language. `benchmarks/analogy_constants.py` fits the weights."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """One weight for each row of `Evidence.rules` and of `Evidence.novelty`."""

    rules: tuple[float, ...]
    novelty: tuple[float, ...]


@dataclass(frozen=True)
class Constants:
    # Absolute discounting: what each rule's count gives up to shorter contexts, and what they get besides.
    discount: float = 0.4
    strength: float = 0.7
    head: Weights = Weights((0.66, 0.42, 0.15, 0.01, 0.39, 0.15, 1.65, 0.5), (-3.93, -0.05, 1.0, 3.29, -0.34))
    tail: Weights = Weights(
        (0.57, 0.59, 0.17, 0.43, 0.15, 0.08, 0.38, 0.64), (-0.37, -0.45, 0.44, 0.64, -0.2)
    )
    # Added to the observed and to the expected count of a head rule and a tail rule together.
    pairing: float = 0.2
    # A cell with fewer rows than `thin` passes the share `borrowed` of its unseen mass to its nearest cells.
    # Each tag that differs multiplies a neighbour's weight by `per_tag`.
    thin: int = 10
    neighbours: int = 12
    borrowed: float = 0.4
    per_tag: float = 0.3
