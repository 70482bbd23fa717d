"""The options of `audit`."""

from typing import TYPE_CHECKING, Annotated

from wuglab.data.options import ReadKeywords, WordListReading
from wuglab.options.declare import Option
from wuglab.options.saving import SavingTables

if TYPE_CHECKING:
    from wuglab.data.lexicon.frequency_choice import FrequencySource


class AuditOptions(WordListReading, SavingTables, ReadKeywords, total=False):
    frequency: Annotated[
        "FrequencySource | None",
        Option(
            None,
            "FILE|wordfreq",
            "A word list. A form that is common in it is probably no error.",
            unset="the lexicon's own, or else wordfreq",
        ),
    ]
    language: Annotated[str | None, Option(None, "ISO", "The lexicon's language.", unset="from its name")]
