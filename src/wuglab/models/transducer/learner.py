"""The transducer behind the learner protocol. PyTorch is loaded only where a model is built."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wuglab.models.neural.vocabulary import Vocabulary
from wuglab.models.protocol import State
from wuglab.models.transducer.presets import PRESETS, Preset

if TYPE_CHECKING:
    from wuglab.models.neural.model import NeuralModels


@dataclass(frozen=True)
class TransducerLearner:
    preset: str = "transducer"
    device: str = "cpu"

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> "NeuralModels":
        return self.fit_with(PRESETS[self.preset](train), train, tune, seed)

    def fit_with(
        self, preset: Preset, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int
    ) -> "NeuralModels":
        """Fit with other sizes or another recipe than the data would get."""
        from wuglab.models.neural.training import train_network

        seeds = np.random.SeedSequence(seed).generate_state(preset.networks).tolist()
        model = self.build(Vocabulary.of(train, preset.decomposed), preset.sizes, seeds)
        for member, its_seed in zip(model.members, seeds, strict=True):
            train_network(member, preset.recipe, train, tune, its_seed)
        return model

    def restore(self, state: State) -> "NeuralModels":
        config = state.config
        model = self.build(Vocabulary(**config["vocabulary"]), config["sizes"], range(config["networks"]))
        model.load(state)
        return model

    def build(self, vocabulary: Vocabulary, sizes: dict[str, int], seeds: Iterable[int]) -> "NeuralModels":
        """Untrained networks, one for each seed."""
        from wuglab.models.neural.model import NeuralModel, NeuralModels
        from wuglab.models.neural.runtime import find_device, seeded
        from wuglab.models.transducer.compact import Compact
        from wuglab.models.transducer.published import Published

        layers, device = Published if self.preset == "paper" else Compact, find_device(self.device)
        networks = [seeded(lambda: layers(vocabulary, **sizes), seed).to(device) for seed in seeds]
        return NeuralModels([NeuralModel(vocabulary, network) for network in networks], sizes)
