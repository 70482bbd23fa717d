"""The report on a language's inflection classes and the productivity of its rules."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME, shown
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.report.wording import IOTA, RULE_NOTATION, counted, named
from wuglab.studies.rules.hierarchy import Hierarchy
from wuglab.studies.rules.hierarchy_report import idle, members, system_sections, with_cells_in_words
from wuglab.studies.rules.membership import Classes

if TYPE_CHECKING:
    from wuglab.report.page import Chart, Page, Table

_CHARTED = 20
_MOST = 0.9
_TOLERANCE = (
    "By Yang's tolerance principle, a rule that could apply to N lexemes is productive if it has at most "
    "N / ln N exceptions. Lexemes whose last letters call for a narrower productive rule are set aside first."
)
_LABELS = {
    "size": "lexemes",
    "rules": "defining rules",
    "mean_irregularity": "mean ι",
    "irregularity": "ι",
    "derived_from": "inflects like",
}
_IOTA = "Irregularity. Above 0, the forms are not what the rest of the language leads one to expect."
_CLASS_NOTES = {
    "derived": "How many members inflect like a shorter lexeme, as forget does like get.",
    "ending": "An ending that at least four in five of its lemmas have.",
    "rules": "Up to three rules that many members follow and few other lexemes do. The notation is below.",
    "mean_irregularity": _IOTA,
}
_LEXEME_NOTES = {
    "class": "By the rules that make its forms from the lemma.",
    "irregularity": _IOTA,
    "microclass": "By the alternations between its own forms.",
    "macroclass": "A group of similar microclasses, like a conjugation or declension in a grammar.",
}
_PRODUCTIVITY = {
    "rule": "The commonest rule of the cell.",
    "ending": "The rule is judged only on lemmas that end like this.",
    "lexemes": "The lexemes that the rule could apply to.",
    "threshold": "The most exceptions that a productive rule may have.",
    "under_subrules": "Lexemes that were set aside, since a narrower productive rule covers them.",
}
_NOTATION_HEADS = ["sign", "meaning", "rule", "example"]
_NOTATION = [
    ("→", "the lemma is on the left, and the form on the right", "… → …s", "cat, cats"),
    ("…", "the part of the word that stays as it is", "…en → ge…t", "machen, gemacht"),
    ("C", "one consonant, which is kept", "…C → …CCed", "stop, stopped"),
    ("C⁺", "one or more consonants, which are kept", "…iC⁺ → …aC⁺", "sing, sang; swim, swam"),
    ("W", "the other words of a phrase, which are kept", "…iC⁺e W → …aC⁺e W", "give up, gave up"),
    ("/", "stands between the rules of alternative forms", "… → …ed / … → …t", "dream, dreamed, dreamt"),
]


def finding(words: Lexicon, data: Classes) -> str:
    name = named(words.name, words.language)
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


def classes_page(words: Lexicon, data: Classes, system: Hierarchy) -> "Page":
    from wuglab.report.page import Page, Section, Table

    verdict = pl.col("productive").replace_strict({True: "yes", False: "no"}, default=None)
    headers = {"lexemes": "N", "threshold": "N / ln N", "under_subrules": "under narrower rules"}
    productivity = Table(
        data.productivity.with_columns(verdict), headers, notes=_PRODUCTIVITY, hidden=idle(data.classes)
    )
    return Page(
        f"Inflection classes · {named(words.name, words.language)}",
        finding(words, data),
        [
            Section("", _sizes(data.classes)),
            Section(
                "Every class",
                "The lexemes of a class follow the same rule in every cell. Click a class to see its rules "
                "and its members, or search for a lemma to find its class.",
                _classes(data),
            ),
            Section(
                "The class of any word",
                f"Search for a lemma or an inflected form. Click it to see its paradigm. {_derived(data)}",
                _lexemes(data.lexemes, words.spelling.decode(words.rows, ["lemma", "form"])),
            ),
            Section("How to read a rule", Table(pl.DataFrame(_NOTATION, _NOTATION_HEADS, orient="row"))),
            Section("Productivity", _TOLERANCE, productivity),
            *system_sections(system, data.lexemes),
        ],
        subject=words.name,
    )


def _classes(data: Classes) -> "Table":
    from wuglab.report.page import Details, Table

    rules = Details(
        data.rules,
        on=["class"],
        labels={"lemma": "example", "share": "share of the rule's lexemes"},
        percent=["share"],
        heading="Rules",
        caption=RULE_NOTATION,
        search=[],
    )
    return Table(
        with_cells_in_words(data.classes, "rules"),
        _LABELS,
        details=[rules, members(data.lexemes, "class")],
        notes=_CLASS_NOTES,
        decimals={"mean_irregularity": 2},
        hidden=idle(data.classes),
        facts=["size", "ending"],
        holds="this lexicon as a lemma",
    )


def _lexemes(lexemes: pl.DataFrame, forms: pl.DataFrame) -> "Table":
    from wuglab.report.page import Details, Grid, Table

    lexemes = shown(lexemes)
    key = [name for name in LEXEME if name in lexemes]
    return Table(
        lexemes,
        _LABELS,
        details=Details(forms.select(*key, "tags", "form"), on=key, grid=Grid()),
        notes=_LEXEME_NOTES,
        hidden=idle(lexemes),
        facts=["class", "microclass", "macroclass"],
        holds="this lexicon",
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
    caption = f"The largest classes, coloured by the mean irregularity of their members. {IOTA}"
    sized = chart.properties(width=440, height=22 * shown.height)
    return Chart("classes", sized, caption, "The largest inflection classes")
