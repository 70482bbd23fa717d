import torch

from wuglab.models.neural.adam import Adam


def test_steps_are_those_of_the_class_in_pytorch():
    random = torch.Generator().manual_seed(0)
    ours = [torch.randn(shape, generator=random) for shape in [(3, 4), (5,)]]
    theirs = [weight.clone() for weight in ours]
    adam = Adam(ours, (0.8, 0.95), 0.1)
    reference = torch.optim.AdamW(theirs, betas=(0.8, 0.95), weight_decay=0.1, fused=True)
    for step, rate in enumerate([0.01, 0.05, 0.03, 0.02]):
        for number, (our, their) in enumerate(zip(ours, theirs, strict=True)):
            unused = number == step == 1
            our.grad = their.grad = None if unused else torch.randn(our.shape, generator=random)
        adam.step(rate)
        reference.param_groups[0]["lr"] = rate
        reference.step()
    assert all(map(torch.equal, ours, theirs))
