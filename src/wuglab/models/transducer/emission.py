"""p(character | step, position): what is written when the alignment rests on a position of the lemma."""

from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor


class Symbols(Protocol):
    """A distribution over output symbols at each [batch, target, source]."""

    def of(self, symbols: Tensor) -> Tensor:
        """The probability of each step's symbol [batch, target]."""

    def besides(self, symbols: Tensor) -> Tensor:
        """The probability of all the others: summed, since 1 - p would round to zero."""

    def mixed(self, weights: Tensor) -> Tensor:
        """[batch, target, symbols]: the distributions added over positions, with those weights."""

    def select(self, rows: Tensor) -> "Symbols": ...


@dataclass(frozen=True)
class Joint:
    """One softmax for each pair of a step and a position."""

    probabilities: Tensor  # [batch, target, source, symbols]

    def _index(self, symbols: Tensor) -> Tensor:
        return symbols[:, :, None, None].expand(*self.probabilities.shape[:3], 1)

    def of(self, symbols: Tensor) -> Tensor:
        return self.probabilities.gather(3, self._index(symbols))[..., 0]

    def besides(self, symbols: Tensor) -> Tensor:
        return self.probabilities.scatter(3, self._index(symbols), 0).sum(3)

    def mixed(self, weights: Tensor) -> Tensor:
        return (weights[:, :, None] @ self.probabilities)[:, :, 0]

    def select(self, rows: Tensor) -> "Joint":
        return Joint(self.probabilities[rows])


@dataclass(frozen=True)
class Factored:
    """softmax(a_t + b_j), whose normalisers are one matrix product: no table of every pair's symbols."""

    steps: Tensor  # [batch, target, symbols]
    positions: Tensor  # [batch, symbols, source]

    def of(self, symbols: Tensor) -> Tensor:
        index = symbols[:, :, None]
        by_position = self.positions.gather(1, index.expand(-1, -1, self.positions.shape[2]))
        return self.steps.gather(2, index) * by_position / (self.steps @ self.positions)

    def besides(self, symbols: Tensor) -> Tensor:
        return self.steps.scatter(2, symbols[:, :, None], 0) @ self.positions / (self.steps @ self.positions)

    def mixed(self, weights: Tensor) -> Tensor:
        return self.steps * (weights / (self.steps @ self.positions) @ self.positions.mT)

    def select(self, rows: Tensor) -> "Factored":
        return Factored(self.steps.index_select(0, rows), self.positions.mT.index_select(0, rows).mT)


def softmax(logits: Tensor, exact: bool) -> Tensor:
    """In float64 when `exact`. It is never so small that the product of two underflows."""
    probabilities = logits.softmax(-1, dtype=torch.float64 if exact else None)
    return probabilities.add(torch.finfo(probabilities.dtype).tiny ** 0.4)
