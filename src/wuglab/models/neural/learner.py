"""Networks behind the learner protocol. PyTorch is loaded only where a model is built."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wuglab.models.neural.recipe import Preset
from wuglab.models.neural.vocabulary import Vocabulary
from wuglab.models.protocol import Fitted, State, Trained

if TYPE_CHECKING:
    from wuglab.models.neural.model import NeuralModels
    from wuglab.models.neural.network import Network


class NeuralLearner(ABC):
    device: str

    @abstractmethod
    def settings(self, train: pl.DataFrame, converging: bool = False) -> Preset:
        """If `converging`, with a schedule that the tuning rows end."""

    @abstractmethod
    def layers(self) -> "type[Network]":
        """The network, which is made from a vocabulary and a preset's sizes."""

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> Fitted:
        return self.fit_with(self.settings(train), train, tune, seed).model

    def converge(self, train: pl.DataFrame, tune: pl.DataFrame, seed: int) -> Trained:
        return self.fit_with(self.settings(train, converging=True), train, tune, seed)

    def fit_with(
        self,
        preset: Preset,
        train: pl.DataFrame,
        tune: pl.DataFrame | None,
        seed: int,
        start: State | None = None,
    ) -> Trained:
        """Fit with other sizes or another recipe than the data would get, or from a model's weights."""
        from wuglab.models.neural.training import train_network

        seeds = np.random.SeedSequence(seed).generate_state(preset.networks).tolist()
        model = self.build(Vocabulary.of(train, preset.decomposed, preset.fewest_lemmas), preset.sizes, seeds)
        if start is not None:
            model.inherit(start)
        each = [
            train_network(member, preset.recipe, train, tune, its_seed)
            for member, its_seed in zip(model.members, seeds, strict=True)
        ]
        steps = sum(each) // len(each)
        return Trained(model, steps, steps * preset.recipe.batch)

    def restore(self, state: State) -> Fitted:
        config = state.config
        model = self.build(Vocabulary(**config["vocabulary"]), config["sizes"], range(config["networks"]))
        model.load(state)
        return model

    def build(self, vocabulary: Vocabulary, sizes: dict[str, int], seeds: Iterable[int]) -> "NeuralModels":
        """Untrained networks, one for each seed."""
        from wuglab.models.neural.model import NeuralModel, NeuralModels
        from wuglab.models.neural.runtime import find_device, seeded

        layers, device = self.layers(), find_device(self.device)
        networks = [seeded(lambda: layers(vocabulary, **sizes), seed).to(device) for seed in seeds]
        return NeuralModels([NeuralModel(vocabulary, network) for network in networks], sizes)
