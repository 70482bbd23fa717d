"""Measure inflectional morphology. Every command of `wuglab` is a function here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wuglab.errors import WuglabError as WuglabError

if TYPE_CHECKING:
    from wuglab.api.check import check as check
    from wuglab.api.classes import classes as classes
    from wuglab.api.count import count as count
    from wuglab.api.coverage import coverage as coverage
    from wuglab.api.deck import deck as deck
    from wuglab.api.explain import explain as explain
    from wuglab.api.inflection import evaluate as evaluate
    from wuglab.api.inflection import inflect as inflect
    from wuglab.api.inflection import score as score
    from wuglab.api.irregularity import irregularity as irregularity
    from wuglab.api.learn import learn as learn
    from wuglab.api.profile import profile as profile
    from wuglab.api.study import study as study
    from wuglab.api.training import load_model as load_model
    from wuglab.api.training import train as train
    from wuglab.api.validate import validate as validate

__version__ = "0.2.0"

# Public name -> module of `wuglab.api`. Imported on first use, so that start-up stays quick.
_MODULES = {
    "check": "check",
    "classes": "classes",
    "count": "count",
    "coverage": "coverage",
    "deck": "deck",
    "evaluate": "inflection",
    "explain": "explain",
    "inflect": "inflection",
    "irregularity": "irregularity",
    "learn": "learn",
    "load_model": "training",
    "profile": "profile",
    "score": "inflection",
    "study": "study",
    "train": "training",
    "validate": "validate",
}
__all__ = ["WuglabError", *_MODULES]


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'wuglab' has no attribute {name!r}")
    return getattr(import_module(f"wuglab.api.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
