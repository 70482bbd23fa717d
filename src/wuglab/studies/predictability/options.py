"""The options of `predictability`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from wuglab.data.options import ReadKeywords, WordListReading
from wuglab.options.declare import Option
from wuglab.options.running import Jobs, Seed
from wuglab.options.saving import Saving

if TYPE_CHECKING:
    from wuglab.data.lexicon.frequency_choice import FrequencySource


class PredictabilityOptions(Seed, Jobs, Saving, WordListReading, ReadKeywords, total=False):
    cells: Annotated[
        str | Sequence[str] | None,
        Option(None, "LIST", "The cells to compare, with commas between them.", unset="all", repeated=True),
    ]
    pos: Annotated[str | None, Option(None, "POS", "Take only this part of speech.")]
    predictors: Annotated[int, Option(1, "N", "Predict each cell from this many others at once.", least=1)]
    known: Annotated[
        str | Sequence[str] | None,
        Option(None, "COLUMN", "A property of lexemes that speakers know, such as gender.", repeated=True),
    ]
    weight: Annotated[
        Literal["type", "token"], Option("type", "", "Count each lexeme once, or by its frequency.")
    ]
    frequency: Annotated[
        "FrequencySource | None",
        Option(
            None,
            "FILE|wordfreq",
            "The word frequencies by which tokens are counted.",
            unset="the lexicon's own, or else wordfreq",
        ),
    ]
    language: Annotated[str | None, Option(None, "ISO", "The language for wordfreq.", unset="from its name")]
    max_cells: Annotated[
        int, Option(250, "N", "Of a larger paradigm, take the N cells that most lexemes have.", least=2)
    ]
