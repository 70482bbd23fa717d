"""The report of `rate`: the finding, a scatter plot of the forms, and each model's correlations."""

from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from wuglab.report.wording import counted, signed
from wuglab.studies.judgements.options import COMBINED
from wuglab.studies.judgements.rating.agreement import FEWEST

if TYPE_CHECKING:
    import altair as alt

    from wuglab.report.page import Chart, Page, Table
    from wuglab.studies.judgements.rating.comparison import Ratings

_WIDTH, _HEIGHT, _PADDING = 750, 480, 24
_LABELLED, _ESSENTIAL = 200, 12  # So many forms get a label if there is room, and so many in any case.
_OBSERVED = {"rating": "mean rating", "production": "share of productions"}
_SCORES = {
    "predicted": "The chosen model's score, from 0 to 1. It is not on the scale of the ratings.",
    "rules": "The confidence of the best rule that gives the form (minimal generalisation).",
    "neighbours": "How much of the word's similarity to real words falls on those with the same change.",
    COMBINED: "The mean of the other scores, each on a scale from 0 to 1.",
    "analogy": "The form's probability under the analogy model.",
    "form_wordlikeness": "0 is as word-like as the average real form; −1 is a standard deviation less so.",
    "irregularity": "Above 0, the model did not expect the form. So r is negative if speakers agree.",
    "responses": "The number of rows behind the observed value.",
}
_FIGURES = {
    "forms": "All the forms, or those of one group of your table.",
    "model": "The table of forms says what each score means.",
    "n": "The number of forms.",
    "pearson_low": "The lower end of the 95% interval, from resampling the lemmas.",
    "pearson_high": "The upper end of that interval.",
    "noise_ceiling": "The r that a perfect model could expect, given how much the participants disagree.",
}
_HEADINGS = {
    "pearson": "Pearson's r",
    "pearson_low": "from",
    "pearson_high": "to",
    "spearman": "Spearman's ρ",
    "noise_ceiling": "noise ceiling",
    "form_wordlikeness": "word-likeness",
}


def finding(data: "Ratings") -> str:
    forms = counted(data.forms.height, "form")
    if not data.measure:
        return f"Scored {forms}. Add a column called rating or count to compare the scores with speakers."
    overall = data.overall
    what = "mean ratings" if data.measure == "rating" else "how often each was produced"
    if overall["pearson"] is None:
        return f"There is no correlation for {forms}: it needs {FEWEST}, whose scores and responses vary."
    text = f"Over {forms}, {_name(data)} correlates with {what} at {_r(data)}."
    if overall["noise_ceiling"] is not None:
        people = counted(data.participants or 0, "participant")
        ceiling = overall["noise_ceiling"] * (1 if data.score == "predicted" else -1)
        text += f" With these {people}, a perfect model could expect about {signed(ceiling)}."
    elif data.participants:
        text += f" A noise ceiling needs {FEWEST} participants who responded to the same forms."
    return text


def _name(data: "Ratings") -> str:
    return f"the {data.model} model's {'score' if data.score == 'predicted' else data.score}"


def _r(data: "Ratings") -> str:
    r, low, high = data.correlations.select("pearson", "pearson_low", "pearson_high").row(0)
    interval = "" if low is None else f" (95% interval {signed(low)} to {signed(high)})"
    return "" if r is None else f"r = {signed(r)}{interval}"


def rate_page(data: "Ratings") -> "Page":
    from wuglab.report.page import Page, Section, Table

    forms = Table(
        data.forms,
        labels=_HEADINGS | {"observed": _OBSERVED.get(data.measure or "", "")},
        notes=_SCORES,
        decimals=dict.fromkeys([*_SCORES, "observed"], 2) | {"responses": 0},
        filters=data.groups,
        hidden=["tags"] * (data.forms["tags"].n_unique() == 1),
        holds="the items",
    )
    sections = [Section("Forms", forms)]
    if data.measure and data.forms.height:
        caution = (
            "Regular forms are usually liked more than irregular ones, and any model that knows this gets a "
            "high r over all the forms. The correlations within each kind are the harder test."
        )
        sections = [
            Section("Speakers against the model", _scatter(data)),
            Section("Correlations", caution, _correlations(data)),
            *sections,
        ]
    return Page(f"Wug test · {data.lexicon}", finding(data), sections, subject=data.lexicon)


