"""The report of `wuglab validate`: how far ι agrees with the labels, and on which forms it does not."""

import altair as alt
import numpy as np
import polars as pl

from wuglab.report.page import Chart, Facts, Page, Section, Table
from wuglab.report.theme import BLUE, GREY, VERMILION, WIDTH
from wuglab.report.wording import IOTA, counted, percent, signed
from wuglab.studies.judgements.validation import Agreement

_LABELS = ["regular", "irregular"]
_BINS = 50
_DIFFERS = pl.col("irregular") != (pl.col("irregularity") > 0)
_NOTES = {
    "label": "As in your table of labelled forms.",
    "irregularity": "Above 0, the model did not expect the form.",
    "probability": "The probability that the model gave the form.",
    "verdict": "Whether ι is on the label's side of 0.",
}


def validation_page(name: str, forms: pl.DataFrame, agreement: Agreement, training_lemmas: int) -> Page:
    forms = forms.with_columns(label=pl.col("irregular").replace_strict([False, True], _LABELS))
    r, rho = ("–" if value is None else signed(value) for value in (agreement.pearson, agreement.spearman))
    figures: dict[str, str | float] = {
        "labelled forms": agreement.forms,
        "labelled irregular": agreement.irregular,
        "AUC": f"{agreement.auc:.3f}",
        "Pearson's r": r,
        "Spearman's ρ": rho,
    }
    subtitle = f"{name}: AUC = {agreement.auc:.3f}, r = {r}, n = {agreement.forms:,} forms"
    spread = Chart(
        "labels",
        _spread(forms),
        "Each panel has its own scale. The less the two overlap, the better ι separates the labels.",
        "Irregularity of the forms labelled regular and irregular",
        subtitle,
    )
    return Page(
        f"Validation of irregularity · {name}",
        f"A form that is labelled irregular has a higher irregularity than one labelled regular in "
        f"{percent(agreement.auc, 1)} of such pairs. Chance would give 50%.",
        [
            Section("", IOTA, Facts(figures), spread),
            Section("Every labelled form", _verdicts(forms), _table(forms)),
            Section(
                "How it was measured",
                f"The model learned from {counted(training_lemmas, 'lemma')} of {name}, and saw neither the "
                "labelled lemmas nor their relatives. AUC is the share in the first sentence, with a tie "
                "counted as half. The correlations are between ι and the label, as in Table 2 of Wu, "
                "Cotterell & O'Donnell (2019). With only two labels in these shares, a score without ties "
                f"cannot have a ρ above {agreement.spearman_ceiling:.2f}.",
            ),
        ],
        subject=name,
    )


def _verdicts(forms: pl.DataFrame) -> str:
    regular, irregular = (forms.filter(label=label)["irregularity"] > 0 for label in _LABELS)
    return (
        f"ι is above 0 for {irregular.sum():,} of the {counted(len(irregular), 'form')} labelled irregular, "
        f"and for {regular.sum():,} of the {len(regular):,} labelled regular. The strongest disagreements "
        "come first. Any of them may be a fault of the model, of the label or of the spelling."
    )


def _table(forms: pl.DataFrame) -> Table:
    against = pl.when("irregular").then(pl.col("irregularity")).otherwise(-pl.col("irregularity"))
    rows = forms.sort(against, "lemma", "tags", "form").select(
        *("lemma", "form", "label", "irregularity"),
        probability=pl.col("log_prob").exp(),
        verdict=pl.when(_DIFFERS).then(pl.lit("disagrees")).otherwise(pl.lit("agrees")),
        tags="tags",
    )
    return Table(
        rows,
        percent=["probability"],
        notes=_NOTES,
        search=["lemma", "form"],
        filters=["label", "verdict", "tags"],
        holds="the labelled forms",
    )


def _spread(forms: pl.DataFrame) -> alt.TopLevelMixin:
    """A histogram for each label. Zero is an edge of the bars."""
    step = 2.0 ** np.ceil(np.log2(max(np.ptp(forms["irregularity"].to_numpy()), 1) / _BINS))
    start = ((pl.col("irregularity") / step).floor() * step).alias("from")
    bars = (
        forms.group_by("label", start)
        .len("forms")
        .sort("label", "from")
        .with_columns(to=pl.col("from") + step)
    )
    zero = alt.expr(f"datum.value == 0 ? '{GREY}' : 'transparent'")
    chart: alt.TopLevelMixin = (
        alt.Chart(bars, width=WIDTH, height=120)
        .mark_bar()
        .encode(
            x=alt.X("from:Q", bin="binned", title="irregularity (ι)").axis(
                tickCount=10, grid=True, gridColor=zero
            ),
            x2="to:Q",
            y=alt.Y("forms:Q", stack=None, axis=alt.Axis(tickCount=3, tickMinStep=1)),
            color=alt.Color("label:N", scale=alt.Scale(domain=_LABELS, range=[BLUE, VERMILION]), legend=None),
            tooltip=["label:N", "from:Q", "to:Q", alt.Tooltip("forms:Q", format=",")],
        )
        .facet(alt.Facet("label:N", title=None, sort=_LABELS), columns=1)
        .resolve_scale(y="independent")
    )
    return chart
