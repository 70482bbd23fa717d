"""Muon (Jordan et al. 2024): momentum, with each matrix's update made nearly orthogonal.

On runs of a few hundred steps it reaches a lower loss than Adam in the same time. PyTorch's own Muon
computes in bfloat16, which most laptop processors only emulate.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

_MOMENTUM = 0.8
_ITERATIONS = 3
_QUINTIC = (3.4445, -4.7750, 2.0315)  # Pushes every singular value toward 1.


class Muon:
    def __init__(self, matrices: Iterable[Tensor], weight_decay: float) -> None:
        self._momenta = [(matrix, torch.zeros_like(matrix)) for matrix in matrices]
        self._weight_decay = weight_decay

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for matrix, momentum in self._momenta:
            assert matrix.grad is not None
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = _orthogonalise(matrix.grad.lerp(momentum, _MOMENTUM))
            scale = max(1, matrix.shape[0] / matrix.shape[1]) ** 0.5
            matrix.mul_(1 - rate * self._weight_decay).sub_(update, alpha=rate * scale)


def _orthogonalise(matrix: Tensor) -> Tensor:
    """The Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalise(matrix.T).T
    a, b, c = _QUINTIC
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(_ITERATIONS):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
