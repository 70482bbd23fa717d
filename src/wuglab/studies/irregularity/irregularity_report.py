"""The report on one language: which words are irregular, and whether they are the frequent ones."""

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.report.page import Block, Details, Facts, Page, Section, Table
from wuglab.report.wording import counted, listed, p_value, signed, trend
from wuglab.scoring.scores import INFLECTED, LEVELS, UNDERIVED, Irregularity, Statistics
from wuglab.studies.irregularity.options import MIN_ACCURACY

_COMMON_RIVALS = 0.05
_MEASURE = (
    "Each lexeme was hidden from a model of the rest of the language, which then gave every real form a "
    "probability p. Its irregularity is ι = log((1 − p) / p): below zero the model expected the form, and "
    "above zero it did not. A lexeme's ι is the mean over its forms other than the lemma "
    "(Wu, Cotterell & O'Donnell 2019)."
)


def finding(data: Irregularity) -> str:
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
    if correlation.r is None or correlation.p is None:
        return f"In the {data.name} lexicon, {words}."
    figures = f"r = {signed(correlation.r)}, {p_value(correlation.p)}"
    return f"In the {data.name} lexicon, {trend(correlation.r, correlation.p)} ({figures}); {words}."


def irregularity_page(data: Irregularity) -> Page:
    from wuglab.studies.irregularity.charts import frequency_chart, spread_chart

    statistics = data.statistics
    keys = [key for key in LEXEME if key == "lemma" or data.lexemes[key].n_unique() > 1]
    against_frequency: dict[str, list[Block]] = {level: [] for level in LEVELS}
    for level, blocks in against_frequency.items():
        if (items := data.items(level)).height:
            blocks.append(frequency_chart(items, level, statistics.correlation[level], keys))
        blocks.append(_correlation(statistics, level))
    scores = data.forms.filter(UNDERIVED, INFLECTED)["irregularity"]
    return Page(
        f"Irregularity · {data.name}",
        finding(data),
        [
            Section("", _facts(statistics), *cautions(statistics), *against_frequency["lexeme"]),
            Section("Every lexeme", _derived(statistics), _lexeme_table(data, keys)),
            Section("Forms", *against_frequency["form"], spread_chart(scores) if len(scores) else ""),
            Section("How it was measured", _MEASURE, _matching(statistics)),
        ],
    )


def least_expected(cells: pl.DataFrame, keys: list[str]) -> pl.DataFrame:
    """The `form` of highest ι in each lexeme, and the `prediction` for its cell."""
    return cells.group_by(keys).agg(pl.col("form", "prediction").get(pl.col("irregularity").arg_max()))


def _facts(statistics: Statistics) -> Facts:
    figures: dict[str, str | float | None] = {
        "lexemes": statistics.lexemes,
        "forms": statistics.forms,
        "accuracy on unseen lexemes": f"{statistics.accuracy:.1%}",
    }
    if statistics.rival_share:
        figures["with any rival accepted"] = f"{statistics.cell_accuracy:.1%}"
    return Facts(figures | {"mean ι of forms": statistics.mean_irregularity})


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
        return f"There is no correlation to give for {counted(correlation.n, level)} with a frequency."
    low, high = map(signed, correlation.interval)
    return (
        f"Over {counted(correlation.n, level)}, the correlation of ι with log frequency is "
        f"r = {signed(correlation.r)} (95% interval {low} to {high}, {p_value(correlation.p)})."
    )


def _derived(statistics: Statistics) -> str:
    text = "Click a lexeme to open its paradigm."
    if statistics.derived:
        text += (
            f" Set aside for inflecting like another: {counted(statistics.derived, 'lexeme')}. They are "
            "scored and listed last, but left out of training, the charts and every average."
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


def _lexeme_table(data: Irregularity, keys: list[str]) -> Table:
    cells = data.cells.select(*keys, "tags", "form", "prediction", "irregularity", "rivals")
    if data.cells["repeat"].n_unique() > 1:
        cells = cells.group_by(*keys, "tags", "form", maintain_order=True).agg(
            pl.col("prediction").mode().min(), pl.mean("irregularity"), pl.first("rivals")
        )
    lexemes = (
        data.lexemes.join(least_expected(cells, keys), on=keys, maintain_order="left")
        .sort(~UNDERIVED, -pl.col("irregularity"), nulls_last=True, maintain_order=True)
        .select(
            *keys, "irregularity", "irregularity_sd", "max_irregularity", "form", "prediction", "frequency",
            "derived_from",
        )
    )  # fmt: skip
    paradigms = Details(
        cells.drop("rivals") if cells["rivals"].max() == 0 else cells,
        on=keys,
        shade="irregularity",
        labels={"prediction": "expected", "irregularity": "irregularity (ι)"},
        caption="Blue is regular (ι < 0) and orange irregular. The expected form is the model's best guess.",
    )
    labels = {
        "irregularity": "irregularity (ι)",
        "irregularity_sd": "± SD",
        "max_irregularity": "highest ι",
        "form": "least expected form",
        "prediction": "expected",
        "derived_from": "inflects like",
    }
    filled = [column.name for column in lexemes if column.null_count() < lexemes.height]
    return Table(lexemes.select(filled), labels, details=paradigms)