def _correlations(data: "Ratings") -> "Table":
    """One row for each model and group, with r early enough to show on a phone."""
    from wuglab.report.page import Table

    figures = data.correlations.filter(pl.col("model") != data.model)  # That row is also `predicted`.
    names = {"predicted": data.model, "form_wordlikeness": _HEADINGS["form_wordlikeness"]}
    figures = figures.select(
        pl.format("{}: {}", "by", "group").fill_null("every form").alias("forms"),
        pl.col("model").replace(names),
        *("pearson", "pearson_low", "pearson_high", "n", "spearman", "noise_ceiling"),
    )
    return Table(
        figures.select(column for column in figures if column.count()),
        _HEADINGS,
        notes=_FIGURES,
        decimals=dict.fromkeys(_HEADINGS, 2),
        filters=("forms", "model"),
    )


def _scatter(data: "Ratings") -> "Chart":
    from wuglab.report import theme
    from wuglab.report.page import Chart

    caption = "Each dot is a form. Speakers like those above the line more than the model expects."
    subtitle = ", ".join(filter(None, [_r(data), counted(data.forms.height, "form")]))
    return Chart("ratings", _plot(data, _WIDTH), caption, subtitle=subtitle, narrow=_plot(data, theme.NARROW))


def _plot(data: "Ratings", width: int) -> "alt.LayerChart":
    import altair as alt

    from wuglab.report import theme
    from wuglab.report.labels import FONT_SIZE, place_labels

    group = min(data.groups, key=lambda name: data.forms[name].n_unique(), default=None)
    points = data.forms.select(
        "lemma", "form", "observed", predicted=data.score, group=data.forms[group] if group else pl.lit("")
    )
    x, y = points["predicted"].to_numpy(), points["observed"].to_numpy()
    slope = np.cov(x, y, bias=True)[0, 1] / x.var() if np.ptp(x) > 1e-9 else 0.0
    fitted = y.mean() + slope * (x - x.mean())
    line = points.select("predicted", observed=pl.Series(fitted))[[int(x.argmin()), int(x.argmax())]]

    # The forms that the model misses most get the first choice of room for a label.
    order = np.argsort(-np.abs(y - fitted), kind="stable")
    low, high = (
        np.array([x.min(), min(y.min(), fitted.min())]),
        np.array([x.max(), max(y.max(), fitted.max())]),
    )
    shares = (np.c_[x, y] - low) / np.maximum(high - low, 1e-9)
    size = np.array([width, _HEIGHT], float)
    pixels = _PADDING + (size - 2 * _PADDING) * np.c_[shares[:, 0], 1 - shares[:, 1]]
    named = points[order[:_LABELLED]].with_columns(label=_without_spaces(points["form"])[order[:_LABELLED]])
    named = named.hstack(place_labels(named["label"].to_list(), pixels[order[:_LABELLED]], size, _ESSENTIAL))

    scale = alt.Scale(nice=False, zero=False, padding=_PADDING)
    place = {
        "x": alt.X("predicted:Q", title=_name(data), scale=scale),
        "y": alt.Y("observed:Q", title=_OBSERVED[data.measure or ""], scale=scale),
    }
    tooltip = [
        "lemma:N",
        "form:N",
        *(alt.Tooltip(f"{name}:Q", format=".2f") for name in ("predicted", "observed")),
    ]
    dots = alt.Chart(points).mark_point(size=40, filled=True, opacity=0.8, aria=False)
    dots = dots.encode(**place, tooltip=tooltip)
    if group:
        # Regular forms get the first colour, as in the other reports.
        values = sorted(points["group"].unique(), key=lambda name: (not name.lower().startswith("reg"), name))
        legend, kinds = alt.Legend(title=group, orient="top"), alt.Scale(domain=values)
        dots = dots.encode(
            color=alt.Color("group:N", legend=legend, scale=kinds),
            shape=alt.Shape("group:N", legend=legend, scale=kinds),
        )
    labels = alt.Chart(named.filter(zoom=1)).mark_text(
        dx=alt.ExprRef("datum.dx"), dy=alt.ExprRef("datum.dy"), fontSize=FONT_SIZE
    )
    layers = [
        alt.Chart(line).mark_line(color=theme.GREY).encode(**place),
        dots,
        labels.encode(**place, text="label:N", tooltip=tooltip),
    ]
    return alt.LayerChart(layer=layers, width=width, height=_HEIGHT)


def _without_spaces(forms: pl.Series) -> pl.Series:
    """Spaced phonemes would take twice the room."""
    return forms.str.replace_all(" ", "") if forms.str.contains(r"^\S{1,4}( \S{1,4})+$").all() else forms
