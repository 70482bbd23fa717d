"""The model's constants. They are the same for every language; `benchmarks/analogy_constants.py` fits them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # Absolute discounting: what each rule's count gives up, and what is added to the unseen.
    discount: float = 0.6
    strength: float = 1.0
    # Weights of the columns of `Evidence.rules` and `Evidence.novelty`.
    rule_weights: tuple[float, ...] = (1.0, 0.7, 0.2, 0.2, 0.1, 0.2, 0.2, 0.3)
    novelty_weights: tuple[float, ...] = (-1.0, 1.0, -1.0, -0.2)
    # A cell with fewer rows than `thin` passes the share `borrowed` of its unseen mass to its nearest cells,
    # each of which counts `per_tag` times less for every tag that differs.
    thin: int = 10
    neighbours: int = 12
    borrowed: float = 0.7
    per_tag: float = 0.3
