import itertools
import math

import pytest
import torch

from wuglab.models.transducer.alignment import attraction, forward_algorithm


def enumerated(scores, jumps, emissions):
    """The sum over every monotonic alignment, one at a time."""
    steps, length = scores.shape
    total = 0
    for path in itertools.combinations_with_replacement(range(length), steps):
        probability = 1
        for step, (i, j) in enumerate(itertools.pairwise((0, *path))):
            weights = [scores[step, k].exp() * jumps[i, k] for k in range(i, length)]
            probability = probability * weights[j - i] / sum(weights) * emissions[step, j]
        total = total + probability
    return total.log()


@pytest.mark.parametrize(("steps", "length"), [(1, 2), (3, 4), (5, 3), (4, 5)])
def test_forward_algorithm_and_its_gradient_equal_enumeration(steps, length):
    generator = torch.Generator().manual_seed(steps)
    padded = length + 2
    scores, emissions, jumps = inputs = [
        torch.rand(shape, dtype=torch.float64, generator=generator, requires_grad=True)
        for shape in ((steps, padded), (steps, padded), (padded, padded))
    ]
    present = torch.arange(padded)[None] < length
    found, _ = forward_algorithm(attraction(5 * scores[None], present), jumps.triu(), emissions[None])
    expected = enumerated(5 * scores[:, :length], jumps, emissions)

    torch.testing.assert_close(found[0], expected)
    torch.testing.assert_close(torch.autograd.grad(found, inputs), torch.autograd.grad(expected, inputs))


def test_a_long_improbable_form_does_not_underflow():
    scores = 300 * torch.randn(1, 400, 30, generator=torch.Generator().manual_seed(0))
    attractions = attraction(scores, torch.ones(1, 30, dtype=torch.bool))
    jumps = torch.ones(30, 30, dtype=torch.float64).triu()
    found, _ = forward_algorithm(attractions, jumps, torch.full_like(attractions, 1e-30))
    assert found.item() == pytest.approx(400 * math.log(1e-30))
