"""The report across languages: Table 3, Figures 2 to 4 and the mixed models of Wu et al. (2019)."""

from collections.abc import Mapping

import altair as alt
import polars as pl

from wuglab.report import theme
from wuglab.report.page import Chart, Facts, Page, Section, Table
from wuglab.report.wording import IOTA, SIGNIFICANT, counted, p_value, signed, trend
from wuglab.studies.irregularity.comparison import Study
from wuglab.studies.irregularity.complexity_report import complexity_sections
from wuglab.studies.irregularity.mixed_model import MixedModel

_ROW_HEIGHT = 18
_MIXED_MODEL = (
    "Each model is irregularity ~ log_frequency + (1 + log_frequency | language), fitted by maximum "
    "likelihood and tested against the same model without the fixed slope. Long words are both rarer and "
    "less probable, so each model is also fitted with word length. Where the lexicons have probable "
    "errors, each model is fitted without them too."
)
_MODEL_NOTES = {
    "items": "The forms or lexemes that have a frequency, in all the languages.",
    "slope": "How much ι rises when frequency is multiplied by e (about 2.7), in the average language.",
    "χ²": "The likelihood-ratio test of the slope.",
    "corrected p": "Allows for the small number of languages. The finding at the top rests on it.",
    "ΔAIC": "Above zero, the model with the slope is the better one.",
}
_COLUMNS = {
    "label": ("language", ""),
    "lexeme_r": (
        "r of lexemes",
        "The correlation of ι with log frequency. Above 0, frequent lexemes are more irregular.",
    ),
    "lexeme_p": ("p", "The test of that correlation."),
    "lexeme_n": ("n", "The lexemes that it rests on: those with a frequency, less the derived ones."),
    "lexeme_r_without_suspects": ("r without errors", "The same, without the lexicon's probable errors."),
    "form_r": ("r of forms", "The same correlation over single forms."),
    "mean_irregularity": ("mean ι", "Over the forms other than the lemma."),
    "accuracy": (
        "accuracy",
        "The share of the forms that the model guessed, without having seen the lexeme.",
    ),
    "derived": ("derived", "Lexemes that inflect like another of their family. They are in no average."),
    "found": ("with a frequency", "The share of the forms that the word list has."),
}


def finding(study: Study) -> str:
    """The result in plain words. It rests on the corrected p, which is the more cautious."""
    model = study.mixed_model["lexeme"]
    if model.slope is None or model.p_corrected is None or not model.converged:
        reason = model.note or "The mixed model did not converge."
        return f"Whether irregularity goes with frequency across languages could not be tested. {reason}"
    return (
        f"Across {counted(model.languages, 'language')}, {trend(model.slope, model.p_corrected)} "
        f"(slope {signed(model.slope, '.2g')}, corrected {p_value(model.p_corrected)})."
    )


def study_page(study: Study, subfolders: Mapping[str, str] | None = None) -> Page:
    """`subfolders` says where the report of each lexicon is saved, so that Table 3 can link to it."""
    languages = study.languages
    facts = {
        "languages": languages.height,
        f"with accuracy of {study.min_accuracy:.0%} or more": languages.filter("accurate").height,
        "in the mixed models": languages.filter("included").height,
        "lexemes": int(languages["lexemes"].sum()),
    }
    by_lexeme, by_form = (
        correlation_chart(languages, level)
        if languages[f"{level}_r"].count()
        else "No language has a correlation."
        for level in ("lexeme", "form")
    )
    means = (
        irregularity_chart(languages) if languages["mean_irregularity"].count() else "No language has a mean."
    )
    notes = _labelled(languages).filter(pl.col("note").is_not_null()).select(language="label", reason="note")
    sections = [
        Section("", IOTA, Facts(facts)),
        Section("Lexemes (Figure 4)", by_lexeme),
        Section(
            "The languages (Table 3)",
            "Click a language for its own report, with every word. Those are in subfolders beside this page.",
            _language_table(languages, subfolders or {}),
        ),
        Section("Forms (Figure 3)", by_form),
        Section("Mixed models", _MIXED_MODEL, _model_table(study.models_to_show())),
        Section("How irregular each language is (Figure 2)", means),
        *complexity_sections(study.paradigms, study.trade_off, _labelled(study.languages)),
    ]
    if notes.height:
        sections.append(Section("Left out of the mixed models", Table(notes)))
    title = "Irregularity and frequency across languages · numbered as in Wu, Cotterell & O'Donnell (2019)"
    return Page(title, finding(study), sections)


def irregularity_chart(languages: pl.DataFrame) -> Chart:
    """Figure 2: the mean ι of each language in `Study.languages`."""
    kinds = ["accurate enough", "below the accuracy filter"]
    rows = _ranked(
        languages, "mean_irregularity", pl.when("accurate").then(pl.lit(kinds[0])).otherwise(pl.lit(kinds[1]))
    )
    bars = (
        _by_language(rows.select("label", "kind", "mean_irregularity", "accuracy"))
        .mark_bar()
        .encode(
            x=alt.X("mean_irregularity:Q", title="mean irregularity (ι) of forms", stack=None),
            color=_colour(kinds),
            tooltip=[
                alt.Tooltip("label:N", title="language"),
                alt.Tooltip("mean_irregularity:Q", title="mean ι", format=".2f"),
                alt.Tooltip("accuracy:Q", format=".1%"),
            ],
        )
    )
    caption = "Farther right is more irregular. A model that fails on a language makes it look irregular too."
    size = f"{counted(rows.height, 'language')}, {counted(int(rows['measured_forms'].sum()), 'form')}"
    return Chart("figure-2-irregularity", bars, caption, "How irregular each language is", size)


