"""A model's scores against what speakers said, overall and in the user's groups."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from wuglab.models.protocol import ROW
from wuglab.studies.judgements.rating import agreement
from wuglab.studies.judgements.rating.items import Items, Measure

_CORRELATIONS = dict.fromkeys(("by", "group", "model"), pl.String) | agreement.FIGURES
_CORRELATIONS |= {"noise_ceiling": pl.Float64}


@dataclass(frozen=True)
class Ratings:
    """`forms` has each distinct form with its scores and, if there is a `measure`, what was `observed`."""

    lexicon: str
    model: str
    measure: Measure | None
    forms: pl.DataFrame
    correlations: pl.DataFrame
    participants: int | None
    groups: list[str]
    """The columns of `forms` that hold the user's groups."""
    score: str
    """The column of the score that the headline and the figure are about."""

    @property
    def overall(self) -> dict[str, Any]:
        """That score's figures over all the forms."""
        return next(self.correlations.drop("by", "group", "model").iter_rows(named=True), {})


def model_name(model: object) -> str:
    return model if isinstance(model, str) else type(model).__name__


def compare(
    lexicon: str, model: str, given: Items, rows: pl.DataFrame, scores: list[str], seed: int
) -> Ratings:
    """`rows` are those of `given`, with their `scores`. The first of those is the main one."""
    measure, people = given.measure, rows["participant"].replace("", None).drop_nulls().n_unique()
    groups = given.groups.rename(
        lambda name: f"{name}_given" if name in (*rows.columns, "item", "observed", "responses") else name
    )
    rows = rows.hstack(groups.get_columns())
    # In a table of means, a form that stands twice is two items, as it would be in a spreadsheet.
    apart = measure == "rating" and not people and rows.height < 1.5 * rows.n_unique(ROW)
    rows = rows.with_columns(item=pl.struct(*ROW, *["value"] * apart).rank("ordinal" if apart else "dense"))
    # A column that varies within a form, such as the participants' age, is no property of the form.
    kept = [name for name in groups.columns if rows.n_unique(["item", name]) == rows["item"].n_unique()]
    if not measure:
        forms = rows.unique("item", maintain_order=True).select(*ROW, *kept, *scores)
        return Ratings(lexicon, model, None, forms, pl.DataFrame(schema=_CORRELATIONS), None, kept, scores[0])

    whole, found = agreement.observed(rows, measure), []
    parts = [(name, value) for name in groups.columns for value in rows[name].unique().sort() if value]
    for by, group in [(None, "all"), *parts]:
        own = rows if by is None else rows.filter(pl.col(by) == group)
        # A form's share is of all the forms of its lemma, those of other groups too.
        split = by is not None and by not in kept
        items = (
            agreement.observed(own, measure)
            if split
            else whole.join(own, on="item", how="semi", maintain_order="left")
        )
        ceiling = agreement.noise_ceiling(own if split else rows, measure, seed, items["item"])
        for score in scores:
            figures = agreement.correlation(items, score, seed)
            found.append({"by": by, "group": group, "model": score, **figures, "noise_ceiling": ceiling})
    forms = whole.select(
        *ROW, *kept, "observed", *["responses"] * (whole.height < rows["value"].count()), *scores
    )
    return Ratings(
        lexicon, model, measure, forms, pl.DataFrame(found, _CORRELATIONS), people or None, kept, scores[0]
    )
