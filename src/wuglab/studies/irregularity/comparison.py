"""Irregularity across languages: Table 3, the accuracy filter and the mixed models (§5.2.2 to §5.4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.scoring.scores import LEVELS, SOUND, Irregularity
from wuglab.studies.irregularity.complexity import SCHEMA, TradeOff, trade_offs
from wuglab.studies.irregularity.options import MIN_ACCURACY

if TYPE_CHECKING:
    from wuglab.studies.irregularity.mixed_model import MixedModel


_COUNTS = ("lexemes", "forms", "derived", "measured_lexemes", "measured_forms")
_FIGURES = ("accuracy", "cell_accuracy", "mean_irregularity")
_SHARES = ("found", "unknown", "shared")
_SCHEMA = {
    **dict.fromkeys(("language", "name"), pl.String),
    **dict.fromkeys(_COUNTS, pl.Int64),
    **dict.fromkeys(("forms_per_lexeme", *_FIGURES), pl.Float64),
    "frequency_source": pl.String,
    **dict.fromkeys(_SHARES, pl.Float64),
    **{
        f"{level}_{figure}": pl.Int64 if figure == "n" else pl.Float64
        for level in LEVELS
        for figure in ("r", "p", "n", "low", "high")
    },
    **dict.fromkeys(("accurate", "included"), pl.Boolean),
    "note": pl.String,
    "suspects": pl.Int64,
    **{f"{level}_r_without_suspects": pl.Float64 for level in LEVELS},
}


@dataclass
class Language:
    """One lexicon of a study. `problem` says why it has no `result`, or no frequencies."""

    lexicon: str
    name: str | None = None
    result: Irregularity | None = None
    problem: str | None = None
    paradigms: pl.DataFrame | None = None


@dataclass(frozen=True)
class Study:
    """`mixed_model` has `form` and `lexeme`, and each of them `_with_length` and `_without_suspects`."""

    languages: pl.DataFrame
    results: dict[str, Irregularity]
    mixed_model: "dict[str, MixedModel]"
    min_accuracy: float
    paradigms: pl.DataFrame
    trade_off: list[TradeOff]

    def models_to_show(self) -> dict[str, "MixedModel"]:
        """Where there are no suspects, the model without them would only repeat another."""
        return {
            name: model
            for name, model in self.mixed_model.items()
            if "suspects" not in name or model.n < self.mixed_model[name.split("_")[0]].n
        }


def compare(languages: Sequence[Language], min_accuracy: float = MIN_ACCURACY, seed: int = 0) -> Study:
    from wuglab.studies.irregularity.mixed_model import (
        fit_mixed_model,  # SciPy's optimisers are slow to import.
    )

    languages = sorted(languages, key=lambda language: language.lexicon)
    table = pl.DataFrame([_row(language, min_accuracy) for language in languages], schema=_SCHEMA)
    results = {language.lexicon: language.result for language in languages if language.result}
    models = {}
    for level in LEVELS:
        items = [results[lexicon].items(level) for lexicon in table.filter("included")["language"]]
        models[level] = fit_mixed_model(items)
        models[f"{level}_with_length"] = fit_mixed_model(items, with_length=True)
        sound = [own.filter(SOUND) for own in items]
        same = sum(map(len, sound)) == sum(map(len, items))
        models[f"{level}_without_suspects"] = models[level] if same else fit_mixed_model(sound)
    paradigms = pl.concat(
        [pl.DataFrame(schema={"language": pl.String, **SCHEMA})]
        + [
            one.paradigms.with_columns(language=pl.lit(one.lexicon))
            for one in languages
            if one.paradigms is not None
        ],
        how="diagonal",
    )
    return Study(table, results, models, min_accuracy, paradigms, trade_offs(paradigms, seed))


def _row(language: Language, min_accuracy: float) -> dict[str, Any]:
    row: dict[str, Any] = {"language": language.lexicon, "name": language.name}
    if language.result is None:
        return row | {"accurate": False, "included": False, "note": language.problem}
    statistics = language.result.statistics
    row |= {figure: getattr(statistics, figure) for figure in (*_COUNTS, *_FIGURES)}
    row["forms_per_lexeme"] = language.result.forms.height / statistics.lexemes
    for level, correlation in statistics.correlation.items():
        low, high = correlation.interval or (None, None)
        figures = {"r": correlation.r, "p": correlation.p, "n": correlation.n, "low": low, "high": high}
        row |= {f"{level}_{figure}": value for figure, value in figures.items()}
    row["suspects"] = statistics.without_suspects.forms
    for level, correlation in statistics.without_suspects.correlation.items():
        row[f"{level}_r_without_suspects"] = correlation.r

    accurate = statistics.accuracy >= min_accuracy
    reasons = [] if accurate else [f"Accuracy is under {min_accuracy:g}."]
    if (match := statistics.frequency) is None:
        reasons.append(language.problem or "No frequencies.")
    else:
        row |= {"frequency_source": match.source} | {share: getattr(match, share) for share in _SHARES}
        if all(correlation.r is None for correlation in statistics.correlation.values()):
            reasons.append("Too few words have a frequency.")
    return row | {"accurate": accurate, "included": not reasons, "note": " ".join(reasons) or None}
