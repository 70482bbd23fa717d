"""The report of `wuglab learn`, with Figures 2 to 4 of Janda & Tyers (2018)."""

import altair as alt
import polars as pl

from wuglab.data.lexicon import opencorpora
from wuglab.report.page import Chart, Details, Page, Section, Table
from wuglab.report.theme import BLUE, GREEN, ORANGE, VERMILION, WIDTH
from wuglab.report.wording import counted
from wuglab.studies.learning.arms import ARMS, PAPER_ARMS
from wuglab.studies.learning.experiment import Learning
from wuglab.studies.learning.findings import NAMES, comparison, describe_paradigms, doubts, finding

_LOOKS = {
    "single": (VERMILION, "square"),
    "full": (BLUE, "circle"),
    "random": (ORANGE, "triangle-up"),
    "cut": (GREEN, "diamond"),
}
_SEEDS = "Means over the seeds of each round. The bands are 95% intervals, for test forms and seeds."
_ONE_SEED = "The bands are 95% intervals for the test forms alone. Use --seeds 3 to allow for training too."
_SHARES = ["accuracy", "against", "difference", "low", "high", "agreement", "agreement_all"]


def learning_page(data: Learning) -> Page:
    step, arms, key = data.design.step, data.design.arms, ["round", "arm", "seed"]
    errors = data.predictions.filter(~pl.col("correct")).select(*key, "lemma", "tags", "form", "prediction")
    overall = data.comparisons.filter(pl.col("arm").is_first_distinct()).to_dicts()
    credit = ["OpenCorpora (opencorpora.org) is under CC BY-SA 3.0."] * (
        data.paradigms.name == opencorpora.NAME
    )
    return Page(
        f"Learning the forms of {data.treebank}",
        " ".join(filter(None, [finding(data), doubts(data.paradigms)])),
        [
            Section(
                "Accuracy",
                f"Each round adds the next {counted(step, 'lexeme')} by frequency, trains from scratch, and "
                f"is tested on the commonest forms of the {step:,} after them. "
                + " ".join(f"{NAMES[arm].capitalize()} ({arm}): {ARMS[arm]}." for arm in arms),
                Chart(
                    "figure-3-accuracy",
                    curve(data.curves, step, "accuracy", "forms produced correctly"),
                    _SEEDS if data.design.seeds > 1 else _ONE_SEED,
                ),
            ),
            *[
                Section(
                    "Paired tests",
                    *(f"The model {comparison(row)}" for row in overall[1:]),
                    f"Each test pairs an arm with {NAMES[arms[0]]}, over all their rounds and then "
                    "by thirds.",
                    _paired_tests(data.comparisons),
                    Table(data.parts_of_speech.pivot("arm", index=["pos", "forms"]), percent=arms),
                )
            ]
            * bool(overall),
            Section(
                "How wrong the errors are",
                Chart(
                    "figure-4-error-distance",
                    curve(data.curves, step, "error_distance", "mean edit distance of the errors"),
                ),
            ),
            Section(
                "Size of the training data",
                Chart(
                    "figure-2-training-size",
                    curve(data.curves.filter(_has_own_size(arms)), step, "train_forms", "training forms"),
                    "The controls have as many forms as the single arm."
                    if set(arms) - set(PAPER_ARMS)
                    else "",
                ),
            ),
            Section(
                "Every fit",
                "Open a row to see its errors.",
                Table(data.rounds, percent=_SHARES, details=Details(errors, key)),
            ),
            Section(
                "The paradigms",
                describe_paradigms(data.paradigms),
                Table(data.paradigms.agreement, percent=_SHARES),
                *credit,
            ),
        ],
    )


def _paired_tests(comparisons: pl.DataFrame) -> Table:
    rounds = pl.format("{}–{}", "first_round", "last_round").alias("rounds")
    against = pl.col("against_accuracy").alias("against")
    columns = ["arm", rounds, "accuracy", against, "difference", "low", "high", "p", "won", "lost"]
    return Table(comparisons.select(columns), percent=_SHARES)


def _has_own_size(arms: tuple[str, ...]) -> pl.Expr:
    return pl.col("arm").is_in(["single", "full"] if "single" in arms else arms)


def curve(curves: pl.DataFrame, step: int, column: str, title: str) -> alt.LayerChart:
    """One column of the curves against the number of lexemes. Accuracy gets its intervals."""
    arms = [arm for arm in ARMS if arm in curves["arm"]]
    names = [NAMES[arm] for arm in arms]
    colours = alt.Scale(domain=names, range=[_LOOKS[arm][0] for arm in arms])
    shapes = alt.Scale(domain=names, range=[_LOOKS[arm][1] for arm in arms])
    form = {"accuracy": ".0%", "train_forms": ",.0f"}.get(column, ".1f")
    table = curves.with_columns(pl.col("arm").replace(NAMES), lexemes=pl.col("round") * step)
    base = alt.Chart(table.drop_nulls(column), width=WIDTH - 120, height=300).encode(
        x=alt.X(
            "lexemes:Q",
            title="lexemes to learn from, most frequent first",
            scale=alt.Scale(nice=False, zero=True),
        ),
        y=alt.Y(
            f"{column}:Q", title=title, axis=alt.Axis(format=form), scale=alt.Scale(zero=column != "accuracy")
        ),
        color=alt.Color("arm:N", legend=None, scale=colours),
    )
    legend = alt.Legend(title=None)
    points = base.mark_point(filled=True, size=32, opacity=1).encode(
        color=alt.Color("arm:N", legend=legend, scale=colours),
        shape=alt.Shape("arm:N", legend=legend, scale=shapes),
        tooltip=["arm:N", "round:Q", "seeds:Q", alt.Tooltip(f"{column}:Q", title=title, format=form)],
    )
    layers = [base.mark_line(strokeWidth=1.5), points]
    if column == "accuracy":
        layers.insert(0, base.mark_area(opacity=0.14).encode(y=alt.Y("low:Q", title=title), y2="high:Q"))
    chart: alt.LayerChart = alt.layer(*layers).resolve_scale(color="independent", shape="independent")
    return chart
