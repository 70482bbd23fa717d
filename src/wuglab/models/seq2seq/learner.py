"""The encoder-decoder behind the learner protocol."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from wuglab.models.neural.learner import NeuralLearner
from wuglab.models.neural.recipe import Plateau, Preset, Recipe, within
from wuglab.models.neural.vocabulary import is_composite

if TYPE_CHECKING:
    from wuglab.models.neural.network import Network


@dataclass(frozen=True)
class Seq2seqLearner(NeuralLearner):
    device: str = "cpu"

    def settings(self, train: pl.DataFrame, converging: bool = False) -> Preset:
        """It always trains until the gain ends. Less data gets more noise, against learning it by heart."""
        lemmas = train["lemma"].unique()
        return Preset(
            sizes={"embedding": 32, "encoder": 32, "decoder": 64, "wide": 128, "key": 32},
            decomposed=is_composite(lemmas),
            recipe=Recipe(
                Plateau(steps=50),
                batch=round(within(32, len(train) / 16, 64)),
                rate=0.01,
                muon_rate=0.07,
                betas=(0.9, 0.98),
                weight_decay=0.1,
                clip=1.0,
                dropout=within(0.05, len(train) ** -0.2, 0.35),
                masking=within(0.05, 0.6 * len(lemmas) ** -0.22, 0.2),
                hopeless=0.01,
            ),
        )

    def layers(self) -> "type[Network]":
        from wuglab.models.seq2seq.network import Seq2seq

        return Seq2seq
