"""The training loop."""

import copy

import numpy as np
import polars as pl
import torch

from wuglab.errors import WuglabError
from wuglab.models.neural.adam import Adam
from wuglab.models.neural.augmentation import augmented
from wuglab.models.neural.model import NeuralModel
from wuglab.models.neural.muon import Muon
from wuglab.models.neural.network import Noise
from wuglab.models.neural.recipe import Recipe
from wuglab.models.neural.runtime import one_thread

_TUNING_ROWS = 2000  # Bounds the time that each check takes.


def train_network(
    model: NeuralModel, recipe: Recipe, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int
) -> int:
    """Fit the model's network in place, and leave it with the weights that did best on the tuning rows.

    Without tuning rows, a sample of the training rows stands in for them. Returns the steps taken.
    """
    network = model.network
    random = np.random.default_rng(seed)
    examples = model.examples(augmented(train, recipe, random))
    batches = examples.shuffled(recipe.batch, random)
    noise = Noise(torch.Generator(network.codes.device).manual_seed(seed), recipe.dropout, recipe.masking)
    tune = train if tune is None or tune.is_empty() else tune
    tune = tune[np.sort(np.random.default_rng(seed).permutation(len(tune))[:_TUNING_ROWS])]

    weights, matrices = list(network.parameters()), network.hidden_matrices()
    others = [weight for weight in weights if not any(weight is matrix for matrix in matrices)]
    adam = Adam(others, recipe.betas, recipe.weight_decay)
    muon = Muon(matrices, recipe.weight_decay)

    def step(share: float) -> None:
        for part in next(batches):
            loss = -network.log_prob(examples.batch(part), noise).sum() / recipe.batch
            loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, recipe.clip, foreach=True)
        adam.step(share * recipe.rate)
        muon.step(share * recipe.muon_rate)
        for weight in weights:
            weight.grad = None

    losses: list[float] = []
    floor = np.log(recipe.hopeless) if recipe.hopeless else -np.inf
    steps = 0
    with one_thread():
        for shares in recipe.schedule.rounds(losses):
            steps += len(shares)
            for share in shares:
                step(share)
            losses.append(-np.logaddexp(model.log_prob(tune), floor).mean())
            if np.isnan(losses[-1]):
                raise WuglabError("Training diverged. Try another --seed.")
            if losses[-1] <= min(losses):
                best = copy.deepcopy(network.state_dict())
    network.load_state_dict(best)
    return steps
