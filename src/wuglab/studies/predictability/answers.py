"""What one cell says about another, lexeme by lexeme: kept for combining several predictors."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wuglab.models.patterns.entropy import Tally
from wuglab.models.patterns.keys import run_starts, sets

KIND, OUTCOME, HELD_OUT = range(3)
COVERED, RIGHT = 1, 2  # The bits of HELD_OUT.


@dataclass(frozen=True, slots=True)
class Answer:
    """`values` is (KIND, OUTCOME or HELD_OUT; lexeme). Classes and outcomes are numbered from 1.

    For a lexeme with rival forms, the set of its patterns is one outcome, and that of its classes one class.
    """

    lexemes: np.ndarray
    values: np.ndarray


def answers(tally: Tally) -> list[Answer]:
    """One for each question."""
    cases = tally.cases
    first = run_starts(cases.question * len(tally.weights) + cases.lexeme)
    kind, outcome, covered, right = cases.kind, cases.outcome, cases.covered, tally.held_out
    if len(first) < len(kind):
        kind, outcome = (sets(values, first) for values in (kind, outcome))
        covered, right = np.logical_and.reduceat(covered, first), np.logical_and.reduceat(right, first)
    values = np.array([kind + 1, outcome + 1, COVERED * covered + RIGHT * right])
    values = values.astype(np.min_scalar_type(values.max()))
    lexemes = cases.lexeme[first].astype(np.min_scalar_type(len(tally.weights)))
    cuts = run_starts(cases.question[first])[1:]
    return list(map(Answer, np.split(lexemes, cuts), np.split(values, cuts, axis=1)))


def from_cell(
    found: Mapping[tuple[int, int], Answer], source: int, targets: Sequence[int], lexemes: int
) -> np.ndarray:
    """(KIND, OUTCOME or HELD_OUT; target; lexeme), with 0 where a lexeme lacks either cell."""
    table = np.zeros((3, len(targets), lexemes), np.uint32)
    for row, target in enumerate(targets):
        if answer := found.get((source, target)):
            table[:, row, answer.lexemes] = answer.values
    return table
