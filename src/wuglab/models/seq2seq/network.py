"""A character LSTM encoder-decoder with soft attention, after MED (Kann & Schütze 2016).

The tags are input symbols, like the lemma's characters. Nothing is copied: the network has to learn to
write a stem from what it attends to. The attention is read after the decoder's LSTM and is not fed back
into it, so that a whole form goes through PyTorch's fused kernel at once.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid, pad

from wuglab.models.neural.encoder import Encoder, ends
from wuglab.models.neural.examples import Batch
from wuglab.models.neural.network import Network, Noise, Tensors, dropout, present, share
from wuglab.models.neural.vocabulary import END_CODE, UNKNOWN, Vocabulary

_WAVES = 8  # Sinusoids that tell a key and a query their places, so that attention starts on the diagonal.


class Seq2seq(Network):
    lattice_cells = 50_000

    def __init__(
        self, vocabulary: Vocabulary, embedding: int, encoder: int, decoder: int, wide: int, key: int
    ) -> None:
        super().__init__(vocabulary)
        self._key, self._before_tags = key, vocabulary.outputs
        self.inputs = nn.Embedding(vocabulary.outputs + 1 + len(vocabulary.tags), embedding)
        self.encoder = Encoder(embedding, encoder)
        self.bridge = nn.Linear(2 * encoder, decoder)
        self.keys = nn.Linear(2 * encoder, key)
        self.diagonal = nn.Parameter(torch.tensor(1.0))
        self.decoder = nn.LSTM(embedding, decoder)
        self.queries = nn.Linear(decoder, key)
        self.readout = nn.Sequential(
            nn.Linear(decoder + 2 * encoder + embedding, wide), nn.ReLU(), nn.Linear(wide, embedding)
        )
        self.logits = nn.Linear(embedding, vocabulary.outputs)

    def hidden_matrices(self) -> list[nn.Parameter]:
        layers = [self.encoder, self.bridge, self.keys, self.decoder, self.queries, self.readout]
        return [weight for layer in layers for weight in layer.parameters() if weight.ndim == 2]

    def encode(self, batch: Batch, noise: Noise | None) -> Tensors:
        """Read each lemma and then its tags: the decoder's first memory."""
        symbols = torch.cat([self.symbols[batch.lemmas], batch.tags + self._before_tags], 1)
        real = torch.cat([present(batch.lemmas), batch.tags > 0], 1)
        lengths = real.sum(1)
        longest = int(lengths.max())
        real, order = real.sort(dim=1, descending=True, stable=True)  # The padding goes last.
        embedded = self.inputs(symbols.gather(1, order[:, :longest]).T)
        states = self.encoder(embedded, lengths, noise)  # [source, batch, 2 * encoder]
        first = self.bridge(dropout(torch.cat(ends(states, lengths), 1), noise))
        states = dropout(states, noise, tied=True)
        places = self._waves(torch.arange(longest, device=lengths.device))
        return {
            "keys": (self.keys(states) + self.diagonal * places[:, None]).transpose(0, 1).contiguous(),
            "values": torch.cat([states, embedded], 2).transpose(0, 1).contiguous(),
            "padding": real[:, None, :longest].float().log(),
            "h": first.tanh(),
            "c": first,
            "written": torch.zeros_like(lengths),
        }

    def decode(self, memory: Tensors, previous: Tensor, noise: Noise | None) -> tuple[Tensor, Tensors]:
        """Read [batch, target] codes of the form, and give the logits of the symbol after each."""
        symbols, steps = self.symbols[previous], previous.shape[1]
        if noise is not None:
            symbols = symbols.masked_fill(noise.uniform(*symbols.shape) < noise.masking, UNKNOWN)
        states, (h, c) = self.decoder(self.inputs(symbols.T), (memory["h"][None], memory["c"][None]))
        states = dropout(states, noise, tied=True).transpose(0, 1).contiguous()  # [batch, target, decoder]
        places = memory["written"][0] + torch.arange(1, steps + 1, device=previous.device)
        queries = 0.3 * self.queries(states) + self._waves(places)
        attention = torch.baddbmm(memory["padding"], queries, memory["keys"].mT).softmax(2)
        logits = self.logits(self.readout(torch.cat([states, attention @ memory["values"]], 2)))
        return logits, memory | {"h": h[0], "c": c[0], "written": memory["written"] + steps}

    def log_prob(self, batch: Batch, noise: Noise | None = None) -> Tensor:
        previous, symbols = batch.forms[:, :-1], self.symbols[batch.forms[:, 1:]]
        logits, _ = self.decode(self.encode(batch, noise), previous, noise)
        own = symbols[:, :, None]
        if noise is not None:
            each = logits.log_softmax(2).gather(2, own)[:, :, 0]
        else:  # The log-odds against all other symbols keep 1 - p, which a softmax rounds away.
            logits = logits.double()
            odds = logits.gather(2, own)[:, :, 0] - logits.scatter(2, own, -torch.inf).logsumexp(2)
            each = logsigmoid(odds) + share(symbols).log()
        return (each * (previous != END_CODE)).sum(1)

    def begin(self, batch: Batch) -> "_Hypotheses":
        return _Hypotheses(self, self.encode(batch, None), batch.lemmas[:, 0])

    def _waves(self, places: Tensor) -> Tensor:
        """[places, key]"""
        angles = places[:, None] * (2.0 * 0.6 ** torch.arange(_WAVES, device=places.device))
        return pad(torch.cat([angles.sin(), angles.cos()], 1), (0, self._key - 2 * _WAVES))


@dataclass
class _Hypotheses:
    """Partial forms, all of one length."""

    network: Seq2seq
    memory: Tensors
    last: Tensor  # [rows] codes

    def __post_init__(self) -> None:
        self._logits, self._next_memory = self.network.decode(self.memory, self.last[:, None], None)

    def candidates(self) -> tuple[Tensor, Tensor]:
        probabilities = self._logits[:, 0].softmax(1, dtype=torch.float64)
        probabilities[:, UNKNOWN] = 0
        return self.network.codes[:-1].expand(len(probabilities), -1), probabilities

    def extend(self, rows: Tensor, codes: Tensor) -> "_Hypotheses":
        memory = {name: tensor.index_select(0, rows) for name, tensor in self._next_memory.items()}
        return _Hypotheses(self.network, memory, codes)
