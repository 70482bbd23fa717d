"""The options of `irregularity` and `study`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypedDict

from wuglab.data.options import LIST_ENCODING, ReadKeywords, WordListReading
from wuglab.options.declare import Option
from wuglab.options.running import Running
from wuglab.options.saving import Saving
from wuglab.scoring.options import DERIVED, Derived, DerivedRule, ModelChoice

if TYPE_CHECKING:
    from wuglab.data.lexicon.frequency_choice import FrequencySource

MIN_ACCURACY = 0.75
TOP = 10
_frequency = partial(Option, unset="the lexicon's own, or else wordfreq")


class MethodOptions(WordListReading, ModelChoice, Running, Saving, ReadKeywords, total=False):
    folds: Annotated[int, Option(10, "N", "The number of folds in the cross-validation.", least=2)]
    repeats: Annotated[int, Option(1, "N", "Average over this many different splits into folds.", least=1)]


class ListOptions(TypedDict, total=False):
    top: Annotated[int, Option(TOP, "N", "List this many lexemes of each part of speech.", least=1)]
    pos: Annotated[
        str | Sequence[str] | None,
        Option(None, "POS", "List only this part of speech, such as V, or several, such as V,N."),
    ]
    min_frequency: Annotated[
        float | None, Option(None, "N", "List only lexemes whose frequency is at least this.", least=0)
    ]
    exclude: Annotated[
        str | Path | Iterable[str] | None,
        Option(None, "FILE", "Do not list these lemmas. The file has one on each line."),
    ]
    list_encoding: Annotated[str | None, LIST_ENCODING]


class IrregularityOptions(ListOptions, Derived, MethodOptions, total=False):
    frequency: Annotated[
        "FrequencySource | None", _frequency(None, "FILE|wordfreq", "A list of word frequencies.")
    ]
    language: Annotated[str | None, Option(None, "ISO", "The lexicon's language.", unset="from its name")]


class StudyOptions(MethodOptions, total=False):
    paper: Annotated[
        bool, Option(False, "", "Take the 28 lexicons of Wu et al. (2019) from UniMorph.", is_input=True)
    ]
    derived: Annotated[
        DerivedRule | None, replace(DERIVED, default=None, unset="separate, or paper with --paper")
    ]
    frequency: Annotated[
        str | Path | Sequence[str | Path],
        _frequency(
            (),
            "FOLDER|wordfreq",
            "A folder of word lists named after their languages. Among several, the first match counts.",
            repeated=True,
        ),
    ]
    language: Annotated[
        Mapping[str, str] | Sequence[str] | None,
        Option(
            None,
            "NAME=ISO",
            "The language of a lexicon whose name does not tell it. Repeat it.",
            repeated=True,
        ),
    ]
    min_accuracy: Annotated[
        float,
        Option(
            MIN_ACCURACY,
            "SHARE",
            "Languages below this accuracy are left out of the mixed models.",
            least=0,
            most=1,
        ),
    ]
