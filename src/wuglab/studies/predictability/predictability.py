"""`wuglab predictability`: how well does one cell of a paradigm predict another?"""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from wuglab.data.lexicon.frequency_choice import frequencies_for
from wuglab.data.lexicon.lexicon import Lexicon, LexiconSource, read_lexicon
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.matching.language import language_code
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import frame_digest
from wuglab.errors import WuglabError
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.predictability import selection
from wuglab.studies.predictability.analysis import Findings, analyse
from wuglab.studies.predictability.curve import has_levelled
from wuglab.studies.predictability.estimates import Mean
from wuglab.studies.predictability.joint import check_size
from wuglab.studies.predictability.options import PredictabilityOptions

if TYPE_CHECKING:
    from wuglab.report.page import Page

_THREADS = 4  # More gain little, and each needs its own memory.


class PredictabilityResult(Result):
    """The `pairs` of cells, the `cells`, their `zones` and `principal_parts`, the `patterns`, the
    `uncertainty` behind each pair, and the `curve` by the number of lexemes.
    """

    def __init__(self, about: dict[str, Any], findings: list[Findings], signature: str) -> None:
        self.findings = findings
        tables = {name: pl.concat(part.tables[name] for part in findings) for name in findings[0].tables}
        self.pairs, self.cells, self.zones = tables["pairs"], tables["cells"], tables["zones"]
        self.principal_parts, self.patterns = tables["principal_parts"], tables["patterns"]
        self.uncertainty, self.curve = tables["uncertainty"], tables["curve"]
        by_pos = [{"pos": part.pos, **_figures([part]), **_system(part)} for part in findings]
        summary = {**about, **_figures(findings), "parts_of_speech": by_pos}
        super().__init__("predictability", tables, summary, signature)

    def describe(self) -> str:
        """The main figures, in a few sentences."""
        from wuglab.studies.predictability.wording import describe

        return describe(self.summary, self.findings)

    def page(self) -> "Page":
        from wuglab.studies.predictability.report import predictability_page

        return predictability_page(self.summary, self.findings)


@command
def predictability(lexicon: LexiconSource, **options: Unpack[PredictabilityOptions]) -> PredictabilityResult:
    """Measure how well each cell predicts each other cell, by the conditional entropy of their patterns.

    `cells` and `known` are lists, or strings with commas. docs/predictability.md has the definitions.
    """
    reading = ReadOptions.of(options)
    words = read_lexicon(lexicon, reading)
    cells, predictors = selection.names(options["cells"]), options["predictors"]
    known = selection.properties(words, selection.names(options["known"]))
    counts = _frequencies(words, options, reading)
    systems = selection.choose(words, options["pos"], cells, options["max_cells"])
    if all(len(system.cells) <= predictors for system in systems):
        raise WuglabError(f"`--predictors {predictors}` needs at least {predictors + 1} cells to compare.")
    for system in systems if predictors > 1 else []:
        check_size(system, predictors)
    subjects = [selection.subject(system, known, counts) for system in systems]
    if counts and not (subjects := [subject for subject in subjects if subject.weights.any()]):
        raise WuglabError(
            f"No form of {words.name} is in {counts.name}. Give --frequency a list that has them."
        )

    with ThreadPoolExecutor(options["jobs"] or min(_THREADS, os.cpu_count() or 1)) as threads:
        findings = [analyse(words, subject, predictors, options["seed"], threads.map) for subject in subjects]

    inventory = systems[0].paradigms.words.inventory
    about = {
        "predictors": predictors,
        "known": known,
        "weight": options["weight"],
        "contexts": inventory.source,
    }
    settings = about | {"known": ",".join(known) or None, "seed": options["seed"]}
    chosen = pl.concat(system.cells.select("tags", pos=pl.lit(system.pos)) for system in systems).sort(
        pl.all()
    )
    inputs = {"lexicon": words.digest, "cells": frame_digest(chosen)}
    if inventory.source == "sounds table" and words.sounds is not None:
        inputs["sounds"] = frame_digest(words.sounds)
    if known:
        inputs["properties"] = frame_digest(words.lexemes.select(known))
    if counts:
        inputs["frequency"] = counts.digest
    names = {"lexicon": words.name, "language": words.language}
    return PredictabilityResult(names | about, findings, signature(settings, inputs))


def _frequencies(words: Lexicon, options: PredictabilityOptions, reading: ReadOptions) -> Frequencies | None:
    if options["weight"] == "type":
        if options["frequency"] is not None:
            raise WuglabError(
                "--frequency is used only to weight lexemes. Add `--weight token`, or leave it out."
            )
        return None
    if options["language"]:
        words = replace(words, language=language_code(options["language"]))
    layout = options["frequency_columns"], options["frequency_encoding"]
    if (counts := frequencies_for(words, options["frequency"], reading, *layout)) is None:
        raise WuglabError(
            f"`--weight token` needs frequencies, and {words.name} has none. Give --frequency a word list, "
            "or name a --language that wordfreq has."
        )
    return counts


def _figures(findings: list[Findings]) -> dict[str, Any]:
    return {
        "lexemes": sum(part.lexemes for part in findings),
        **{name: sum(len(part.tables[name]) for part in findings) for name in ("cells", "pairs", "zones")},
        **Mean.of([part.mean for part in findings]).figures(),
    }


def _system(part: Findings) -> dict[str, Any]:
    enough = part.tables["principal_parts"].filter(share=1)["size"].min()
    return {"principal_parts": enough, "levelled": has_levelled(part.tables["curve"])}
