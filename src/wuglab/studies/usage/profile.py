"""`wuglab profile`: grammatical profiles, their maps, and the dictionary of the forms that people use."""

from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from wuglab.data.treebank.cells import infer_paradigm
from wuglab.data.treebank.features import parse_selection
from wuglab.data.treebank.files import TreebankSource
from wuglab.data.treebank.treebank import read_treebank
from wuglab.notes import Notes
from wuglab.results.command import command
from wuglab.results.result import Result
from wuglab.results.signature import signature
from wuglab.studies.usage.correspondence import POINTS
from wuglab.studies.usage.dictionary import by_cell, count_entries, entry_table, illustrate
from wuglab.studies.usage.options import ProfileOptions
from wuglab.studies.usage.shares import Group, Profiles, side_by_side, study_profiles

if TYPE_CHECKING:
    from wuglab.report.page import Page

log = Notes(__name__)


class ProfileResult(Result):
    """`profiles`, `ca`, `groups` and `dictionary` are the tables; `comparison` has the lemmas asked for."""

    def __init__(self, data: Profiles, entries: pl.DataFrame | None, signature: str) -> None:
        self._data, self._entries = data, entries
        paradigm = data.paradigm
        self.profiles = data.profiles
        self.comparison = side_by_side(data.profiles, paradigm, data.chosen)
        self.ca = pl.concat(
            (group.map.points if group.map else pl.DataFrame(schema=POINTS)).select(
                pl.lit(name).alias("group"), pl.all()
            )
            for name, group in data.groups.items()
        )
        groups = {name: _describe(group) for name, group in data.groups.items()}
        self.groups = pl.DataFrame(
            [{"group": name, **group} for name, group in groups.items()],
            schema={
                "group": pl.String,
                "lexemes": pl.Int64,
                "inertia1": pl.Float64,
                "inertia2": pl.Float64,
                "total_inertia": pl.Float64,
            },
        )
        self.dictionary = (
            None if entries is None else entry_table(entries).hstack(entries["cell_count", "cell_share"])
        )
        tables = {"profiles": self.profiles, "ca": self.ca, "groups": self.groups}
        if self.dictionary is not None:
            tables["dictionary"] = self.dictionary
        if data.chosen:
            tables["comparison"] = self.comparison
        summary = {
            "treebank": data.name,
            "pos": paradigm.pos,
            "words": data.words,
            "lexemes": self.profiles["lemma"].n_unique(),
            "tokens": paradigm.tokens.height,
            "left_out": paradigm.left_out,
            "features": paradigm.features,
            "marginal": paradigm.marginal,
            "cells": list(paradigm.labels),
            "groups": groups,
        }
        super().__init__("profile", tables, summary, signature)

    def page(self) -> "Page":
        from wuglab.studies.usage.profile_report import profile_page

        return profile_page(self._data, self._entries)


def _describe(group: Group) -> dict[str, Any]:
    found = group.map
    return {
        "lexemes": group.lexemes,
        "inertia1": found and found.share(1),
        "inertia2": found and found.share(2),
        "total_inertia": found and sum(found.inertia),
        "inertia": found and found.inertia,
        "extremes": found and found.extremes(),
        "note": group.note,
    }


@command
def profile(
    treebank: TreebankSource, *, dictionary: bool = True, **options: Unpack[ProfileOptions]
) -> ProfileResult:
    """Profile every lexeme, and map those with `min_count` tokens (Janda & Tyers 2018, §3).

    Each `where` is a group to map, such as "Gender=Fem,ending=а/я"; "paper" is the paper's five. `by`
    splits groups by features or by "ending". `lemma` takes lemmas or inflected forms to set side by side.
    """
    min_count, by = options["min_count"], options["by"]
    words, conditions = (
        [value] if isinstance(value, str) else list(value) for value in (options["lemma"], options["where"])
    )
    splits = list(parse_selection(by, "--by")) if by else []
    source = read_treebank(treebank, options["encoding"])
    paradigm = infer_paradigm(source, options["pos"], options["features"])
    data = study_profiles(source, paradigm, min_count, conditions, splits, words)
    for name, group in data.groups.items():
        if group.note and (options["out"] is not None or not words):
            log.warning(f"No map for {name}. {group.note}")
    settings = {
        "pos": paradigm.pos,
        "features": paradigm.requested,
        "min_count": min_count,
        "where": ";".join(conditions) or None,
        "by": ",".join(splits) or None,
    }
    entries = by_cell(illustrate(count_entries(paradigm), source)) if dictionary else None
    return ProfileResult(data, entries, signature(settings, {"treebank": source.digest}))
