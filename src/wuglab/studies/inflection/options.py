"""The options of `train`, `inflect`, `score`, `evaluate` and `fill`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Literal

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.running import Device, Jobs, Seed
from wuglab.options.saving import Saving, Workbook
from wuglab.scoring.options import MODEL

if TYPE_CHECKING:
    from wuglab.data.lexicon.lexicon import LexiconSource
    from wuglab.data.tables.table import TableSource


class TrainOptions(Seed, Jobs, Device, ReadKeywords, total=False):
    dev: Annotated[
        "LexiconSource | None", Option(None, "LEXICON", "A second lexicon, used only to decide when to stop.")
    ]
    dev_encoding: Annotated[str | None, Option(None, "NAME", "The encoding of that lexicon.", unset="utf-8")]
    model: Annotated[str, MODEL]
    ensemble: Annotated[int, Option(1, "N", "Average N models, trained from different seeds.", least=1)]


class InflectOptions(Device, ReadKeywords, total=False):
    input: Annotated["TableSource | None", Option(None, "FILE", "A table of lemmas and tags to inflect.")]
    pos: Annotated[str | None, Option(None, "TAG", "Give whole paradigms of this part of speech only.")]
    top: Annotated[int, Option(1, "K", "Give up to K guesses for each cell.", least=1, most=100)]
    known: Annotated[
        str | Sequence[str] | Mapping[str, str],
        Option((), "TAGS=FORM", "A form that you know, such as 'V;PST=went'. Repeat it.", repeated=True),
    ]
    train: Annotated[
        "LexiconSource | None",
        Option(None, "LEXICON", "The paradigms to compare known forms with.", unset="an analogy model's own"),
    ]


class ScoreOptions(Device, Workbook, ReadKeywords, total=False):
    """For `evaluate` too. In Python their `out` is an argument, as that of `train` is."""


class FillOptions(Seed, Saving, ReadKeywords, total=False):
    train: Annotated[
        "LexiconSource | None",
        Option(None, "LEXICON", "The only lexicon to learn from.", unset="LEXICON itself"),
    ]
    train_encoding: Annotated[
        str | None, Option(None, "NAME", "The encoding of that lexicon.", unset="utf-8")
    ]
    answers: Annotated[
        "TableSource | None",
        Option(None, "FILE", "Forms that a speaker gave or confirmed, such as elicit.tsv filled in."),
    ]
    answers_encoding: Annotated[str | None, Option(None, "NAME", "The encoding of that file.", unset="utf-8")]
    top: Annotated[int, Option(3, "K", "Give up to K guesses for each hole.", least=1, most=16)]
    holes: Annotated[
        Literal["likely", "empty", "all"],
        Option("likely", "", "Fill the cells that a lexeme is likely to have, only the empty ones, or all."),
    ]
    plain: Annotated[
        bool, Option(False, "", "Write the completed table without ° before guesses and ✓ before answers.")
    ]
