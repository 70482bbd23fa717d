"""PyTorch's AdamW, by its functional form: the class imports PyTorch's compiler, which takes a second."""

from collections.abc import Iterable

import torch
from torch import Tensor
from torch.optim.adamw import adamw


class Adam:
    def __init__(self, weights: Iterable[Tensor], betas: tuple[float, float], weight_decay: float) -> None:
        self._states = [
            (weight, torch.zeros_like(weight), torch.zeros_like(weight), weight.new_zeros(()))
            for weight in weights
        ]
        self._betas, self._weight_decay = betas, weight_decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        used = [(state[0].grad, *state) for state in self._states if state[0].grad is not None]
        gradients, weights, means, squares, steps = map(list, zip(*used, strict=True))
        adamw(
            weights,
            gradients,
            means,
            squares,
            max_exp_avg_sqs=[],
            state_steps=steps,
            fused=True,
            amsgrad=False,
            beta1=self._betas[0],
            beta2=self._betas[1],
            lr=rate,
            weight_decay=self._weight_decay,
            eps=1e-8,
            maximize=False,
        )
