"""An explanation as it is shown to a reader. The terminal needs no page, so that is imported late."""

from typing import TYPE_CHECKING

import polars as pl

from wuglab.report.wording import RULE_NOTATION, listed
from wuglab.studies.rules.expectations import SUPPORTERS, Explanation

if TYPE_CHECKING:
    from wuglab.report.page import Page


def notes(data: Explanation) -> str:
    word = f"“{data.lemma}”"
    if not data.known:
        near = f" Did you mean {', '.join(f'“{lemma}”' for lemma in data.near)}?" if data.near else ""
        return f"{word} is not a lemma of the lexicon, so it is inflected as a wug word.{near}"
    hidden = listed([f"“{lemma}”" for lemma in data.left_out])
    like = f"{word} inflects like “{data.derived_from}”. " if data.derived_from else ""
    return f"{like}These are the forms that the language without {hidden} leads one to expect."


def paradigm(data: Explanation) -> pl.DataFrame:
    """Each cell is named once, an attested form is ticked, and the supporters are a phrase."""
    more = pl.col("support").cast(pl.Int64) - SUPPORTERS
    first = pl.struct("pos", "homonym", "tags").is_first_distinct()
    several = pl.col("homonym").max() > 1
    cell = pl.when(several).then(pl.format("{} (homonym {})", "tags", "homonym")).otherwise("tags")
    probability = [_percent(p) for p in data.forms["probability"]]
    return data.forms.select(
        cell=pl.when(first).then(cell).otherwise(pl.lit("")),
        form=pl.col("form") + pl.when("attested").then(pl.lit(" ✓")).otherwise(pl.lit("")),
        p=pl.Series(probability, dtype=pl.String),
        ι=pl.col("irregularity").round(1),
        rule="rule",
        like=pl.when(pl.col("support") == 0)
        .then(pl.lit("nothing"))
        .when(more > 0)
        .then(pl.format("{} and {} more", "supporters", more))
        .otherwise("supporters"),
    )


def explain_page(data: Explanation) -> "Page":
    from wuglab.report.page import Page, Section, Table

    key = f"✓ marks an attested form. {RULE_NOTATION}"
    return Page(f"Explanation · {data.lemma}", notes(data), [Section("", Table(paradigm(data)), key)])


def _percent(p: float) -> str:
    return ">99.9%" if p > 0.999 else "<0.1%" if p < 0.001 else f"{p:.1%}"
