"""The report's tables of lexemes: the most irregular of each part of speech, and all of them."""

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.report.page import Details, Grid, Section, Table
from wuglab.report.wording import SHADES
from wuglab.scoring.scores import SOUND, UNDERIVED, Irregularity, Statistics
from wuglab.scoring.suspects.kinds import MEANINGS
from wuglab.studies.irregularity.ranking import for_reading, least_expected

_LABELS = {
    "irregularity_sd": "± SD",
    "form": "least expected form",
    "prediction": "expected",
    "derived_from": "inflects like",
    "suspect": "probable error",
}
_NOTES = {
    "irregularity": "The mean over the lexeme's forms, other than the lemma.",
    "irregularity_sd": "Its standard deviation over the repeated runs.",
    "form": "The form that surprised the model most.",
    "prediction": "The model's own best guess for that cell.",
    "derived_from": "The lexeme whose forms this one repeats, as understand does those of stand.",
    "suspect": "A form of this lexeme seems to be wrong in this way, which puts the score in doubt.",
    "family": "Lexemes that repeat each other's forms, such as stand and understand.",
}
_FACTS = ["irregularity", "frequency", "derived_from", "family", "suspect"]


def lexeme_keys(data: Irregularity) -> list[str]:
    """The columns that it takes to tell this lexicon's lexemes apart."""
    return [key for key in LEXEME if key == "lemma" or data.lexemes[key].n_unique() > 1]


def frequency_unit(statistics: Statistics) -> str:
    match = statistics.frequency
    return "" if match is None else match.unit or f"as counted in {match.source}"


def most_irregular(data: Irregularity, ranking: pl.DataFrame) -> list[Section]:
    """A section for each part of speech in `Ranking.table`."""
    titles = list(for_reading(ranking))
    if ranking.is_empty():
        return [Section("", f"{titles[0]}.")]
    keys, sections = lexeme_keys(data), []
    for title, rows in zip(titles, ranking.partition_by("pos"), strict=True):
        cells = data.cells.join(rows, on=LEXEME, how="semi", maintain_order="left")
        table = Table(
            _filled(rows.select(*keys, "irregularity", "form", "prediction", "tags", "frequency")),
            _labels(data.statistics),
            details=_paradigms(cells, keys),
            search=(),
            filters=(),
            hidden=["pos", "homonym"],
            facts=_FACTS,
        )
        sections.append(Section(title, table))
    return sections


def every_lexeme(data: Irregularity) -> Table:
    keys = lexeme_keys(data)
    # A lexeme whose score is in doubt shows the form that is to blame, and not the worst of its sound ones.
    doubts = data.lexemes.select(*LEXEME, sound=SOUND)
    cells = data.cells.join(doubts, on=LEXEME, maintain_order="left").filter(pl.col("sound") | ~SOUND)
    lexemes = (
        data.lexemes.join(least_expected(cells), on=LEXEME, maintain_order="left")
        .sort(~UNDERIVED, ~SOUND, -pl.col("irregularity"), nulls_last=True, maintain_order=True)
        .select(
            *(*keys, "irregularity", "irregularity_sd", "form", "prediction", "frequency", "suspect"),
            "derived_from",
            family=pl.when(pl.len().over("pos", "family") > 1).then("family"),
        )
    )
    frequency = f"Of all the lexeme's forms together, {frequency_unit(data.statistics)}."
    return Table(
        _filled(lexemes),
        _labels(data.statistics),
        details=_paradigms(data.cells, keys),
        notes=_NOTES | {"frequency": frequency},
        decimals={"irregularity_sd": 2},
        search=["lemma", "form"],
        filters=["pos", "frequency", "family", "suspect"],
        hidden=["homonym", "family"] if data.statistics.derived else ["homonym"],
        facts=_FACTS,
        holds="this lexicon",
    )


def suspect_forms(data: Irregularity) -> Table:
    """The forms that are probably errors, the most surprising first."""
    keys = lexeme_keys(data)
    forms = (
        data.cells.filter(~SOUND)
        .group_by(*keys, "form", maintain_order=True)
        .agg(pl.first("suspect", "prediction", "tags"), pl.mean("irregularity"))
        .sort("irregularity", descending=True, maintain_order=True)
    )
    kinds = " ".join(f"“{kind}”: {MEANINGS[kind]}" for kind in forms["suspect"].unique().sort())
    return Table(
        forms,
        _LABELS | {"form": "form"},
        notes={"suspect": kinds, "prediction": _NOTES["prediction"]},
        search=["lemma", "form"],
        filters=["suspect"],
        hidden=["pos", "homonym"],
        holds="the probable errors",
    )


def _paradigms(cells: pl.DataFrame, keys: list[str]) -> Details:
    if cells["repeat"].n_unique() > 1:
        cells = cells.group_by(*keys, "tags", "form", maintain_order=True).agg(
            pl.col("prediction").mode().min(), pl.mean("irregularity"), pl.max("suspect")
        )
    rows = cells.select(*keys, "tags", "form", "prediction", "irregularity", "suspect")
    remark = "suspect" if rows["suspect"].count() else None
    rows = rows if remark else rows.drop("suspect")
    labels, grid = _LABELS | {"form": "form"}, Grid(expected="prediction", remark=remark)
    return Details(rows, keys, "irregularity", labels, caption=SHADES, grid=grid)


def _labels(statistics: Statistics) -> dict[str, str]:
    match = statistics.frequency
    return _LABELS | ({"frequency": f"frequency {match.unit or f'in {match.source}'}"} if match else {})


def _filled(table: pl.DataFrame) -> pl.DataFrame:
    return table.select(column for column in table if column.count())
