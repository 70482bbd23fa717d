"""The report of `wuglab learn`, with Figures 2 to 4 of Janda & Tyers (2018)."""

import altair as alt
import polars as pl

from wuglab.data.lexicon import opencorpora
from wuglab.report.page import Chart, Details, Page, Section, Table
from wuglab.report.theme import BLUE, GREEN, PURPLE, VERMILION, WIDTH
from wuglab.report.wording import counted
from wuglab.studies.learning.arms import ARMS, PAPER_ARMS
from wuglab.studies.learning.experiment import Learning
from wuglab.studies.learning.findings import NAMES, comparison, describe_paradigms, doubts, finding

_LOOKS = {
    "single": (VERMILION, "square"),
    "full": (BLUE, "circle"),
    "random": (PURPLE, "triangle-up"),
    "cut": (GREEN, "diamond"),
}
_SEEDS = "Means over the seeds of each round. The bands are 95% intervals, for test forms and seeds."
_ONE_SEED = "The bands are 95% intervals for the test forms alone. Use --seeds 3 to allow for training too."
_ARM = pl.col("arm").replace(NAMES)
_SHARES = ["accuracy", "against_accuracy", "difference", "low", "high", "agreement", "agreement_all"]


def learning_page(data: Learning) -> Page:
    step, arms = data.design.step, data.design.arms
    subtitle = f"{data.treebank}, {data.model} model: {counted(data.curves['round'].n_unique(), 'round')}"
    subtitle += f" of {counted(step, 'lexeme')}, {counted(data.design.seeds, 'seed')}"

    def chart(name: str, curves: pl.DataFrame, column: str, axis: str, caption: str = "") -> Chart:
        return Chart(name, curve(curves, step, column, axis), caption, subtitle=subtitle)

    bands = _SEEDS if data.design.seeds > 1 else _ONE_SEED
    controls = "The controls have as many forms as the single arm." * bool(set(arms) - set(PAPER_ARMS))
    credit = "OpenCorpora (opencorpora.org) is under CC BY-SA 3.0." * (
        data.paradigms.name == opencorpora.NAME
    )
    sections = [
        Section(
            "Accuracy on unseen lexemes",
            f"Each round adds the next {counted(step, 'lexeme')} by frequency, trains from scratch, and "
            f"is tested on the commonest forms of the {step:,} after them. Each choice of training data is "
            "an arm of the experiment.",
            " ".join(f"{NAMES[arm].capitalize()}: {ARMS[arm]}." for arm in arms),
            chart("figure-3-accuracy", data.curves, "accuracy", "forms produced correctly", bands),
        ),
        *_paired_tests(data),
        Section(
            "How wrong the errors are",
            chart(
                "figure-4-error-distance", data.curves, "error_distance", "mean edit distance of the errors"
            ),
        ),
        Section(
            "Size of the training data",
            chart(
                "figure-2-training-size",
                data.curves.filter(_has_own_size(arms)),
                "train_forms",
                "training forms",
                controls,
            ),
        ),
        Section("Every fit", "Click a row to see its errors, or search for a word.", _fits(data)),
        Section("The paradigms", describe_paradigms(data.paradigms), _agreement(data), credit),
    ]
    found = " ".join(filter(None, [finding(data), doubts(data.paradigms)]))
    return Page(f"Learning the forms of {data.treebank}", found, sections, f"{data.treebank}-{data.model}")


def _paired_tests(data: Learning) -> list[Section]:
    if data.comparisons.is_empty():
        return []
    arms, first = data.design.arms, NAMES[data.design.arms[0]]
    overall = data.comparisons.filter(pl.col("arm").is_first_distinct()).to_dicts()
    rounds = pl.format("{}–{}", "first_round", "last_round").alias("rounds")
    tests = data.comparisons.select(
        _ARM, rounds, "accuracy", "against_accuracy", "difference", "low", "high", "p", "won", "lost"
    )
    notes = {
        "rounds": "The rounds that were compared: all of them, and then each third if there are enough.",
        "accuracy": "The share of the test forms that this arm got right.",
        "against_accuracy": f"The share of the same forms that {first} got right.",
        "difference": "The first less the second, in percentage points.",
        "low": "The lower end of the 95% interval of the difference.",
        "high": "Its upper end.",
        "p": "From the paired t-test: how often two equally good arms would differ this much.",
        "won": f"The rounds in which this arm did better than {first}.",
        "lost": "The rounds in which it did worse.",
    }
    by_pos = data.parts_of_speech.pivot("arm", index=["pos", "forms"])
    return [
        Section(
            "Paired tests",
            *(f"The model {comparison(row)}" for row in overall[1:]),
            f"Each arm is compared with {first} by a two-sided paired t-test. A pair is the two accuracies "
            "of one round, since the forms of a round share a model and are not independent.",
            Table(tests, {"against_accuracy": first}, _SHARES, notes=notes),
        ),
        Section("Accuracy by part of speech", Table(by_pos, {"forms": "test forms", **NAMES}, percent=arms)),
    ]


def _fits(data: Learning) -> Table:
    key = ["round", "arm", "seed"]
    errors = data.predictions.filter(~pl.col("correct")).select(*key, "lemma", "tags", "form", "prediction")
    notes = {
        "train_lexemes": "The lexemes that the model learned from.",
        "train_forms": "Their forms that it saw.",
        "steps": "How many times a neural network's weights were updated.",
        "passes": "How often it read each form, on average.",
        "accuracy": "The share of the test forms that it got right.",
        "error_distance": "How many letters must change to put a wrong form right, on average.",
    }
    fits = data.rounds if data.rounds["steps"].max() else data.rounds.drop("steps", "passes")
    return Table(
        fits.with_columns(_ARM),
        {"train_lexemes": "lexemes", "train_forms": "forms"},
        _SHARES,
        Details(errors.with_columns(_ARM), key, labels={"form": "right form", "prediction": "the model's"}),
        notes=notes,
        decimals={"error_distance": 2},
        filters=["arm"],
        facts=["accuracy"],
        holds="the errors",
    )


def _agreement(data: Learning) -> Table:
    notes = {
        "lexemes": "The treebank's lexemes that have a paradigm.",
        "dropped": "Those that have none.",
        "tokens": "The running words that the experiment uses.",
        "agreement": "The share of them whose form is the one that the paradigm has in their cell.",
        "tokens_all": "The same, with the tokens that were left out for not fitting their paradigm.",
        "agreement_all": "The agreement among these.",
    }
    labels = {"tokens_all": "all tokens", "agreement_all": "agreement of all"}
    return Table(data.paradigms.agreement, labels, _SHARES, notes=notes)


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
