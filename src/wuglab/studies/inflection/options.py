"""The options of `train`, `inflect`, `score` and `evaluate`."""

from typing import TYPE_CHECKING, Annotated

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.running import Device, Jobs, Seed
from wuglab.options.saving import SavingTables
from wuglab.scoring.options import MODEL

if TYPE_CHECKING:
    from wuglab.data.lexicon.lexicon import LexiconSource
    from wuglab.data.tables.table import TableSource


class TrainOptions(Seed, Jobs, Device, ReadKeywords, total=False):
    dev: Annotated[
        "LexiconSource | None", Option(None, "LEXICON", "A second lexicon, used only to decide when to stop.")
    ]
    model: Annotated[str, MODEL]
    ensemble: Annotated[int, Option(1, "N", "Average N models, trained from different seeds.", least=1)]


class InflectOptions(Device, ReadKeywords, total=False):
    input: Annotated["TableSource | None", Option(None, "FILE", "A table of lemmas and tags to inflect.")]
    pos: Annotated[str | None, Option(None, "TAG", "Give whole paradigms of this part of speech only.")]
    top: Annotated[int, Option(1, "K", "Give up to K guesses for each cell.", least=1, most=100)]


class ScoreOptions(Device, SavingTables, ReadKeywords, total=False):
    """For `evaluate` too."""
