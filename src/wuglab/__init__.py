"""Measure inflectional morphology. Every command of `wuglab` is a function here."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from wuglab.errors import WuglabError as WuglabError
from wuglab.version import __version__ as __version__

if TYPE_CHECKING:
    from wuglab.studies.audit.audit import audit as audit
    from wuglab.studies.audit.check import check as check
    from wuglab.studies.counting.count import count as count
    from wuglab.studies.inflection.evaluate import evaluate as evaluate
    from wuglab.studies.inflection.filling.fill import fill as fill
    from wuglab.studies.inflection.inflect import inflect as inflect
    from wuglab.studies.inflection.score import score as score
    from wuglab.studies.inflection.train import train as train
    from wuglab.studies.inflection.trained import load_model as load_model
    from wuglab.studies.irregularity.irregularity import irregularity as irregularity
    from wuglab.studies.irregularity.study import study as study
    from wuglab.studies.judgements.rating.rate import rate as rate
    from wuglab.studies.judgements.stimuli.nonce import nonce as nonce
    from wuglab.studies.judgements.validate import validate as validate
    from wuglab.studies.learning.learn import learn as learn
    from wuglab.studies.predictability.predictability import predictability as predictability
    from wuglab.studies.rules.classes import classes as classes
    from wuglab.studies.rules.explain import explain as explain
    from wuglab.studies.usage.coverage import coverage as coverage
    from wuglab.studies.usage.decks.deck import deck as deck
    from wuglab.studies.usage.profile import profile as profile
    from wuglab.web.server import serve as serve

# Public name -> module of `wuglab.studies`. Imported on first use, so that start-up stays quick.
_MODULES = {
    "audit": "audit.audit",
    "check": "audit.check",
    "classes": "rules.classes",
    "count": "counting.count",
    "coverage": "usage.coverage",
    "deck": "usage.decks.deck",
    "evaluate": "inflection.evaluate",
    "explain": "rules.explain",
    "fill": "inflection.filling.fill",
    "inflect": "inflection.inflect",
    "irregularity": "irregularity.irregularity",
    "learn": "learning.learn",
    "load_model": "inflection.trained",
    "nonce": "judgements.stimuli.nonce",
    "predictability": "predictability.predictability",
    "profile": "usage.profile",
    "rate": "judgements.rating.rate",
    "score": "inflection.score",
    "study": "irregularity.study",
    "train": "inflection.train",
    "validate": "judgements.validate",
}
__all__ = ["WuglabError", "serve", *_MODULES]


def __getattr__(name: str) -> Any:
    if name == "serve":
        return import_module("wuglab.web.server").serve
    if name not in _MODULES:
        raise AttributeError(f"module 'wuglab' has no attribute {name!r}")
    return getattr(import_module(f"wuglab.studies.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
