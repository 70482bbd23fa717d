"""An explanation as it is shown to a reader. The terminal needs no page, so that is imported late."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.data.grammar.names import cell_names, in_order, pos_name
from wuglab.report.wording import IOTA, RULE_NOTATION, SHADES, counted, listed, percent
from wuglab.studies.rules.expectations import SUPPORTERS, Explanation

if TYPE_CHECKING:
    from wuglab.report.page import Details, Page

_LEXEME, _CELL = ["pos", "homonym"], ["pos", "homonym", "tags"]
_MORE = pl.col("support").cast(pl.Int64) - SUPPORTERS
_LIKE = (
    pl.when(pl.col("support") == 0).then(pl.lit("nothing"))
    .when(_MORE > 0).then(pl.format("{} and {} more", "supporters", _MORE))
    .otherwise("supporters")
)  # fmt: skip
_NOTES = {
    "attested": "Whether the lexicon has this form.",
    "probability": "How strongly the rest of the language suggests this form for the cell.",
    "rule": f"How the form is made from the lemma. {RULE_NOTATION}",
    "context": "The kind of lemma that the rule is for. Brackets hold a class of sounds or letters.",
    "right": "How many of the lemmas of that kind follow the rule.",
    "confidence": "That share, lowered where it rests on few lemmas.",
    "like": "The lexemes that follow the same rule.",
}


def notes(data: Explanation) -> str:
    word = f"“{data.lemma}”"
    if not data.known:
        near = f" Did you mean {', '.join(f'“{lemma}”' for lemma in data.near)}?" if data.near else ""
        return f"{word} is not a lemma of the lexicon, so it is inflected as a wug word.{near}"
    hidden = listed([f"“{lemma}”" for lemma in data.left_out])
    like = f"{word} inflects like “{data.derived_from}”. " if data.derived_from else ""
    return f"{like}These are the forms that the language without {hidden} leads one to expect."


def paradigm(data: Explanation) -> pl.DataFrame:
    """Each cell is named once and in words, an attested form is ticked, and the supporters are a phrase."""
    forms = _in_order(data)
    first = pl.struct(_CELL).is_first_distinct()
    name = pl.col("tags").replace(cell_names(forms["tags"]))
    name = pl.when(pl.col("pos").n_unique() > 1).then(pl.format("{}: {}", "pos", name)).otherwise(name)
    cell = (
        pl.when(pl.col("homonym").max() > 1)
        .then(pl.format("{} (homonym {})", name, "homonym"))
        .otherwise(name)
    )
    return forms.select(
        cell=pl.when(first).then(cell).otherwise(pl.lit("")),
        form=pl.col("form") + pl.when("attested").then(pl.lit(" ✓")).otherwise(pl.lit("")),
        p=pl.Series([percent(p, 1) for p in forms["probability"]], dtype=pl.String),
        ι=pl.col("irregularity").round(1),
        rule="rule",
        **_contexts(forms),
        like=_LIKE,
    )


def _contexts(forms: pl.DataFrame) -> dict[str, pl.Expr]:
    if "context" not in forms:
        return {}
    right = pl.format("{} of {}", "support", "scope")
    return {"context": pl.col("context"), "right": right, "confidence": pl.col("confidence").round(2)}


def explain_page(data: Explanation, name: str) -> "Page":
    from wuglab.report.page import Page, Section, Table

    forms = _in_order(data).with_columns(expected=pl.first("form").over(_CELL))
    keys = [key for key in _LEXEME if forms[key].n_unique() > 1]
    reasons = forms.select(
        *keys,
        "form",
        "tags",
        "attested",
        "probability",
        "irregularity",
        "rule",
        **_contexts(forms),
        like=_LIKE,
    )
    table = Table(
        reasons if data.known else reasons.drop("attested"),
        {"like": "as in"},
        ["probability"],
        notes=_NOTES,
        filters=["pos", "tags"],
    )
    sections = [
        Section("", notes(data), IOTA),
        Section("The paradigm", *(_grid(own, data.known, bool(keys)) for own in forms.partition_by(_LEXEME))),
        Section("The likely forms, and why", table),
    ]
    return Page(f"“{data.lemma}” in {name}", _finding(data, forms), sections, f"{name}-{data.lemma}")


def _finding(data: Explanation, forms: pl.DataFrame) -> str:
    word, cells = f"“{data.lemma}”", forms.n_unique(_CELL)
    if not data.known:
        best = forms.unique(_CELL, keep="first", maintain_order=True).filter(pl.col("form") != data.lemma)
        guesses = listed([f"“{form}”" for form in best["form"].unique(maintain_order=True)], 4)
        return f"For a new word {word}, the language leads one to expect {guesses or 'no other form'}."
    missed = forms.filter("attested", ~pl.col("attested").first().over(_CELL))
    if missed.is_empty():
        return f"Every cell of {word} has the form that the rest of the language leads one to expect."
    worst, count = missed.sort("log_prob", maintain_order=True).row(0, named=True), missed.n_unique(_CELL)
    return (
        f"{word} has an unexpected form in {count:,} of its {counted(cells, 'cell')}. The least expected is "
        f"“{worst['form']}” ({cell_names(forms['tags'])[worst['tags']]}), where the rest of the language "
        f"suggests “{worst['expected']}”."
    )


def _grid(forms: pl.DataFrame, known: bool, headed: bool) -> "Details":
    from wuglab.report.page import Details, Grid

    pos, homonym = forms.select(_LEXEME).row(0)
    heading = f"{pos_name(pos)}{f', homonym {homonym}' * (homonym > 1)}" * headed
    if known:
        rows = forms.filter("attested").select("tags", "form", "expected", "irregularity")
        return Details(
            rows, [], "irregularity", caption=SHADES, heading=heading, grid=Grid(expected="expected")
        )
    rows = forms.filter(pl.col("form") == pl.col("expected")).select("tags", "form", "probability")
    caption = "The likeliest form of each cell, with its probability."
    return Details(
        rows, [], "probability", percent=["probability"], caption=caption, heading=heading, grid=Grid()
    )


def _in_order(data: Explanation) -> pl.DataFrame:
    """The cells in the order of a grammar. Within a cell, the likeliest form stays first."""
    order = pl.Enum(in_order(data.forms["tags"]))
    return data.forms.sort(*_LEXEME, pl.col("tags").cast(order), maintain_order=True)
