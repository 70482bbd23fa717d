"""`wuglab classes`: which lexemes inflect alike, and which rules are productive?"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

import polars as pl

from wuglab.data.lexicon.frequency_choice import frequencies_for
from wuglab.data.lexicon.lexemes import LEXEME, shown
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.options import ReadOptions
from wuglab.models.analogy import AnalogyLearner
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.scoring.crossvalidation import Design, Plan
from wuglab.scoring.scores import analyse
from wuglab.studies.rules.hierarchy import Hierarchy, class_systems, hierarchy
from wuglab.studies.rules.membership import Classes, find_classes, with_rules
from wuglab.studies.rules.notation import in_one_field, with_rules_written
from wuglab.studies.rules.options import ClassesOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page


class ClassesResult(Result):
    """The `classes`, the class of all `lexemes`, the `rules` of each class, and their `productivity`.

    The `microclasses`, `macroclasses` and `lattice` rest on the patterns between cells, not on the lemma.
    """

    def __init__(self, words: Lexicon, data: Classes, system: Hierarchy, signature: str) -> None:
        data = replace(
            data, lexemes=data.lexemes.join(system.lexemes, on=LEXEME, how="left", maintain_order="left")
        )
        self.name, self.data, self.system, self._words = words.name, data, system, words
        self.microclasses, self.macroclasses, self.lattice = (
            system.microclasses,
            system.macroclasses,
            system.lattice,
        )
        self.classes, self.lexemes = data.classes, shown(data.lexemes)
        self.rules, self.productivity = data.rules, data.productivity
        summary = {
            "lexicon": self.name,
            "lexemes": data.lexemes.height,
            "derived": data.lexemes["derived_from"].count(),
            "classes": data.classes.height,
            "singletons": data.classes.filter(size=1).height,
            "cells": data.productivity.height,
            "productive_cells": data.productivity["productive"].sum(),
            "microclasses": self.microclasses.height,
            "macroclasses": self.macroclasses.height,
            "systems": system.figures,
        }
        tables = vars(data) | {
            name: getattr(self, name) for name in ("microclasses", "macroclasses", "lattice")
        }
        super().__init__("classes", tables, summary, signature)

    def describe(self) -> str:
        """The main figures, in a few sentences."""
        from wuglab.studies.rules.classes_report import finding
        from wuglab.studies.rules.hierarchy_report import system_finding

        return f"{finding(self._words, self.data)} {system_finding(self.system)}".strip()

    def page(self) -> "Page":
        from wuglab.studies.rules.classes_report import classes_page

        return classes_page(self._words, self.data, self.system)


@command
def classes(lexicon: LexiconSource, **options: Unpack[ClassesOptions]) -> ClassesResult:
    """Group the lexemes that follow the same rules, and test whether each cell's main rule is productive.

    Every lexeme is classed and counted. `derived` only says how ι is measured, as in `irregularity`.
    """
    derived = options["derived"]
    design = Design(learner := AnalogyLearner(), derived=derived)
    reading = ReadOptions.of(options)
    words = read_lexicon(lexicon, reading)
    plan = Plan(words.rows, design)
    with ThreadPoolExecutor(2) as beside:  # The three parts take about as long, mostly in NumPy.
        rules = beside.submit(with_rules, learner, words.rows)
        found = beside.submit(class_systems, words)
        counts = frequencies_for(words, None, reading)
        scores = analyse(words.name, plan.scored_rows([call() for call in plan.calls()]), counts)
    data = _written(find_classes(rules.result(), scores.lexemes), words.spelling)
    settings = {"model": "analogy", "derived": derived, "segments": words.spelling.segments or None}
    system = hierarchy(found.result(), scores.lexemes, words.spelling)
    return ClassesResult(words, data, system, signature(settings, {"lexicon": words.digest}))


def _written(data: Classes, spelling: Spelling) -> Classes:
    """The tables with words as the user writes them, and lists as text."""
    defining = data.classes.select("class", "rules").explode("rules").unnest("rules")
    by_class = with_rules_written(defining, spelling).group_by("class", maintain_order=True)
    rules = by_class.agg(rules=pl.format("{}: {}", "tags", "rule").str.join(" | "))["rules"]
    classes = data.classes.with_columns(in_one_field(data.classes["exemplars"], spelling), rules)
    tables = classes, data.lexemes, data.rules, data.productivity
    return Classes(*(with_rules_written(table, spelling) for table in tables))
