"""The transducer behind the learner protocol."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import polars as pl

from wuglab.models.neural.learner import NeuralLearner
from wuglab.models.neural.recipe import Cooling, Plateau, Preset
from wuglab.models.protocol import Fitted, State, Trained
from wuglab.models.syntax.lessons import Lessons, relatives, word_rows
from wuglab.models.syntax.phrases import take_apart
from wuglab.models.syntax.stored import StoredSyntax
from wuglab.models.transducer.presets import PRESETS

if TYPE_CHECKING:
    from wuglab.models.neural.network import Network


@dataclass(frozen=True)
class TransducerLearner(NeuralLearner):
    preset: str = "transducer"
    device: str = "cpu"

    @property
    def takes_relatives(self) -> bool:
        """The published model has no layer for syntax."""
        return self.preset != "paper"

    def fit_with(self, preset: Preset, train: pl.DataFrame, tune: pl.DataFrame | None, seed: int) -> Trained:
        if not self.takes_relatives:
            return super().fit_with(preset, train, tune, seed)
        lessons = Lessons(train)
        marks = lessons.repeats.marks()
        tune = None if tune is None else word_rows(take_apart(tune), marks)
        trained = super().fit_with(preset, lessons.words(marks), tune, seed)
        return replace(trained, model=StoredSyntax(trained.model, lessons.habits, marks))

    def restore(self, state: State) -> Fitted:
        return StoredSyntax.around(super().restore(state), state)

    def settings(self, train: pl.DataFrame, converging: bool = False) -> Preset:
        preset = PRESETS[self.preset](train.filter(relatives(train).is_null()))
        if converging and isinstance(preset.recipe.schedule, Cooling):
            recipe = replace(preset.recipe, schedule=Plateau(steps=25), batch=min(preset.recipe.batch, 64))
            return replace(preset, recipe=recipe, networks=1)  # Or arms with few lemmas would be ensembles.
        return preset

    def layers(self) -> "type[Network]":
        from wuglab.models.transducer.compact import Compact
        from wuglab.models.transducer.published import Published

        return Published if self.preset == "paper" else Compact
