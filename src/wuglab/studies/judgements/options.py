"""The options of `validate`, `rate` and `nonce`."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated

from wuglab.data.options import LIST_ENCODING, ReadKeywords, WordListReading
from wuglab.models.registry import MODELS
from wuglab.options.declare import Option
from wuglab.options.running import Device, Seed
from wuglab.options.saving import Saving, SavingTables
from wuglab.scoring.options import ModelChoice

if TYPE_CHECKING:
    from wuglab.data.lexicon.frequency_choice import FrequencySource
    from wuglab.data.tables.table import TableSource
    from wuglab.models.protocol import Learner

COMBINED = "combined"
_column = partial(Option, None, "COLUMN", unset="found by its name", group="Reading the items")


class ValidateOptions(ModelChoice, Seed, Device, SavingTables, ReadKeywords, total=False):
    tags: Annotated[str | None, Option(None, "TAGS", "The cell of the gold forms, if GOLD has no tags.")]
    gold_encoding: Annotated[str | None, Option(None, "NAME", "The encoding of GOLD.", unset="utf-8")]


class RateOptions(Seed, Device, Saving, ReadKeywords, total=False):
    model: Annotated[
        "str | Learner",
        Option(COMBINED, "NAME", f"The model that predicts the ratings: {', '.join([COMBINED, *MODELS])}."),
    ]
    tags: Annotated[str | None, Option(None, "TAGS", "The cell of the forms, if the items have no tags.")]
    by: Annotated[
        str | Sequence[str],
        Option(
            (),
            "COLUMN",
            "Also give the correlations within each value of this column.",
            unset="group, condition and regularity",
            repeated=True,
        ),
    ]
    lemma_column: Annotated[str | None, _column("The column that holds the made-up lemmas.")]
    form_column: Annotated[str | None, _column("The column that holds the inflected forms.")]
    rating_column: Annotated[str | None, _column("The column that holds the ratings.")]
    count_column: Annotated[str | None, _column("The column that says how many people produced each form.")]
    participant_column: Annotated[str | None, _column("The column that tells the participants apart.")]
    items_encoding: Annotated[
        str | None,
        Option(None, "NAME", "The encoding of the items' file.", unset="utf-8", group="Reading the items"),
    ]


class NonceOptions(WordListReading, Seed, Saving, ReadKeywords, total=False):
    tags: Annotated[
        str | None,
        Option(None, "TAGS", "The cell to test, such as V;PST.", unset="the most varied one", is_input=True),
    ]
    count: Annotated[int, Option(40, "N", "How many words to make up.", least=1, most=400)]
    top: Annotated[int, Option(3, "K", "Give each word up to this many irregular forms.", least=1, most=20)]
    lemmas: Annotated[
        "TableSource | None",
        Option(None, "FILE", "Find the forms of the words in this list, and make none up.", is_input=True),
    ]
    list_encoding: Annotated[str | None, LIST_ENCODING]
    frequency: Annotated[
        "FrequencySource | None",
        Option(None, "FILE|wordfreq", "A list of real words, which are avoided.", unset="wordfreq"),
    ]
    language: Annotated[str | None, Option(None, "ISO", "The lexicon's language.", unset="from its name")]
