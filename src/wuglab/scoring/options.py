"""The options that choose a model and what it learns from."""

from typing import TYPE_CHECKING, Annotated, Literal, TypedDict

from wuglab.models.registry import MODELS
from wuglab.options.declare import Option

if TYPE_CHECKING:
    from wuglab.models.protocol import Learner

MODEL = Option("transducer", "NAME", f"The model of inflection: {', '.join(MODELS)}.")
DerivedRule = Literal["separate", "keep", "paper"]
DERIVED = Option(
    "separate",
    "",
    "How to treat relatives, such as do and redo. separate: one stands for its family in training and in "
    "averages. keep: each counts. paper: the rule of Wu et al. (2019).",
)


class ModelChoice(TypedDict, total=False):
    model: Annotated["str | Learner", MODEL]


class Derived(TypedDict, total=False):
    derived: Annotated[DerivedRule, DERIVED]
