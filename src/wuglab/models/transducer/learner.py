"""The transducer behind the learner protocol."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import polars as pl

from wuglab.models.neural.learner import NeuralLearner
from wuglab.models.neural.recipe import Cooling, Plateau, Preset, Stretch
from wuglab.models.protocol import Fitted, State, Trained
from wuglab.models.syntax.lessons import Lessons, relatives, word_rows
from wuglab.models.syntax.phrases import take_apart
from wuglab.models.syntax.stored import StoredSyntax
from wuglab.models.transducer.presets import PRESETS, STEPS_BY_LEMMAS

if TYPE_CHECKING:
    from wuglab.models.neural.network import Network

# In a cross-validation, the shares of a whole fit's steps that the folds take together and on their own.
_HEAD_START, _OWN_STEPS = 0.75, 0.3
_LAST_RATE = 0.7


@dataclass(frozen=True)
class TransducerLearner(NeuralLearner):
    preset: str = "transducer"
    device: str = "cpu"

    @property
    def takes_relatives(self) -> bool:
        """The published model has no layer for syntax."""
        return self.preset != "paper"

    def fit_with(
        self,
        preset: Preset,
        train: pl.DataFrame,
        tune: pl.DataFrame | None,
        seed: int,
        start: State | None = None,
    ) -> Trained:
        if not self.takes_relatives:
            return super().fit_with(preset, train, tune, seed, start)
        lessons = Lessons(train)
        marks = lessons.repeats.marks()
        tune = None if tune is None else word_rows(take_apart(tune), marks)
        trained = super().fit_with(preset, lessons.words(marks), tune, seed, start)
        return replace(trained, model=StoredSyntax(trained.model, lessons.habits, marks))

    @property
    def starts_warm(self) -> bool:
        return self.preset != "paper"

    def head_start(self, train: pl.DataFrame, share: float, seed: int) -> State:
        preset = self.settings(train)
        steps = _HEAD_START * preset.recipe.schedule.steps / share**STEPS_BY_LEMMAS
        return self._stretch(
            preset, Stretch(math.ceil(steps), last=_LAST_RATE, warm_up=20), train, seed
        ).state()

    def fit_from(self, start: State, train: pl.DataFrame, seed: int) -> Fitted:
        preset = replace(self.settings(train), decomposed=start.config["vocabulary"]["decomposed"])
        steps = _OWN_STEPS * preset.recipe.schedule.steps
        return self._stretch(preset, Stretch(math.ceil(steps), last=0, warm_up=5), train, seed, start)

    def _stretch(
        self, preset: Preset, schedule: Stretch, train: pl.DataFrame, seed: int, start: State | None = None
    ) -> Fitted:
        preset = replace(preset, recipe=replace(preset.recipe, schedule=schedule))
        return self.fit_with(preset, train, train.head(1), seed, start).model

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
