"""The layers of the default preset: small, and told what the published model must find out for itself.

It can copy; it prefers short jumps; it knows the lemma's ending; and its decoder is shown which stretch
of the lemma the form has just repeated. That last is a function of the lemma and of the form so far, not
of the alignment, so the forward algorithm stays exact.
"""

from typing import ClassVar

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, pad

from wuglab.models.neural.encoder import Encoder, ends
from wuglab.models.neural.examples import Batch
from wuglab.models.neural.network import Noise, Tensors, dropout, present
from wuglab.models.neural.vocabulary import END, LONGEST_ENDING, UNKNOWN, Vocabulary
from wuglab.models.transducer.emission import Factored, softmax
from wuglab.models.transducer.network import Lattice, Transducer

_JUMPS = (1.0, 3.0, 0.0, -1.0, -2.0, -2.0, -2.0, -2.0)  # First log-weights of jumps of 0, 1, ... 7 or more.
# First log-odds for aligning to a position and for copying it, after repeating 0 to 3 characters before it.
_RESUMING = ((0.0, 1.0), (1.0, 1.0), (2.0, 2.0), (2.0, 2.0))
_RUNS, _REMAINDERS = 5, 9  # The decoder tells apart this many lengths of a repeat, and of what follows it.
_ENDING_DROPOUT = 0.7


