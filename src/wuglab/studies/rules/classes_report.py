"""The report on a language's inflection classes and the productivity of its rules."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.data.lexicon.lexemes import shown
from wuglab.report.wording import RULE_NOTATION, counted
from wuglab.studies.rules.hierarchy import Hierarchy
from wuglab.studies.rules.hierarchy_report import system_sections
from wuglab.studies.rules.membership import Classes

if TYPE_CHECKING:
    from wuglab.report.page import Chart, Page

_CHARTED = 20
_MOST = 0.9
_TOLERANCE = (
    "By Yang's tolerance principle, a rule that could apply to N lexemes is productive if it has at most "
    "N / ln N exceptions. Lexemes whose last letters call for a narrower productive rule are set aside first."
)


def finding(name: str, data: Classes) -> str:
    sizes, verdicts = data.classes["size"].to_numpy(), data.productivity["productive"]
    largest = int((sizes.cumsum() < _MOST * sizes.sum()).sum()) + 1
    number = f"{len(sizes):,} inflection class{'' if len(sizes) == 1 else 'es'}"
    holds = "The largest holds" if largest == 1 else f"The {largest:,} largest hold"
    return (
        f"In {name}, {counted(int(sizes.sum()), 'lexeme')} fall into {number}. "
        f"{holds} {sizes[:largest].sum() / sizes.sum():.0%} of them. "
        f"The main rule is productive in {verdicts.sum():,} of {counted(len(verdicts), 'cell')}."
    )


def _derived(data: Classes) -> str:
    if not (derived := data.lexemes["derived_from"].count()):
        return ""
    return f"Lexemes that inflect like a shorter one: {derived:,}. Their ι is measured without that one."


def classes_page(name: str, data: Classes, system: Hierarchy) -> "Page":
    from wuglab.report.page import Details, Page, Section, Table

    labels = {"mean_irregularity": "mean ι", "irregularity": "ι", "derived_from": "inflects like"}
    rules = Details(
        data.rules,
        on=["class"],
        labels={"lemma": "example", "share": "share of the rule's lexemes"},
        percent=["share"],
    )
    verdict = pl.col("productive").replace_strict({True: "yes", False: "no"}, default=None)
    headers = {"lexemes": "N", "threshold": "N / ln N", "under_subrules": "under narrower rules"}
    return Page(
        f"Inflection classes · {name}",
        finding(name, data),
        [
            Section("", _sizes(data.classes)),
            Section(
                "Every class",
                f"Click a class to see its rule in each cell. {RULE_NOTATION} A slash parts rivals.",
                Table(data.classes, labels | {"rules": "defining rules"}, details=rules),
            ),
            Section("Productivity", _TOLERANCE, Table(data.productivity.with_columns(verdict), headers)),
            *system_sections(system),
            Section("Every lexeme", _derived(data), Table(shown(data.lexemes), labels)),
        ],
    )


def _sizes(classes: pl.DataFrame) -> "Chart":
    import altair as alt

    from wuglab.report.page import Chart
    from wuglab.report.theme import BLUE, GREY, VERMILION

    label = pl.format("{} · {}", "class", pl.col("exemplars").str.split(", ").list.head(3).list.join(", "))
    shown = classes.head(_CHARTED).select("class", "size", "mean_irregularity", label=label)
    scale = alt.Scale(domain=[-5, 0, 5], range=[BLUE, GREY, VERMILION], clamp=True, interpolate="rgb")
    bars = alt.Chart(shown).encode(
        x=alt.X("size:Q", title="lexemes", stack=None, axis=alt.Axis(tickMinStep=1)),
        y=alt.Y("label:N", title=None, sort=None, axis=alt.Axis(labelLimit=240)),
    )
    colour = alt.Color("mean_irregularity:Q", title="mean ι", scale=scale)
    chart = bars.mark_bar().encode(color=colour) + bars.mark_text(align="left", dx=4).encode(text="size:Q")
    caption = "The largest classes. Above ι = 0, their forms are not what the rest of the language predicts."
    return Chart("classes", chart.properties(width=440, height=22 * shown.height), caption)
