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
    head: Weights = Weights((0.6, 0.38, 0.09, 0.05, 0.39, 0.08, 1.37, 0.78), (-3.72, -0.1, 1.02, 2.75, -0.29))
    tail: Weights = Weights(
        (0.58, 0.6, 0.16, 0.45, 0.16, 0.07, 0.34, 0.62), (-0.36, -0.47, 0.46, 0.66, -0.19)
    )
    # Added to the observed and to the expected count of a head rule and a tail rule together.
    pairing: float = 0.2
    # A cell with fewer rows than `thin` passes the share `borrowed` of its unseen mass to its nearest cells.
    # Each tag that differs multiplies a neighbour's weight by `per_tag`.
    thin: int = 10
    neighbours: int = 12
    borrowed: float = 0.4
    per_tag: float = 0.3
