"""The transducer's probabilities and decoding, given the layers of a preset."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import pad

from wuglab.models.neural.examples import Batch
from wuglab.models.neural.network import Network, Noise, Tensors, present, share
from wuglab.models.neural.vocabulary import END_CODE, UNKNOWN
from wuglab.models.protocol import CHARACTERS
from wuglab.models.transducer.alignment import attraction, forward_algorithm, move
from wuglab.models.transducer.emission import Symbols


class Lattice(NamedTuple):
    """What the layers say of each pair of a step of the form and a position of the lemma."""

    scores: Tensor  # [batch, target, source]: how much the position attracts the alignment
    copying: Tensor  # [batch, target, source]: the log-odds that the lemma's character is copied
    symbols: Symbols  # what is written otherwise


class Transducer(Network):
    @abstractmethod
    def encode(self, batch: Batch, noise: Noise | None) -> Tensors:
        """Read the lemmas and tags: the decoder's first memory."""

    @abstractmethod
    def decode(self, memory: Tensors, previous: Tensor, noise: Noise | None) -> tuple[Lattice, Tensors]:
        """Read [batch, target] codes of the form, and judge the character after each."""

    def jumps(self, length: int) -> Tensor:
        """[source, source] float64 weight of each move; zero backwards."""
        return torch.ones(length, length, dtype=torch.float64, device=self.codes.device).triu()

    def log_prob(self, batch: Batch, noise: Noise | None = None) -> Tensor:
        previous, forms = batch.forms[:, :-1], batch.forms[:, 1:]
        lattice, _ = self.decode(self.encode(batch, noise), previous, noise)
        symbols, written = self.symbols[forms], previous != END_CODE
        same = forms[:, :, None] == batch.lemmas[:, None]
        copied, made = _gates(lattice)
        emissions = copied * same + made * lattice.symbols.of(symbols) * share(symbols)[:, :, None]
        log_prob, positions = forward_algorithm(
            attraction(lattice.scores, present(batch.lemmas)),
            self.jumps(batch.lemmas.shape[1]),
            emissions.where(written[:, :, None], 1.0),
        )
        if noise is not None:
            return log_prob
        # Near p = 1 that sum has rounded away 1 - p, so add up each step's chance of going astray instead.
        others = lattice.symbols.besides(symbols)
        others += (1 - others) * (1 - share(symbols))[:, :, None]
        astray = (positions * (copied * ~same + made * others)).sum(2) * written
        return torch.where(log_prob > -math.log(2), (-astray).log1p().sum(1), log_prob)

    def begin(self, batch: Batch) -> "_Hypotheses":
        start = pad(torch.ones_like(batch.lemmas[:, :1], dtype=torch.float64), (0, batch.lemmas.shape[1] - 1))
        jumps = self.jumps(batch.lemmas.shape[1])
        return _Hypotheses(self, jumps, batch.lemmas, self.encode(batch, None), start, batch.lemmas[:, 0])


def _gates(lattice: Lattice) -> tuple[Tensor, Tensor]:
    """The probabilities of copying and of not copying, each precise near zero."""
    odds = lattice.copying.double()
    return odds.sigmoid(), (-odds).sigmoid()


@dataclass
class _Hypotheses:
    """Partial forms, each with its forward vector."""

    network: Transducer
    jumps: Tensor
    lemmas: Tensor  # [rows, source]
    memory: Tensors
    positions: Tensor  # [rows, source], given all that is written
    last: Tensor  # [rows] codes

    def __post_init__(self) -> None:
        self._lattice, self._next_memory = self.network.decode(self.memory, self.last[:, None], None)
        attractions = attraction(self._lattice.scores, present(self.lemmas))
        moved = move(self.positions[:, None], attractions, self.jumps)
        self._copied, self._made = (moved * gate for gate in _gates(self._lattice))

    def candidates(self) -> tuple[Tensor, Tensor]:
        """The known characters, and then the lemma's unknown ones, which can be copied."""
        network, copied = self.network, self._copied[:, 0]
        symbols = network.symbols[self.lemmas]
        made = self._lattice.symbols.mixed(self._made)[:, 0]
        known = pad(made, (0, 1)).scatter_add(1, symbols, copied)[:, :-1]
        known[:, UNKNOWN] = 0
        codes = network.codes[:-1].expand(len(known), -1)
        if not (symbols == UNKNOWN).any():
            return codes, known
        same = self.lemmas[:, :, None] == self.lemmas[:, None]
        first = (symbols == UNKNOWN) & ~same.tril(-1).any(2)
        unknown = (same * copied[:, None]).sum(2) + made[:, UNKNOWN, None] / CHARACTERS
        return torch.cat([codes, self.lemmas], 1), torch.cat([known, unknown * first], 1)

    def extend(self, rows: Tensor, codes: Tensor) -> "_Hypotheses":
        lemmas, symbols = self.lemmas[rows], self.network.symbols[codes][:, None]
        made = self._made[rows] * self._lattice.symbols.select(rows).of(symbols) * share(symbols)[:, :, None]
        positions = self._copied[rows, 0] * (lemmas == codes[:, None]) + made[:, 0]
        memory = {name: tensor.index_select(0, rows) for name, tensor in self._next_memory.items()}
        return _Hypotheses(
            self.network, self.jumps, lemmas, memory, positions / positions.sum(1, True), codes
        )
