"""The size of each preset and the recipe that trains it. They follow the data, never the language."""

import math
import unicodedata
from dataclasses import dataclass

import polars as pl

from wuglab.models.neural.recipe import Cooling, Halving, Recipe


@dataclass(frozen=True)
class Preset:
    sizes: dict[str, int]
    decomposed: bool
    recipe: Recipe
    networks: int = 1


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
        decomposed=_is_composite(train["lemma"].unique()),
        recipe=Recipe(
            Cooling(steps=round(_within(150, 8.5 * lemmas**0.4 * cells**0.3, 4000))),
            batch=round(_within(32, len(train) / 16, 128)),
            rate=0.01,
            muon_rate=_within(0.05, 100 / len(train), 0.1),
            betas=(0.9, 0.98),
            weight_decay=0.1,
            clip=1.0,
            dropout=_within(0.05, 1.5 * len(train) ** -0.28, 0.3),
            masking=_within(0.02, 3 / math.sqrt(lemmas), 0.25),
            hopeless=0.05,
        ),
        networks=round(_within(1, 500 / lemmas, 3)),
    )


def _is_composite(words: pl.Series) -> bool:
    """Whether most characters are built from a few parts, as Hangul syllables and Vietnamese vowels are.

    Elsewhere, splitting off the accents only makes the endings longer to learn.
    """
    text = words.str.join("").item()
    return len(set(unicodedata.normalize("NFD", text))) < 0.6 * len(set(text))


def _within(lowest: float, value: float, highest: float) -> float:
    return min(max(value, lowest), highest)


PRESETS = {"transducer": compact, "paper": published}
