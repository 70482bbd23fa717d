"""What training, scoring and search need of a network."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Protocol

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from wuglab.models.neural.examples import Batch
from wuglab.models.neural.vocabulary import END_CODE, START_CODE, UNKNOWN, Vocabulary
from wuglab.models.protocol import CHARACTERS

Tensors = dict[str, Tensor]
"""Named tensors whose first axis is the batch."""


@dataclass(frozen=True)
class Noise:
    """The randomness of training. It has its own generator, so that fits in one process stay apart."""

    generator: torch.Generator
    dropout: float
    masking: float
    """The share of a word's characters that are shown as unknown, which teaches copying."""

    def uniform(self, *shape: int) -> Tensor:
        return torch.rand(shape, generator=self.generator, device=self.generator.device)


def dropout(values: Tensor, noise: Noise | None, tied: bool = False) -> Tensor:
    """Dropout, in training only. `tied` drops the same units all along the first axis, which is cheaper."""
    if noise is None:
        return values
    kept = noise.uniform(*values.shape[tied:]) >= noise.dropout
    return values * (kept / (1 - noise.dropout))


def present(lemmas: Tensor) -> Tensor:
    """[batch, source]: the positions up to and including each lemma's end boundary."""
    return pad(lemmas[:, :-1] != END_CODE, (1, 0), value=True)


def share(symbols: Tensor) -> Tensor:
    """A character's share of its symbol: the unknown symbol is spread over all of Unicode."""
    return torch.ones_like(symbols, dtype=torch.float64).masked_fill(symbols == UNKNOWN, 1 / CHARACTERS)


class Hypotheses(Protocol):
    """Forms in the making, one a row."""

    def candidates(self) -> tuple[Tensor, Tensor]:
        """[rows, candidates] codes that may come next, and their float64 probabilities."""

    def extend(self, rows: Tensor, codes: Tensor) -> "Hypotheses":
        """Those rows, each with one more character."""


class Network(nn.Module, ABC):
    symbols: Tensor
    codes: Tensor
    lattice_cells: int
    """How many pairs of a lemma position and a form position to score at once."""
    numbered: ClassVar[dict[str, str]] = {}
    """The layers that have a row for each of the vocabulary's inputs, outputs, tags or endings."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        codes = torch.from_numpy(vocabulary.codes)
        symbols = torch.full((START_CODE + 1,), UNKNOWN)
        symbols[codes[codes >= 0]] = torch.arange(len(codes))[codes >= 0]
        self.register_buffer("symbols", symbols, persistent=False)  # code -> symbol
        self.register_buffer("codes", codes, persistent=False)  # symbol -> code

    @abstractmethod
    def log_prob(self, batch: Batch, noise: Noise | None = None) -> Tensor:
        """[batch] log p(form | lemma, tags). Without noise it is precise enough to give 1 - p."""

    @abstractmethod
    def begin(self, batch: Batch) -> Hypotheses:
        """An empty form for each cell of the batch."""

    def hidden_matrices(self) -> list[nn.Parameter]:
        """The weights that Muon trains. Adam trains the others."""
        return []
