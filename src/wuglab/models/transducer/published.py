"""The layers of the `paper` preset: "0-MONO" of Wu & Cotterell (2019)."""

import torch
from torch import Tensor, nn

from wuglab.models.neural.encoder import Encoder
from wuglab.models.neural.examples import Batch
from wuglab.models.neural.network import Noise, Tensors, dropout, present
from wuglab.models.neural.vocabulary import Vocabulary
from wuglab.models.transducer.emission import Joint, softmax
from wuglab.models.transducer.network import Lattice, Transducer


class Published(Transducer):
    lattice_cells = 8_000

    def __init__(self, vocabulary: Vocabulary, embedding: int, hidden: int, layers: int, tag: int) -> None:
        super().__init__(vocabulary)
        self.source = nn.Embedding(vocabulary.outputs + 1, embedding)
        self.target = nn.Embedding(vocabulary.outputs + 1, embedding)
        # The paper joins one embedding for each tag and projects them, which is a sum of one vector a tag.
        self.tags = nn.EmbeddingBag(len(vocabulary.tags) + 1, tag, mode="sum", padding_idx=0)
        self.encoder = Encoder(embedding, hidden, layers)
        self.decoder = nn.LSTM(embedding + tag, hidden)
        self.w = nn.Linear(2 * hidden, hidden)
        # U [h; e] = U1 h + U2 e, so each side is projected once and not once for each pair.
        self.u1 = nn.Linear(hidden, 3 * hidden)
        self.u2 = nn.Linear(2 * hidden, 3 * hidden, bias=False)
        self.v = nn.Linear(3 * hidden, vocabulary.outputs)

    def encode(self, batch: Batch, noise: Noise | None) -> Tensors:
        embedded = dropout(self.source(self.symbols[batch.lemmas.T]), noise)
        e = self.encoder(embedded, present(batch.lemmas).sum(1), noise).transpose(0, 1).contiguous()
        blank = e.new_zeros(len(e), self.decoder.hidden_size)
        return {
            "keys": self.w(e),
            "u2": self.u2(e),
            "tags": self.tags(batch.tags).relu(),
            "h": blank,
            "c": blank,
        }

    def decode(self, memory: Tensors, previous: Tensor, noise: Noise | None) -> tuple[Lattice, Tensors]:
        embedded = dropout(self.target(self.symbols[previous.T]), noise)
        inputs = torch.cat([embedded, memory["tags"].expand(len(embedded), -1, -1)], 2)
        states, (h, c) = self.decoder(inputs, (memory["h"][None], memory["c"][None]))
        states = dropout(states, noise).transpose(0, 1).contiguous()  # [batch, target, hidden]
        scores = states @ memory["keys"].mT
        # tanh x = 2 sigmoid 2x - 1, and PyTorch's sigmoid is about three times as fast on processors.
        pairs = ((2 * self.u1(states))[:, :, None] + (2 * memory["u2"])[:, None]).sigmoid_()
        logits = nn.functional.linear(pairs, 2 * self.v.weight, self.v.bias - self.v.weight.sum(1))
        never = torch.full_like(scores, -torch.inf)
        return Lattice(scores, never, Joint(softmax(logits, noise is None))), memory | {"h": h[0], "c": c[0]}
