"""A bidirectional LSTM that never reads padding."""

import torch
from torch import Tensor, nn

from wuglab.models.neural.network import Noise, dropout


class Encoder(nn.Module):
    """Each direction is an LSTM of its own, and the backward one gets each word reversed in place.

    Packed sequences would do the same, but they leave PyTorch's fused LSTM kernel unused.
    """

    def __init__(self, inputs: int, hidden: int, layers: int = 1) -> None:
        super().__init__()
        widths = [inputs] + [2 * hidden] * (layers - 1)
        self.rightward = nn.ModuleList(nn.LSTM(width, hidden) for width in widths)
        self.leftward = nn.ModuleList(nn.LSTM(width, hidden) for width in widths)

    def forward(self, states: Tensor, lengths: Tensor, noise: Noise | None) -> Tensor:
        """[source, batch, inputs] -> [source, batch, 2 * hidden]"""
        source, batch, _ = states.shape
        places = torch.arange(source, device=states.device)[:, None]
        mirrored = torch.where(places < lengths, lengths - 1 - places, places)
        index = (mirrored * batch + torch.arange(batch, device=states.device)).flatten()

        def reverse(values: Tensor) -> Tensor:
            return values.flatten(0, 1).index_select(0, index).view_as(values)

        for layer, (rightward, leftward) in enumerate(zip(self.rightward, self.leftward, strict=True)):
            states = dropout(states, noise) if layer else states
            states = torch.cat([rightward(states)[0], reverse(leftward(reverse(states))[0])], 2)
        return states


def ends(states: Tensor, lengths: Tensor) -> list[Tensor]:
    """Each direction's [batch, hidden] state once it has read the whole word."""
    size = len(lengths)
    last = states.flatten(0, 1).index_select(0, (lengths - 1) * size + torch.arange(size).to(lengths))
    return [last.chunk(2, 1)[0], states[0].chunk(2, 1)[1]]
