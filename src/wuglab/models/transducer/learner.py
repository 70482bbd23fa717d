"""The transducer behind the learner protocol. PyTorch is loaded only where a model is built."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from wuglab.models.neural.vocabulary import Vocabulary
from wuglab.models.protocol import State
from wuglab.models.transducer.presets import PRESETS, Preset

if TYPE_CHECKING:
    from wuglab.models.neural.model import NeuralModel


@dataclass(frozen=True)
class TransducerLearner:
    preset: str = "transducer"
    device: str = "cpu"

    def fit(self, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> "NeuralModel":
        return self.fit_with(PRESETS[self.preset](train), train, tune, seed)

    def fit_with(
        self, preset: Preset, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int
    ) -> "NeuralModel":
        """Fit with other sizes or another recipe than the data would get."""
        from wuglab.models.neural.training import train_network

        model = self._build(Vocabulary.of(train, preset.decomposed), preset.sizes, seed)
        train_network(model, preset.recipe, train, tune, seed)
        return model

    def restore(self, state: State) -> "NeuralModel":
        import torch

        model = self._build(Vocabulary(**state.config["vocabulary"]), state.config["sizes"], seed=0)
        model.network.load_state_dict({name: torch.tensor(array) for name, array in state.arrays.items()})
        return model

    def _build(self, vocabulary: Vocabulary, sizes: dict[str, int], seed: int) -> "NeuralModel":
        from wuglab.models.neural.model import NeuralModel
        from wuglab.models.neural.runtime import find_device, seeded
        from wuglab.models.transducer.compact import Compact
        from wuglab.models.transducer.published import Published

        layers = Published if self.preset == "paper" else Compact
        network = seeded(lambda: layers(vocabulary, **sizes), seed).to(find_device(self.device))
        return NeuralModel(vocabulary, network, {"sizes": sizes})
