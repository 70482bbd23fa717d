"""The size of each preset and the recipe that trains it."""

import math

import polars as pl

from wuglab.models.neural.recipe import Cooling, Halving, Preset, Recipe, within
from wuglab.models.neural.vocabulary import is_composite

STEPS_BY_LEMMAS = 0.4  # Steps grow as this power of the number of lemmas.


def published(train: pl.DataFrame) -> Preset:
    """The settings of Wu & Cotterell (2019)."""
    batch, rate = 20, 1e-3
    schedule = Halving(steps=math.ceil(len(train) / batch), epochs=50, lowest=1e-5 / rate)
    return Preset(
        sizes={"embedding": 200, "hidden": 400, "layers": 2, "tag": 40},
        decomposed=False,
        recipe=Recipe(schedule, batch=batch, rate=rate, clip=5.0, dropout=0.4),
    )


def compact(train: pl.DataFrame) -> Preset:
    """More lemmas and more cells get more steps.

    Few lemmas get more noise, against learning them by heart, and the mean of several networks, since one
    network's generalisations from so few depend on its seed.
    """
    lemmas, cells = train["lemma"].n_unique(), min(train["tags"].n_unique(), 100)
    return Preset(
        sizes={"embedding": 24, "encoder": 32, "decoder": 64, "wide": 96, "key": 16},
        decomposed=is_composite(train["lemma"].unique()),
        recipe=Recipe(
            Cooling(steps=round(within(150, 8.5 * lemmas**STEPS_BY_LEMMAS * cells**0.3, 4000))),
            batch=round(within(32, len(train) / 16, 128)),
            rate=0.01,
            muon_rate=within(0.05, 100 / len(train), 0.1),
            betas=(0.9, 0.98),
            weight_decay=0.1,
            clip=1.0,
            dropout=within(0.05, 1.5 * len(train) ** -0.28, 0.3),
            masking=within(0.02, 3 / math.sqrt(lemmas), 0.25),
            strangers=0.1,
            swaps=within(0, 600 / len(train) - 1, 5),
            hopeless=0.05,
        ),
        networks=round(within(1, 500 / lemmas, 3)),
        fewest_lemmas=round(within(0, lemmas / 50, 2 + lemmas / 500)),
    )


PRESETS = {"transducer": compact, "paper": published}