def correlation_chart(languages: pl.DataFrame, level: str) -> Chart:
    """Figure 3 (`form`) or 4 (`lexeme`): r between ι and log frequency, with its interval."""
    kinds = [f"p < {SIGNIFICANT}", "not significant", "below the accuracy filter"]
    kind = (
        pl.when(~pl.col("accurate")).then(pl.lit(kinds[2]))
        .when(pl.col(f"{level}_p") < SIGNIFICANT).then(pl.lit(kinds[0]))
        .otherwise(pl.lit(kinds[1]))
    )  # fmt: skip
    rows = _ranked(languages, f"{level}_r", kind).select(
        "label", "kind", *(pl.col(f"{level}_{name}").alias(name) for name in ("r", "p", "n", "low", "high"))
    )
    title = "correlation (r) of ι with log frequency"
    base = _by_language(rows).encode(color=_colour(kinds))
    points = base.mark_point(filled=True, size=70, opacity=1).encode(
        x=alt.X("r:Q", title=title, axis=alt.Axis(tickCount=8)),
        shape=alt.Shape(
            "kind:N", title=None, scale=alt.Scale(domain=kinds, range=["circle", "diamond", "square"])
        ),
        tooltip=[
            alt.Tooltip("label:N", title="language"),
            alt.Tooltip("r:Q", format=".3f"),
            alt.Tooltip("p:Q", format=".2~g"),
            alt.Tooltip("n:Q", title=f"{level}s", format=","),
        ],
    )
    intervals = base.mark_rule(strokeWidth=1.5).encode(x=alt.X("low:Q", title=title), x2="high:Q")
    zero = alt.Chart(pl.DataFrame({"r": [0]})).mark_rule(color=theme.INK).encode(x=alt.X("r:Q", title=title))
    caption = f"Right of zero, frequent {level}s are more irregular. The lines are 95% intervals."
    return Chart(
        f"figure-{3 if level == 'form' else 4}-{level}s",
        zero + intervals + points,
        caption,
        f"Irregularity and frequency of {level}s, by language",
        f"r with its 95% interval; {counted(rows.height, 'language')}, n = {rows['n'].sum():,} {level}s",
    )


def _labelled(languages: pl.DataFrame) -> pl.DataFrame:
    """Add `label`: the language's name, with the lexicon's where that is unknown or ambiguous."""
    both = pl.format("{} ({})", "name", "language")
    return languages.with_columns(
        label=pl.coalesce(pl.when(pl.col("name").is_unique()).then("name"), both, "language")
    )


def _ranked(languages: pl.DataFrame, column: str, kind: pl.Expr) -> pl.DataFrame:
    rows = _labelled(languages).drop_nulls(column).with_columns(kind=kind)
    return rows.sort(column, descending=True, maintain_order=True)


def _by_language(rows: pl.DataFrame) -> alt.Chart:
    chart = alt.Chart(rows, width=theme.WIDTH, height=_ROW_HEIGHT * max(rows.height, 3))
    return chart.encode(y=alt.Y("label:N", title=None, sort=None, axis=alt.Axis(ticks=False, labelPadding=6)))


def _colour(kinds: list[str]) -> alt.Color:
    """The last kind is grey."""
    colours = [*theme.PALETTE[: len(kinds) - 1], theme.GREY]
    return alt.Color(
        "kind:N", title=None, scale=alt.Scale(domain=kinds, range=colours), legend=alt.Legend(orient="top")
    )


def _model_table(models: dict[str, MixedModel]) -> Table:
    rows = pl.DataFrame(
        [
            {
                "model": name.replace("_with", ", with").replace("_", " ").replace("suspects", "errors"),
                "items": model.n,
                "slope": model.slope,
                "95% interval": model.interval and " to ".join(signed(end, ".3f") for end in model.interval),
                "χ²": model.likelihood_ratio,
                "p": model.p,
                "corrected p": model.p_corrected,
                "ΔAIC": model.delta_aic,
                "converged": model.converged,
            }
            for name, model in models.items()
        ]
    )
    return Table(rows, notes=_MODEL_NOTES, decimals={"slope": 3, "χ²": 1, "ΔAIC": 1})


def _language_table(languages: pl.DataFrame, subfolders: Mapping[str, str]) -> Table:
    shares = ["accuracy", "cell_accuracy", "found"]
    columns = [
        *("label", "lexeme_r", "lexeme_p", "lexeme_n"),
        *["lexeme_r_without_suspects"] * bool(languages["suspects"].sum()),
        *("form_r", "mean_irregularity", "accuracy", "lexemes", "forms", "forms_per_lexeme", "derived"),
        *("found", "cell_accuracy", "language", "frequency_source"),
    ]
    languages = _labelled(languages).sort(pl.col("label").str.to_lowercase())
    links = {
        row: f"{subfolders[name]}/report.html"
        for row, name in enumerate(languages["language"])
        if name in subfolders
    }
    return Table(
        languages.select(columns),
        {name: label for name, (label, _) in _COLUMNS.items()},
        percent=shares,
        links=links,
        notes={name: note for name, (_, note) in _COLUMNS.items() if note},
        decimals=dict.fromkeys(["lexeme_r", "lexeme_r_without_suspects", "form_r", "mean_irregularity"], 2)
        | {"forms_per_lexeme": 1},
        hidden=["cell_accuracy", "language", "frequency_source"],
    )
