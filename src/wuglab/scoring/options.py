"""The options that choose a model and what it learns from."""

from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from wuglab.models.registry import MODELS
from wuglab.options.declare import Option

if TYPE_CHECKING:
    from wuglab.models.protocol import Learner

MODEL = Option("transducer", "NAME", f"The model of inflection: {', '.join(MODELS)}.")


class ModelChoice(TypedDict, total=False):
    model: Annotated["str | Learner", MODEL]


class Derived(TypedDict, total=False):
    derived: Annotated[
        Literal["separate", "keep"],
        Option(
            "separate", "", "Leave derived lexemes, like redo, out of training and averages, or keep them in."
        ),
    ]
