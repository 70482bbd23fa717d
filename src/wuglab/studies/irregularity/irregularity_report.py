"""The report on one language: which words are irregular, and whether they are the frequent ones."""

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.report.page import Block, Details, Facts, Grid, Page, Section, Table
from wuglab.report.wording import IOTA, SHADES, counted, listed, named, p_value, signed, trend
from wuglab.scoring.scores import INFLECTED, LEVELS, UNDERIVED, Irregularity, Statistics
from wuglab.studies.irregularity.options import MIN_ACCURACY

_COMMON_RIVALS = 0.05
_MEASURE = (
    "Each lexeme was hidden from a model of the rest of the language, which then gave every real form a "
    "probability p. Its irregularity is ι = log((1 − p) / p): below zero the model expected the form, and "
    "above zero it did not. A lexeme's ι is the mean over its forms other than the lemma "
    "(Wu, Cotterell & O'Donnell 2019)."
)
_LABELS = {
    "irregularity_sd": "± SD",
    "max_irregularity": "its ι",
    "form": "least expected form",
    "prediction": "expected",
    "derived_from": "inflects like",
}
_NOTES = {
    "irregularity": "The mean over the lexeme's forms, other than the lemma.",
    "irregularity_sd": "Its standard deviation over the repeated runs.",
    "form": "The form that surprised the model most.",
    "prediction": "The model's own best guess for that cell.",
    "max_irregularity": "The irregularity of that one form.",
    "derived_from": "A shorter lexeme whose forms this one repeats, as understand does those of stand.",
}


def finding(data: Irregularity, language: str | None = None) -> str:
    """The result in plain words."""
    correlation = data.statistics.correlation["lexeme"]
    irregular = data.lexemes.filter(UNDERIVED, pl.col("irregularity") > 0)
    ranked = irregular.sort("irregularity", descending=True, maintain_order=True)
    top = [f"“{lemma}”" for lemma in ranked["lemma"].unique(maintain_order=True).head(3)]
    words = (
        f"the most irregular {'lexeme is' if len(top) == 1 else 'lexemes are'} {listed(top)}"
        if top
        else "no lexeme is irregular on the whole"
    )
    place = named(data.name, language) if language else f"the {data.name} lexicon"
    if correlation.r is None or correlation.p is None:
        return f"In {place}, {words}."
    figures = f"r = {signed(correlation.r)}, {p_value(correlation.p)}"
    return f"In {place}, {trend(correlation.r, correlation.p)} ({figures}); {words}."


def irregularity_page(data: Irregularity, language: str | None = None) -> Page:
    from wuglab.studies.irregularity.charts import frequency_chart, spread_chart

    statistics, name = data.statistics, named(data.name, language)
    keys = [key for key in LEXEME if key == "lemma" or data.lexemes[key].n_unique() > 1]
    against_frequency: dict[str, list[Block]] = {level: [] for level in LEVELS}
    for level, blocks in against_frequency.items():
        if (items := data.items(level)).height:
            blocks.append(
                frequency_chart(items, level, statistics.correlation[level], keys, name, _unit(statistics))
            )
        blocks.append(_correlation(statistics, level))
    scores = data.forms.filter(UNDERIVED, INFLECTED)["irregularity"]
    return Page(
        f"Irregularity in {name}",
        finding(data, language),
        [
            Section("", IOTA, _facts(statistics), *cautions(statistics), *against_frequency["lexeme"]),
            Section("Every lexeme", _derived(statistics), _lexeme_table(data, keys)),
            Section("Forms", *against_frequency["form"], spread_chart(scores, name) if len(scores) else ""),
            Section("How it was measured", _MEASURE, _matching(statistics)),
        ],
        subject=data.name,
    )


