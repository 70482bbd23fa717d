"""`wuglab irregularity`: how irregular is every word of a language?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from wuglab.data.lexicon.frequency_choice import frequencies_for
from wuglab.data.lexicon.lexemes import shown
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.matching.language import language_code
from wuglab.data.options import ReadOptions
from wuglab.execution import Pool
from wuglab.messages import in_python
from wuglab.models import registry
from wuglab.notes import Notes, listening
from wuglab.options.declare import declared, settle
from wuglab.results.command import command
from wuglab.results.folder import fits_folder
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring.crossvalidation import Design, Plan
from wuglab.scoring.scores import Irregularity, analyse
from wuglab.scoring.suspects.find import mark_suspects
from wuglab.studies.irregularity.options import IrregularityOptions, ListOptions, MethodOptions
from wuglab.studies.irregularity.ranking import Ranking, for_reading

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)

_WORDS = ("lemma", "form", "prediction", "derived_from", "family")


class IrregularityResult(Result):
    """The irregularity of each cell, form and lexeme of a language, and its `statistics`."""

    def __init__(self, data: Irregularity, language: str | None, signature: str, ranking: Ranking) -> None:
        self.data, self.ranking = data, ranking
        self.cells, self.forms, self.lexemes = map(shown, (data.cells, data.forms, data.lexemes))
        self.statistics = data.statistics
        tables = {"cells": data.cells, "forms": data.forms, "lexemes": data.lexemes}
        tables["ranking"] = ranking.table(data)
        summary = {"lexicon": data.name, "language": language, **asdict(data.statistics)}
        super().__init__("irregularity", tables, summary, signature)

    def most_irregular(self, count: int | None = None, **options: Unpack[ListOptions]) -> pl.DataFrame:
        """The `count` most irregular lexemes of each part of speech, with a form and the expected one.

        The keywords are those of `irregularity` that choose the list: `top`, `pos`, `min_frequency` and
        `exclude`. Any that is not given is as it was there.
        """
        if count is not None:
            options["top"] = count
        with listening(in_python({name: option.kind for name, option in declared(ListOptions).items()})):
            settle(declared(ListOptions), options, "most_irregular")
            ranking = self.ranking.but(options, self.data.lexemes, self.statistics.frequency is not None)
        return shown(ranking.table(self.data))

    def lists(self) -> dict[str, pl.DataFrame]:
        """`most_irregular` for reading: a title and a table for each part of speech."""
        return for_reading(self.tables["ranking"])

    def describe(self) -> str:
        """The main figures, in a few lines."""
        from wuglab.studies.irregularity.terminal import describe

        return describe(self.data, self.summary["language"])

    def page(self) -> "Page":
        from wuglab.studies.irregularity.irregularity_report import irregularity_page

        return irregularity_page(self.data, self.summary["language"], self.ranking)


@command
def irregularity(lexicon: LexiconSource, **options: Unpack[IrregularityOptions]) -> IrregularityResult:
    """Score every form of a lexicon by a model that never saw its lexeme (Wu et al. 2019).

    `frequency` is a word list or `"wordfreq"`. Without it, the lexicon's own frequencies serve, or else
    wordfreq's if the language is known. With `out`, the result is saved there, and so is each fit as it
    finishes, so that an interrupted call goes on where it stopped. docs/methods.md has the definitions.
    """
    out = options["out"]
    method = Method.of(options, options["derived"])
    reading = ReadOptions.of(options)
    with method.pool(options["jobs"], options["scheduler"], lexicons=1) as pool:
        words = in_language(read_lexicon(lexicon, reading), options["language"])
        plan = method.plan(words)
        counts = frequencies_for(
            words, options["frequency"], reading, options["frequency_columns"], options["frequency_encoding"]
        )
        lexemes = words.spelling.decode(words.rows.select("lemma", "pos").unique(), ["lemma"])
        ranking = Ranking().but(options, lexemes, counts is not None)
        results = plan.run(pool, None if out is None else fits_folder(out))
    return method.result(words, counts, plan, results, ranking)


def in_language(lexicon: Lexicon, language: str | None) -> Lexicon:
    return replace(lexicon, language=language_code(language)) if language else lexicon


@dataclass(frozen=True)
class Method:
    """The steps that `irregularity` and `study` share, for one choice of settings."""

    design: Design
    settings: dict[str, Any]
    preload: tuple[str, ...]

    @classmethod
    def of(cls, options: MethodOptions, derived: str) -> "Method":
        model, device, seed = options["model"], options["device"], options["seed"]
        folds, repeats = options["folds"], options["repeats"]
        learner = registry.learner(model, device)
        design = Design(learner, folds, repeats, derived, seed)
        if design.exact and repeats > 1:
            log.info("This model holds out each lemma on its own, so --repeats would change nothing.")
        settings = {
            "model": model,
            **({"folds": "leave-one-out"} if design.exact else {"folds": folds, "repeats": repeats}),
            "derived": derived,
            "seed": seed,
            "device": None if design.exact or device == "cpu" else device,
        }
        neural = isinstance(model, str) and not design.exact
        return cls(design, settings, ("polars", "torch") if neural else ())

    def pool(self, jobs: int | None, scheduler: str | None, lexicons: int) -> Pool:
        return Pool(jobs, scheduler=scheduler, tasks=self.design.fits * lexicons, preload=self.preload)

    def plan(self, lexicon: Lexicon) -> Plan:
        learner = registry.for_lexicon(self.design.learner, lexicon)
        return Plan(lexicon.rows, replace(self.design, learner=learner))

    def result(
        self,
        lexicon: Lexicon,
        counts: Frequencies | None,
        plan: Plan,
        fits: Sequence[pl.DataFrame],
        ranking: Ranking | None = None,
    ) -> IrregularityResult:
        data = analyse(lexicon.name, mark_suspects(lexicon, counts, plan.scored_rows(fits)), counts)
        cells, forms, lexemes = (
            lexicon.spelling.decode(table, _WORDS) for table in (data.cells, data.forms, data.lexemes)
        )
        settings = self.settings | {
            "language": lexicon.language,
            "segments": lexicon.spelling.segments or None,
        }
        inputs = {"lexicon": lexicon.digest} | ({"frequency": counts.digest} if counts else {})
        data = replace(data, cells=cells, forms=forms, lexemes=lexemes)
        return IrregularityResult(data, lexicon.language, signature(settings, inputs), ranking or Ranking())
