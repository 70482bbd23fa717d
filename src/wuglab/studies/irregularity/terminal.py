"""The few lines that `irregularity` and `study` print."""

import polars as pl

from wuglab.notes import for_caller
from wuglab.report.wording import counted, listed, p_value, signed
from wuglab.scoring.correlation import FEWEST, Correlation
from wuglab.scoring.scores import Irregularity, WithoutSuspects
from wuglab.studies.irregularity.comparison import Study
from wuglab.studies.irregularity.complexity_report import trade_off_finding
from wuglab.studies.irregularity.irregularity_report import cautions


def describe(data: Irregularity, language: str | None) -> str:
    statistics = data.statistics
    lines = [f"{data.name}: {counted(statistics.lexemes, 'lexeme')}, {counted(statistics.forms, 'form')}."]
    if statistics.derived:
        lines.append(f"Derived lexemes, which are scored but not trained on: {statistics.derived:,}.")
    rivals = (
        f" ({statistics.cell_accuracy:.3f} if any alternative form counts)" if statistics.rival_share else ""
    )
    lines.append(f"Accuracy on unseen lexemes: {statistics.accuracy:.3f}{rivals}.")
    if statistics.mean_irregularity is not None:
        lines.append(f"Mean irregularity of forms: {signed(statistics.mean_irregularity)}.")
    if (match := statistics.frequency) is None:
        other = "" if language else ", or name the language to use wordfreq's, as in `--language deu`"
        lines.append(
            f"There are no frequencies to compare irregularity with. Give --frequency a word list{other}."
        )
    else:
        lines.append(
            f"Frequencies from {match.source}: {match.found:.1%} of forms found, "
            f"{match.unknown:.1%} unknown, {match.shared:.1%} shared between lexemes."
        )
        lines += [_correlation(level, figures) for level, figures in statistics.correlation.items()]
    return for_caller("\n".join([*lines, *_suspects(data), *cautions(statistics)]))


def _suspects(data: Irregularity) -> list[str]:
    without = data.statistics.without_suspects
    if not without.forms:
        return []
    worst = data.lexemes.drop_nulls("suspect").sort(-pl.col("irregularity"), "lemma", nulls_last=True)
    unlisted = f" Not listed for that reason: {listed(list(worst['lemma']), most=5)}." if len(worst) else ""
    return [
        f"Probable errors in the lexicon: {counted(without.forms, 'form')} (see `wuglab audit`).{unlisted}",
        _without(without),
    ]


def _without(without: WithoutSuspects) -> str:
    figures = [
        f"r = {signed(c.r)} over {level}s" for level, c in without.correlation.items() if c.r is not None
    ]
    if without.mean_irregularity is not None:
        figures.insert(0, f"mean irregularity {signed(without.mean_irregularity)}")
    return "The statistics include them." + f" Without them: {', '.join(figures)}." * bool(figures)


def describe_study(study: Study) -> str:
    from wuglab.studies.irregularity.study_report import finding

    lines = [finding(study)]
    for name, model in study.models_to_show().items():
        if model.slope is None or model.interval is None or model.p is None or model.p_corrected is None:
            continue
        low, high = (signed(end, ".3f") for end in model.interval)
        lines.append(
            f"  {name.replace('_', ' ')}: slope {signed(model.slope, '.3f')} ({low} to {high}), "
            f"{p_value(model.p)}, corrected {p_value(model.p_corrected)}, "
            f"ΔAIC {signed(model.delta_aic or 0, '.1f')}{'' if model.converged else ', NOT CONVERGED'}"
        )
    lines += filter(None, [trade_off_finding(study.trade_off)])
    notes = study.languages.drop_nulls("note").select("language", "note")
    return "\n".join([*lines, *(f"Left out {language}: {note}" for language, note in notes.rows())])


def _correlation(level: str, correlation: Correlation) -> str:
    items = counted(correlation.n, level)
    if correlation.r is None or correlation.p is None:
        if correlation.n >= FEWEST:
            return f"There is no correlation over {items}, since their scores or frequencies are all equal."
        return f"A correlation needs {FEWEST} {level}s with a frequency; the lexicon has {correlation.n}."
    return (
        f"Correlation with log frequency over {items}: r = {signed(correlation.r)}, {p_value(correlation.p)}."
    )
