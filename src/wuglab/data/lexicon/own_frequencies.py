"""The frequencies that a lexicon has in a column of its own. They count forms, cells or lexemes."""

from dataclasses import replace

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.sources import Entries
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.options import ReadOptions
from wuglab.data.tables.numbers import parse_numbers
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

_READINGS = {
    "forms": "those of forms, so a form that fills several cells counts once",
    "cells": "those of cells, so a form's frequency is the sum over the cells that it fills",
    "lexemes": "those of whole lexemes, so single forms have none",
}
_NEARLY_ALL, _FEW = 0.9, 0.25
_SMALL_COUNT = 5  # Counts up to this are often equal by chance.
_FREQUENCY = pl.col("frequency")


def own_frequencies(rows: pl.DataFrame, entries: Entries, options: ReadOptions) -> Frequencies | None:
    """The reading is `--frequency-of`, or the source's, or what the values show."""
    given = [name for name in ("frequency", "lexeme_frequency") if name in rows and (rows[name] != "").any()]
    if not given:
        return None
    rows = rows.drop_nulls("form").with_columns(pl.col("pos", "tags").cast(pl.String))
    counts = _numbers(rows, given[0], entries, options)
    if counts.is_empty():
        return None
    reading = options.frequency_of or entries.frequency_of
    if given[0] == "lexeme_frequency":
        if options.frequency_of not in (None, "lexemes"):
            raise WuglabError(f"{entries.where} has one frequency for each lexeme. Leave out --frequency-of.")
        reading = "lexemes"
    if reading is None:
        reading = _reading(counts, rows, entries.where)
        what = _READINGS[reading]
        log.info("%s: the frequencies are read as %s. --frequency-of changes this.", entries.where, what)
    elif reading == "lexemes" and not options.frequency_of:
        log.info("%s: the frequencies are %s.", entries.where, _READINGS[reading])
    if reading == "lexemes":
        return Frequencies.of_lexemes(entries.name, _one_value(counts, LEXEME, entries))
    counts = _one_value(counts, ["form"], entries) if reading == "forms" else counts
    found = replace(Frequencies.of(entries.name, counts, None, exact=True), unit=entries.frequency_unit)
    if entries.frequency_of and len(given) > 1:  # The forms lack the counts of cells with several forms.
        totals = _numbers(rows, "lexeme_frequency", entries, options)
        return replace(found, lexemes=Frequencies.of_lexemes(entries.name, totals).lexemes)
    return found


def _numbers(rows: pl.DataFrame, column: str, entries: Entries, options: ReadOptions) -> pl.DataFrame:
    rows = parse_numbers(
        rows.with_columns(frequency=column).filter(_FREQUENCY != ""), entries.where, options.decimal
    )
    entries.findings.record(
        "no_frequency", rows.filter(_FREQUENCY.is_null()), "whose frequency is not a number"
    )
    return rows.drop_nulls("frequency").unique([*LEXEME, "tags", "form", "frequency"], maintain_order=True)


def _reading(counts: pl.DataFrame, rows: pl.DataFrame, name: str) -> str:
    """A lexeme's count is the same in all its forms, and a form's count is the same in all its cells."""
    if counts["frequency"].n_unique() == 1:
        return "forms"
    lexemes = _groups(counts.filter(pl.col("tags").n_unique().over(LEXEME) > 1), LEXEME, "form")
    if len(lexemes) > 2 and _is_constant(lexemes, name, "lexemes", "all their forms", "lexemes", "forms"):
        return "lexemes"
    # A lexeme's count may also stand on its first row only.
    first = (
        rows.group_by(LEXEME)
        .agg(pl.col("line").min(), forms=pl.col("form").n_unique())
        .filter(pl.col("forms") > 1)
    )
    on_first = counts.join(first, on=[*LEXEME, "line"], how="semi")
    if len(on_first) > 2 and len(on_first) >= _NEARLY_ALL * len(counts.join(first, on=LEXEME, how="semi")):
        return "lexemes"
    forms = _groups(counts, ["form"], pl.struct(*LEXEME, "tags", "frequency"))
    is_forms = forms.is_empty() or _is_constant(forms, name, "forms", "all their cells", "forms", "cells")
    return "forms" if is_forms else "cells"


def _groups(counts: pl.DataFrame, key: list[str], member: str | pl.Expr) -> pl.DataFrame:
    """The groups of several members, with whether their frequency is `constant`. Rare ones tell little."""
    groups = (
        counts.with_columns(member=member)
        .group_by(key)
        .agg(
            pl.col("member").n_unique(),
            pl.col("line").min(),
            constant=_FREQUENCY.n_unique() == 1,
            top=_FREQUENCY.max(),
        )
    )
    groups = groups.filter(pl.col("member") > 1).sort("line")
    values = counts["frequency"]
    floor = _SMALL_COUNT if (values == values.round()).all() else values.filter(values > 0).min()
    telling = groups.filter(pl.col("top") > floor)
    return telling if len(telling) > 2 else groups


def _is_constant(groups: pl.DataFrame, name: str, unit: str, members: str, *readings: str) -> bool:
    same = int(groups["constant"].sum())
    if _FEW * len(groups) < same < _NEARLY_ALL * len(groups):
        one, other = (groups.filter(constant=value)["line"][0] for value in (True, False))
        raise WuglabError(
            f"{name}: cannot tell what the frequencies count. Of {len(groups):,} {unit}, {same:,} have "
            f"one frequency in {members} (as on line {one}), and the others do not (as on line {other}). "
            f"Give `--frequency-of {readings[0]}`, `--frequency-of {readings[1]}` or "
            f"`--frequency-of {(_READINGS.keys() - set(readings)).pop()}`."
        )
    return same >= _NEARLY_ALL * len(groups)


def _one_value(counts: pl.DataFrame, key: list[str], entries: Entries) -> pl.DataFrame:
    """Each lexeme or form with its commonest value, or the largest of those."""
    counts = counts.with_columns(usual=_FREQUENCY.mode().max().over(key))
    what = f"with another frequency than the other rows of the same {'form' if key == ['form'] else 'lexeme'}"
    entries.findings.record(
        "odd_frequency", counts.filter(pl.col("usual") != _FREQUENCY), f"{what}, not counted"
    )
    return counts.with_columns(frequency="usual").unique(key)