class Compact(Transducer):
    lattice_cells = 50_000
    numbered: ClassVar = {
        "characters": "inputs", "position_logits": "outputs", "step_logits": "outputs",
        "tags": "tags", "endings": "endings",
    }  # fmt: skip

    def __init__(
        self, vocabulary: Vocabulary, embedding: int, encoder: int, decoder: int, wide: int, key: int
    ) -> None:
        super().__init__(vocabulary)
        self._key, position = key, 2 * encoder
        self._parts = [key, position, decoder, wide]
        self.characters = nn.Embedding(vocabulary.outputs + 1, embedding)
        self.tags = nn.Embedding(len(vocabulary.tags) + 1, wide, padding_idx=0)
        self.endings = nn.Embedding(len(vocabulary.endings) + 1, encoder, padding_idx=0)
        self.repeats = nn.Embedding(_RUNS * _REMAINDERS, key)
        self.resuming = nn.Embedding.from_pretrained(torch.tensor(_RESUMING), freeze=False)
        self.jump_weights = nn.Parameter(torch.tensor(_JUMPS))
        self.encoder = Encoder(embedding, encoder)
        self.summary = nn.Linear(3 * encoder, wide)
        self.context = nn.Linear(wide, sum(self._parts))
        self.position = nn.Linear(2 * encoder + embedding, position)
        self.keys = nn.Linear(position, 3 * key)
        self.position_logits = nn.Linear(position, vocabulary.outputs, bias=False)
        self.decoder = nn.LSTM(embedding + key, decoder)
        self.step = nn.Linear(decoder, wide)
        self.queries = nn.Linear(wide, 2 * key)
        self.step_logits = nn.Linear(wide, vocabulary.outputs)
        with torch.no_grad():
            self.tags.weight *= 0.5
            self.endings.weight *= 0.1
            self.queries.weight *= 0.3

    def hidden_matrices(self) -> list[nn.Parameter]:
        layers = [self.encoder, self.summary, self.context, self.position, self.keys]
        layers += [self.decoder, self.step, self.queries]
        return [weight for layer in layers for weight in layer.parameters() if weight.ndim == 2]

    def jumps(self, length: int) -> Tensor:
        places = torch.arange(length, device=self.codes.device)
        distances = (places - places[:, None]).clamp(0, len(_JUMPS) - 1)
        return self.jump_weights.double().exp()[distances].triu()

    def encode(self, batch: Batch, noise: Noise | None) -> Tensors:
        lemmas, endings, size = batch.lemmas, batch.endings, len(batch.lemmas)
        symbols, lengths = self.symbols[lemmas], present(lemmas).sum(1)
        if noise is not None:
            masked = noise.uniform(size, len(self.codes)) < 2 * noise.masking * noise.uniform(size, 1)
            masked[:, [END, -1]] = False
            symbols = symbols.masked_fill(masked.gather(1, symbols), UNKNOWN)
            # Long endings are dropped at times, so that short ones learn to do without them.
            longest = noise.uniform(size, 1) * LONGEST_ENDING / _ENDING_DROPOUT
            endings = endings * (torch.arange(LONGEST_ENDING, device=endings.device) < longest)

        embedded = self.characters(symbols.T)
        states = self.encoder(embedded, lengths, noise)  # [source, batch, 2 * encoder]
        summary = torch.cat([*ends(states, lengths), self.endings(endings).sum(1)], 1)
        context = gelu(self.tags(batch.tags).sum(1) + self.summary(dropout(summary, noise)))
        for_input, for_position, first, for_step = self.context(dropout(context, noise)).split(self._parts, 1)

        positions = self.position(torch.cat([dropout(states, noise, tied=True), embedded], 2)) + for_position
        positions = positions.relu().transpose(0, 1).contiguous()  # [batch, source, position]
        return {
            "lemmas": lemmas,
            "lengths": lengths,
            "shown": symbols,
            "keys": self.keys(positions),
            "symbols": softmax(self.position_logits(positions), noise is None),
            "for_input": for_input,
            "for_step": for_step,
            "h": first.tanh(),
            "c": first.contiguous(),
            "runs": torch.zeros_like(lemmas),
        }

    def decode(self, memory: Tensors, previous: Tensor, noise: Noise | None) -> tuple[Lattice, Tensors]:
        runs = _runs(previous, memory["lemmas"], memory["runs"])
        run, place = runs.max(2)  # [batch, target]: the longest repeat, and where in the lemma it ends
        symbols = self.symbols[previous]
        if noise is not None:
            # Inside a repeat, hide what the encoder was not shown; in some words, hide every character.
            blind = noise.uniform(len(run), 1) < 2 * noise.masking
            shown = memory["shown"].gather(1, place).masked_fill(blind, UNKNOWN)
            symbols[:, 1:] = torch.where(run > 1, shown, symbols)[:, 1:]

        align_keys, copy_keys, marks = memory["keys"].split(self._key, 2)
        remainder = (memory["lengths"][:, None] - place).clamp(0, _REMAINDERS - 1) * (run > 0)
        repeat = self.repeats(run.clamp(max=_RUNS - 1) * _REMAINDERS + remainder)
        mark = marks.gather(1, place[:, :, None].expand_as(repeat)) * (run.clamp(max=2) / 2)[:, :, None]
        inputs = torch.cat([self.characters(symbols), memory["for_input"][:, None] + repeat + mark], 2)
        states, (h, c) = self.decoder(inputs.transpose(0, 1), (memory["h"][None], memory["c"][None]))
        steps = self.step(dropout(states, noise, tied=True)) + memory["for_step"]
        steps = steps.relu().transpose(0, 1).contiguous()  # [batch, target, wide]

        align_queries, copy_queries = self.queries(steps).chunk(2, 2)
        resumed = pad(runs[:, :, :-1].clamp(max=len(_RESUMING) - 1), (1, 0))
        align_bias, copy_bias = (bias.take(resumed) for bias in self.resuming.weight.T)
        lattice = Lattice(
            scores=align_queries @ align_keys.mT + align_bias,
            copying=copy_queries @ copy_keys.mT + copy_bias,
            symbols=Factored(softmax(self.step_logits(steps), noise is None), memory["symbols"].mT),
        )
        return lattice, memory | {"h": h[0], "c": c[0], "runs": runs[:, -1]}


def _runs(previous: Tensor, lemmas: Tensor, before: Tensor) -> Tensor:
    """[batch, target, source]: how many characters agree, counting back from the step and the position."""
    runs = (previous.T[:, :, None] == lemmas).long()
    for run in runs:
        run[:, 1:].addcmul_(run[:, 1:], before[:, :-1])
        before = run
    return runs.transpose(0, 1)
