"""Monotonic alignments, and the forward algorithm that sums over them.

The alignment starts on the lemma's first boundary. Before each character of the form it moves from
position i to some j >= i, with a probability proportional to jumps[i, j] * attraction[j]. All of this is
in float64: it is a small share of the work, and float32 underflows on long phrases.
"""

import torch
from torch import Tensor
from torch.nn.functional import pad

_FAINTEST = -100.0  # Keeps a way forward open from every position.


def attraction(scores: Tensor, present: Tensor) -> Tensor:
    """[batch, target, source] exponentiated scores, zero on the padding past `present` [batch, source]."""
    scores = scores.double().masked_fill(~present[:, None], -torch.inf)
    return (scores - scores.detach().amax(-1, keepdim=True)).clamp(min=_FAINTEST).exp() * present[:, None]


def move(positions: Tensor, attractions: Tensor, jumps: Tensor) -> Tensor:
    """The distribution over positions [..., source] after one move from `positions`."""
    return (positions / _ways_out(attractions, jumps)) @ jumps * attractions


def forward_algorithm(attractions: Tensor, jumps: Tensor, emissions: Tensor) -> tuple[Tensor, Tensor]:
    """The log of the sum over all alignments [batch], and the distribution over positions at each step.

    `emissions` [batch, target, source] is the probability of the form's character at each position. The
    distribution at a step is the one that its character is emitted from, given those before it.
    """
    # Dividing by the next move's normaliser ahead of time leaves one product with `jumps` a step.
    normalisers = _ways_out(attractions, jumps)
    factors = attractions * emissions / pad(normalisers[:, 1:], (0, 0, 0, 1), value=1.0)
    weights = pad(1 / normalisers[:, 0, :1], (0, len(jumps) - 1))
    arrivals, scales = [], []
    for factor in factors.unbind(1):
        arrivals.append(weights @ jumps)
        weights = arrivals[-1] * factor
        scales.append(weights.detach().sum(1, keepdim=True))
        weights = weights / scales[-1]
    with torch.no_grad():
        positions = torch.stack(arrivals, 1) * attractions
        positions /= positions.sum(-1, keepdim=True)
    return torch.cat(scales, 1).log().sum(1) + weights.sum(1).log(), positions


def _ways_out(attractions: Tensor, jumps: Tensor) -> Tensor:
    """The normaliser of a move from each position. It is 1 on padding, which nothing reaches."""
    return attractions @ jumps.T + (attractions == 0)