def least_expected(cells: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """The `form` of highest ι in each lexeme, and the `prediction` for its cell."""
    return cells.group_by(keys).agg(pl.col("form", "prediction").get(pl.col("irregularity").arg_max()))


def _facts(statistics: Statistics) -> Facts:
    figures: dict[str, str | float | None] = {
        "lexemes": statistics.lexemes,
        "forms": statistics.forms,
        "of the forms guessed right": f"{statistics.accuracy:.1%}",
    }
    if statistics.rival_share:
        figures["with any alternative form accepted"] = f"{statistics.cell_accuracy:.1%}"
    mean = statistics.mean_irregularity
    return Facts(figures | {"mean ι of forms": None if mean is None else signed(mean)})


def cautions(statistics: Statistics) -> list[str]:
    found = []
    if (match := statistics.frequency) and match.shortfall:
        found.append(
            f"Only {match.found:.1%} of the forms have a frequency, so a correlation says little about the "
            f"rest. {match.shortfall}"
        )
    if statistics.accuracy < MIN_ACCURACY:
        found.append(
            f"Take care: the model guessed under {MIN_ACCURACY:.0%} of the forms, the least that Wu et al. "
            "accept. A high ι here may be the model's failing and not the word's."
        )
    if statistics.rival_share >= _COMMON_RIVALS:
        found.append(
            f"{statistics.rival_share:.0%} of the rows share their cell with a rival form. Rivals split the "
            "probability, so they look irregular even when they are not. Check whether the tags merge cells."
        )
    return found


def _correlation(statistics: Statistics, level: str) -> str:
    correlation = statistics.correlation[level]
    if statistics.frequency is None:
        return "To set irregularity against frequency, give --frequency or --language." * (level == "lexeme")
    if correlation.r is None or correlation.p is None or correlation.interval is None:
        return (
            f"Too few {level}s have a frequency for a correlation ({correlation.n:,}), or they do not vary."
        )
    low, high = map(signed, correlation.interval)
    return (
        f"Over {counted(correlation.n, level)}, the correlation of ι with log frequency is "
        f"r = {signed(correlation.r)} (95% interval {low} to {high}, {p_value(correlation.p)})."
    )


def _derived(statistics: Statistics) -> str:
    text = "Search for a lemma or any of its forms. Click a lexeme to open its paradigm."
    if statistics.derived:
        text += (
            f" Derived lexemes, which inflect like a shorter one, are listed last ({statistics.derived:,} in "
            "all). They are left out of training, the charts and every average."
        )
    return text


def _matching(statistics: Statistics) -> str:
    if (match := statistics.frequency) is None:
        return ""
    return (
        f"Frequencies are from {match.source}. Of the forms, {match.found:.1%} were found; "
        f"{match.unknown:.1%} are unknown, and left out of the correlations; {match.shared:.1%} are spelled "
        "like a form of another lexeme, so their count is not theirs alone."
    )


def _unit(statistics: Statistics) -> str:
    match = statistics.frequency
    return "" if match is None else match.unit or f"as counted in {match.source}"


def _lexeme_table(data: Irregularity, keys: list[str]) -> Table:
    cells = data.cells.select(*keys, "tags", "form", "prediction", "irregularity")
    if data.cells["repeat"].n_unique() > 1:
        cells = cells.group_by(*keys, "tags", "form", maintain_order=True).agg(
            pl.col("prediction").mode().min(), pl.mean("irregularity")
        )
    lexemes = (
        data.lexemes.join(least_expected(cells, keys), on=keys, maintain_order="left")
        .sort(~UNDERIVED, -pl.col("irregularity"), nulls_last=True, maintain_order=True)
        .select(
            *keys, "irregularity", "irregularity_sd", "form", "prediction", "max_irregularity", "frequency",
            "derived_from",
        )
    )  # fmt: skip
    paradigms = Details(
        cells,
        keys,
        "irregularity",
        {"prediction": "expected"},
        caption=SHADES,
        grid=Grid(expected="prediction"),
    )
    match = data.statistics.frequency
    frequency = f"frequency {match.unit}" if match and match.unit else "frequency (count)"
    filled = [column.name for column in lexemes if column.null_count() < lexemes.height]
    return Table(
        lexemes.select(filled),
        _LABELS | {"frequency": frequency},
        details=paradigms,
        notes=_NOTES | {"frequency": f"Of all the lexeme's forms together, {_unit(data.statistics)}."},
        decimals={"irregularity_sd": 2, "max_irregularity": 2},
        search=["lemma", "form"],
        facts=["irregularity", "frequency", "derived_from"],
        holds="this lexicon",
    )
