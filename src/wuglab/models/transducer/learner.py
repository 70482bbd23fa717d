"""The transducer behind the learner protocol."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import polars as pl

from wuglab.models.neural.learner import NeuralLearner
from wuglab.models.neural.recipe import Cooling, Plateau, Preset
from wuglab.models.transducer.presets import PRESETS

if TYPE_CHECKING:
    from wuglab.models.neural.network import Network


@dataclass(frozen=True)
class TransducerLearner(NeuralLearner):
    preset: str = "transducer"
    device: str = "cpu"

    def settings(self, train: pl.DataFrame, converging: bool = False) -> Preset:
        preset = PRESETS[self.preset](train)
        if converging and isinstance(preset.recipe.schedule, Cooling):
            recipe = replace(preset.recipe, schedule=Plateau(steps=25), batch=min(preset.recipe.batch, 64))
            return replace(preset, recipe=recipe, networks=1)  # Or arms with few lemmas would be ensembles.
        return preset

    def layers(self) -> "type[Network]":
        from wuglab.models.transducer.compact import Compact
        from wuglab.models.transducer.published import Published

        return Published if self.preset == "paper" else Compact
