"""`wuglab explain`: what does the language expect of this word, and why?"""

from typing import TYPE_CHECKING, Unpack, cast
from weakref import WeakKeyDictionary

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.lexemes import shown
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError
from wuglab.models import registry
from wuglab.models.rules import ReasoningLearner
from wuglab.report.wording import named
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring.crossvalidation import Design
from wuglab.studies.rules import expectations as analysis
from wuglab.studies.rules.explain_report import explain_page, notes, paradigm
from wuglab.studies.rules.notation import in_one_field, with_rules_written
from wuglab.studies.rules.options import ExplainOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

_FITS: WeakKeyDictionary[Lexicon, dict[tuple[str, str], analysis.Explainer]] = WeakKeyDictionary()


class ExplainResult(Result):
    """`forms` has a row for each attested or expected form of each cell, with its rule and supporters.

    `known` is false for a wug word, and `near` then lists the lemmas that it may be a misspelling of.
    """

    def __init__(self, data: analysis.Explanation, signature: str, name: str) -> None:
        self._name = name
        self.data, self.forms, self.known, self.near = data, shown(data.forms), data.known, data.near
        summary = {name: value for name, value in vars(data).items() if name != "forms"}
        super().__init__("explain", {"forms": data.forms}, summary, signature)

    def describe(self) -> str:
        """What was hidden from the model, or what a wug word may be a misspelling of."""
        return notes(self.data)

    def paradigm(self) -> pl.DataFrame:
        """`forms`, cut down for reading."""
        return paradigm(self.data)

    def page(self) -> "Page":
        return explain_page(self.data, self._name)


@command
def explain(lexicon: LexiconSource, lemma: str, **options: Unpack[ExplainOptions]) -> ExplainResult:
    """The paradigm of a lemma or a wug word, with the `top` forms that each cell leads one to expect.

    The scores are those of `irregularity` with the same `model` and `derived`.
    """
    top, derived = options["top"], options["derived"]
    words, model = read_lexicon(lexicon, ReadOptions.of(options)), options["model"]
    spelling = words.spelling
    word = spelling.encode(lemma)
    if not word:
        raise WuglabError("The lemma is empty. Give a word to explain.")
    limits.refuse_past(limits.WORD_LENGTH, len(word), "The lemma", "symbols", "Give one word.")
    found = _fitted(words, model, derived).explain(word, options["pos"], top)
    forms = with_rules_written(found.forms, spelling)
    data = analysis.Explanation(
        lemma=spelling.decode_word(word),
        forms=forms.with_columns(in_one_field(found.forms["supporters"], spelling)),
        known=found.known,
        derived_from=found.derived_from and spelling.decode_word(found.derived_from),
        left_out=[spelling.decode_word(other) for other in found.left_out],
        near=[spelling.decode_word(other) for other in found.near],
    )
    settings = {"model": model, "derived": derived, "top": top, "segments": spelling.segments or None}
    return ExplainResult(
        data, signature(settings, {"lexicon": words.digest}), named(words.name, words.language)
    )


def _fitted(words: Lexicon, model: str, derived: str) -> analysis.Explainer:
    """A lexicon that is kept in memory, as the workbench keeps it, is fitted once for all its words."""
    fits = _FITS.setdefault(words, {})
    if (model, derived) not in fits:
        learner = cast(ReasoningLearner, registry.for_lexicon(registry.learner(model), words))
        fits[model, derived] = analysis.Explainer(learner, Design(learner, derived=derived).mark(words.rows))
    return fits[model, derived]
