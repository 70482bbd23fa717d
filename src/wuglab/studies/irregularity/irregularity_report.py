"""The report on one language: which words are irregular, and whether they are the frequent ones."""

import polars as pl

from wuglab.data.grammar.names import pos_name
from wuglab.report.page import Block, Facts, Page, Section, Table
from wuglab.report.wording import IOTA, counted, listed, named, p_value, signed, trend
from wuglab.scoring.scores import INFLECTED, LEVELS, UNDERIVED, Irregularity, Statistics, WithoutSuspects
from wuglab.studies.irregularity.lexeme_tables import (
    every_lexeme,
    frequency_unit,
    lexeme_keys,
    most_irregular,
    suspect_forms,
)
from wuglab.studies.irregularity.options import MIN_ACCURACY
from wuglab.studies.irregularity.ranking import Ranking

_COMMON_RIVALS = 0.05
_MEASURE = (
    "Each lexeme was hidden from a model of the rest of the language, which then gave every real form a "
    "probability p. Its irregularity is ι = log((1 − p) / p): below zero the model expected the form, and "
    "above zero it did not. A lexeme's ι is the mean over its forms other than the lemma "
    "(Wu, Cotterell & O'Donnell 2019)."
)


def finding(data: Irregularity, ranking: pl.DataFrame, language: str | None = None) -> str:
    """The result in plain words. It names the first lexemes of the first list."""
    place = named(data.name, language) if language else f"the {data.name} lexicon"
    first = ranking.filter(pl.col("pos") == pl.first("pos"))
    top = [
        f"“{lemma}”"
        for lemma in first.filter(pl.col("irregularity") > 0)["lemma"].unique(maintain_order=True)[:3]
    ]
    pos = "" if first.is_empty() else first["pos"][0]
    kind = pos_name(pos) if pos_name(pos) != pos else "lexeme"
    if top:
        words = f"In {place}, the most irregular {kind}{' is' if len(top) == 1 else 's are'} {listed(top)}."
    elif first.height:
        words = f"In {place}, none of the {kind}s listed is irregular on the whole."
    else:
        words = f"In {place}, no lexeme is listed."
    correlation = data.statistics.correlation["lexeme"]
    if correlation.r is None or correlation.p is None:
        return words
    figures = f"r = {signed(correlation.r)}, {p_value(correlation.p)}"
    verdict = trend(correlation.r, correlation.p)
    words = f"{words} {verdict.capitalize()} ({figures})."
    sound = data.statistics.without_suspects.correlation["lexeme"]
    if sound.r is not None and sound.p is not None and (other := trend(sound.r, sound.p)) != verdict:
        words += f" But without the probable errors, {other} (r = {signed(sound.r)}, {p_value(sound.p)})."
    return words


def irregularity_page(
    data: Irregularity, language: str | None = None, ranking: Ranking | None = None
) -> Page:
    from wuglab.studies.irregularity.charts import frequency_chart, spread_chart

    statistics, name, ranking = data.statistics, named(data.name, language), ranking or Ranking()
    keys, unit, top = lexeme_keys(data), frequency_unit(statistics), ranking.table(data)
    against_frequency: dict[str, list[Block]] = {level: [] for level in LEVELS}
    for level, blocks in against_frequency.items():
        if (items := data.items(level)).height:
            blocks.append(frequency_chart(items, level, statistics.correlation[level], keys, name, unit))
        blocks.append(_correlation(statistics, level))
    scores = data.forms.filter(UNDERIVED, INFLECTED)["irregularity"]
    return Page(
        f"Irregularity in {name}",
        finding(data, top, language),
        [
            Section("", IOTA, _facts(statistics), *cautions(statistics), _left_out(ranking, statistics)),
            *most_irregular(data, top),
            Section("Irregularity and frequency", *against_frequency["lexeme"]),
            Section("Every lexeme", _derived(statistics), every_lexeme(data)),
            *_probable_errors(data),
            Section("Forms", *against_frequency["form"], spread_chart(scores, name) if len(scores) else ""),
            Section("How it was measured", _MEASURE, _matching(statistics)),
        ],
        subject=data.name,
    )


def _left_out(ranking: Ranking, statistics: Statistics) -> str:
    parts = [f"lexemes with a frequency under {ranking.min_frequency:,.10g}"] if ranking.min_frequency else []
    parts += [f"the {counted(len(ranking.exclude), 'lemma')} that you excluded"] * bool(ranking.exclude)
    if doubted := statistics.without_suspects.lexemes:
        parts.append(f"{counted(doubted, 'lexeme')} with a probable error")
    return f"The lists of the most irregular leave out {listed(parts)}." if parts else ""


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
    if statistics.without_suspects.lexemes:
        text += " Lexemes with a probable error follow the others."
    if statistics.derived:
        text += (
            f" Derived lexemes, which inflect like another of their family, are listed last "
            f"({statistics.derived:,} in all). They are left out of training, the charts and every average."
        )
    return text


def _probable_errors(data: Irregularity) -> list[Section]:
    statistics, without = data.statistics, data.statistics.without_suspects
    if not without.forms:
        return []

    def figures(own: Statistics | WithoutSuspects) -> dict[str, float | None]:
        correlations = {f"r of {level}s": own.correlation[level].r for level in reversed(LEVELS)}
        return (correlations if statistics.frequency else {}) | {
            "mean ι": own.mean_irregularity,
            "accuracy": own.accuracy,
        }

    both = pl.DataFrame(
        [
            {"probable errors": "included", **figures(statistics)},
            {"probable errors": "left out", **figures(without)},
        ]
    ).cast(dict.fromkeys(figures(without), pl.Float64))
    return [
        Section(
            "Probable errors",
            f"The lexicon seems to be wrong in {counted(without.forms, 'form')}. A typing error surprises "
            "the model as an irregular form does, so check these before you cite them; wuglab audit says "
            "more. The other figures on this page include them, since dropping rare, surprising forms could "
            "itself create a link with frequency.",
            Table(both, percent=["accuracy"], decimals=dict.fromkeys(both.columns[1:-1], 2)),
            suspect_forms(data),
        )
    ]


def _matching(statistics: Statistics) -> str:
    if (match := statistics.frequency) is None:
        return ""
    return (
        f"Frequencies are from {match.source}. Of the forms, {match.found:.1%} were found; "
        f"{match.unknown:.1%} are unknown, and left out of the correlations; {match.shared:.1%} are spelled "
        "like a form of another lexeme, so their count is not theirs alone."
    )
