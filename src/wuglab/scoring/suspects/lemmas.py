"""Paradigms that do not go with their lemma: Spanish *repolitizar* with the forms of *taconar*."""

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA

from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.screen import plainly_regular
from wuglab.models.paradigm.table import LEMMA as LEMMA_CELL
from wuglab.scoring.suspects.kinds import FINDINGS, LEMMA, PARADIGM, findings
from wuglab.scoring.suspects.surface import likeness


def stray_paradigms(model: ParadigmModel, rows: pl.DataFrame, lexemes: pl.Series) -> pl.DataFrame:
    """The rows of those `lexemes` whose forms agree on another lemma, which is `expected`.

    A suppletive lexeme is safe, because some of its forms do have the lemma's stem.
    """
    table = model.table
    lexeme = lexemes.unique().sort().to_numpy()
    lexeme = lexeme[table.word[lexeme, LEMMA_CELL] > 0]
    lexeme = lexeme[~plainly_regular(model, lexeme, np.full(len(lexeme), LEMMA_CELL))]
    own = rows.filter(pl.col("lexeme").is_in(lexeme))
    own = own.filter(
        pl.col("form").n_unique().over("lexeme") > 1, (pl.col("form") != pl.col("lemma")).all().over("lexeme")
    )
    asked = own.unique("lexeme").sort("lexeme").select("lexeme", "lemma", question=pl.int_range(pl.len()))
    guesses = model.predict(asked["lexeme"].to_numpy(), np.full(len(asked), LEMMA_CELL)).join(
        asked, on="question"
    )
    allowed = guesses.filter(pl.col("form") == pl.col("lemma"), pl.col("probability") > 1e-3)
    best = guesses.filter(pl.col("probability") > 0, rank=1).join(allowed, on="lexeme", how="anti")
    own = own.join(best.select("lexeme", "probability", expected="form"), on="lexeme")
    if own.is_empty():
        return pl.DataFrame(schema=FINDINGS)
    own = own.with_columns(
        stem=pl.Series([_has_stem(*row) for row in own.select("lemma", "expected", "form").rows()]),
        fits=likeness(own["expected"], own["form"]) >= 0.6,
        slip=pl.Series([OSA.distance(*pair) < 2 for pair in own.select("lemma", "expected").rows()]),
    )
    own = own.filter(~pl.col("stem").any().over("lexeme"), pl.col("fits").mean().over("lexeme") >= 0.7)
    several = pl.col("form").n_unique().over("lexeme") > 2
    doubt = pl.when("slip").then(1 - 0.95 * pl.col("probability")).otherwise(0.02)
    cut_short = pl.col("expected").str.starts_with(pl.col("lemma"))
    return own.select(
        "row",
        kind=pl.when(pl.col("slip") | cut_short).then(pl.lit(LEMMA)).otherwise(pl.lit(PARADIGM)),
        expected="expected",
        score=(1 - doubt) * pl.when(several).then(1).otherwise(0.5),
    ).cast(FINDINGS)


def other_citation_forms(model: ParadigmModel, rows: pl.DataFrame) -> pl.DataFrame:
    """Lexemes whose own citation cell is not their lemma, and whose other cells agree with that cell.

    Spanish *regodear* has the infinitive *regodearse*, and *me regodeo* throughout.
    """
    same = pl.col("form") == pl.col("lemma")
    cited = rows.filter(
        same.mean().over("cell") >= 0.9, pl.len().over("cell") >= 10, ~same.any().over("lexeme")
    )
    first = cited.unique("lexeme", keep="first", maintain_order=True)
    with model.table.hiding(cited["lexeme"].to_numpy(), cited["cell"].to_numpy()):
        guesses = model.predict(first["lexeme"].to_numpy(), np.full(len(first), LEMMA_CELL), explain=False)
    guesses = guesses.filter(pl.col("probability") > 0.5)
    agreed = first[guesses["question"]].filter(pl.col("form") == guesses["form"])
    # With few reflexives to learn from, the model cannot tell. But then hardly a form fits the lemma.
    misfitting = (
        rows.group_by("lexeme").agg(pl.mean("odd"), pl.len()).filter(pl.col("odd") > 0.8, pl.col("len") > 3)
    )
    longer = first.filter(pl.col("form").str.starts_with(pl.col("lemma"))).join(
        misfitting, on="lexeme", how="semi"
    )
    own = rows.join(pl.concat([agreed, longer]).unique("lexeme").select("lexeme", cited="form"), on="lexeme")
    return findings(own, LEMMA, 0.93, pl.col("cited"))


def _has_stem(lemma: str, rival: str, form: str) -> bool:
    """Whether a form is at least as near to the lemma as to the rival, and near at all."""
    distance = OSA.distance(lemma, form)
    return distance <= OSA.distance(rival, form) and distance - abs(len(lemma) - len(form)) < 0.6 * len(lemma)
