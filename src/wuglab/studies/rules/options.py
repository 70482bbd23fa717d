"""The options of `explain` and `classes`."""

from typing import Annotated, Literal

from wuglab.data.options import ReadKeywords
from wuglab.options.declare import Option
from wuglab.options.saving import Saving
from wuglab.scoring.options import Derived


class ExplainOptions(Derived, ReadKeywords, total=False):
    model: Annotated[
        Literal["analogy", "rules"],
        Option("analogy", "NAME", "The model that gives the reasons: analogy, or rules with their contexts."),
    ]
    pos: Annotated[str | None, Option(None, "POS", "Show only this part of speech.")]
    top: Annotated[int, Option(3, "K", "Show at most K expected forms in a cell.", least=1)]


class ClassesOptions(Derived, Saving, ReadKeywords, total=False):
    pass
