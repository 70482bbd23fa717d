"""Forms that the rest of their paradigm does not predict, and the chance that each is an error.

An irregular form agrees with other forms of its lexeme (*tuve*, *tuviste*) or is well attested (*went*).
An error is neither, and it is just what a slip would make of the expected form. A small network, the judge,
weighs these signs. `benchmarks/audit_weights.py` fits it.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import polars as pl
from safetensors.numpy import load

from wuglab.data.matching.frequency import Frequencies
from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.screen import familiarity, plainly_regular
from wuglab.models.paradigm.table import LEMMA
from wuglab.scoring.suspects import kinds
from wuglab.scoring.suspects.attestation import attestation
from wuglab.scoring.suspects.kinds import FINDINGS, FLAGGED, LISTED
from wuglab.scoring.suspects.signs import figures, unexpected
from wuglab.scoring.suspects.surface import likeness

WEIGHTS = "judge.safetensors"


def doubtful(model: ParadigmModel, rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(~plainly_regular(model, rows["lexeme"].to_numpy(), rows["cell"].to_numpy()))


def least_familiar(model: ParadigmModel, rows: pl.DataFrame, most: int) -> pl.DataFrame:
    """The rows that the whole model should see, if it cannot see them all."""
    if len(rows) <= most:
        return rows
    usual = familiarity(model, rows["lexeme"].to_numpy(), rows["cell"].to_numpy())
    return rows[np.sort(usual.round(6).argsort(kind="stable")[:most])]


def misfits(
    model: ParadigmModel, rows: pl.DataFrame, asked: pl.DataFrame, frequencies: Frequencies | None
) -> pl.DataFrame:
    """Judge `asked`. An error makes other forms of its lexeme and of its cell look odd.

    So these are judged again while the worst form of each lexeme is hidden.
    """
    found = _judged(model, rows, asked, frequencies)
    worst = found.filter(pl.col("score") >= 0.5).sort(-pl.col("score"), "row").unique("lexeme", keep="first")
    in_lexeme = found.filter(pl.col("score") >= LISTED).join(worst, on="lexeme", how="semi")
    in_lexeme = in_lexeme.join(worst, on="row", how="anti")
    in_cell = worst.filter(pl.len().over("cell") > 1)
    others = rows.join(worst, on="row", how="anti", maintain_order="left")
    parts = [found.join(pl.concat([in_lexeme, in_cell]), on="row", how="anti")]
    with model.table.hiding(worst["lexeme"].to_numpy(), worst["cell"].to_numpy()):
        for again, context in ((in_lexeme, others), (in_cell, rows)):
            if len(again):
                own = asked.join(again, on="row", how="semi", maintain_order="left")
                second = _judged(model, context, own, frequencies).join(
                    again.select("row", first="score"), on="row"
                )
                parts.append(second.with_columns(score=pl.min_horizontal("score", "first")))
    return pl.concat(part.select(FINDINGS.names()) for part in parts)


def copied_forms(rows: pl.DataFrame, asked: pl.DataFrame, most: int) -> pl.DataFrame:
    """For the first lexemes `asked`, the rows of their one or two odd forms, if these are repeated."""
    alone = (pl.col("form").n_unique() <= 2) & (pl.len() > 1) & (pl.col("alike").max() == 1)
    copies = rows.filter("odd").filter(alone.over("lexeme"))
    first = asked.join(copies, on="row", how="semi", maintain_order="left").unique(
        "lexeme", maintain_order=True
    )
    return copies.join(first.head(most), on="lexeme", how="semi", maintain_order="left")


def copied_slips(
    model: ParadigmModel, rows: pl.DataFrame, copies: pl.DataFrame, frequencies: Frequencies | None
) -> pl.DataFrame:
    """An error that was copied into syncretic cells vouches for itself, so all its copies are hidden at once.

    That would also expose *paid* and *heard*, so only damage far from the ending counts.
    """
    if copies.is_empty():
        return pl.DataFrame(schema=FINDINGS)
    copies = copies.sort(pl.col("form").str.len_chars(), descending=True, maintain_order=True)
    first = pl.col("lexeme").is_first_distinct()
    with model.table.hiding(copies["lexeme"].to_numpy(), copies["cell"].to_numpy()):
        others = rows.join(copies.filter(~first), on="row", how="anti", maintain_order="left")
        found = _judged(model, others, copies.filter(first), frequencies).filter("in_stem")
    copies = copies.select("row", "lexeme", "form", judged=pl.first("form").over("lexeme"))
    found = copies.join(found.drop("row"), on="lexeme")
    same = pl.col("form") == pl.col("judged")
    # The other form is at fault only if it has the same damaged stem.
    found = found.filter(pl.col("judged").str.starts_with(pl.col("form")))
    return found.with_columns(expected=pl.when(same).then("expected")).select(FINDINGS.names())


def log_odds(signs: Any, weights: Mapping[str, Any]) -> Any:
    """That a form is an error, where one form in 200 is. It takes arrays of NumPy or of PyTorch."""
    hidden = (signs @ weights["in"] + weights["bias"]).clip(min=0)
    return hidden @ weights["out"] + signs @ weights["direct"] + weights["offset"]


@cache
def _weights() -> dict[str, np.ndarray]:
    return load((files("wuglab.scoring.suspects") / WEIGHTS).read_bytes())


def _judged(
    model: ParadigmModel, rows: pl.DataFrame, asked: pl.DataFrame, frequencies: Frequencies | None
) -> pl.DataFrame:
    wrong = unexpected(model, rows, asked)
    near = pl.col("slip") + 0.05 * pl.col("two_slips") >= 0.02
    wrong = wrong.with_columns(
        kind=pl.when(pl.col("twins") > 0).then(pl.lit(kinds.OTHER_CELL))
        .when(_two_forms(wrong)).then(pl.lit(kinds.GLUED))
        .when(near).then(pl.lit(kinds.TYPO))
        .when("borrowed").then(pl.lit(kinds.OTHER_LEXEME))
        .when(_cut_short()).then(pl.lit(kinds.INCOMPLETE))
        .when(pl.col("stem") < 0.55).then(pl.lit(kinds.UNRELATED))
        .otherwise(pl.lit(kinds.UNEXPECTED)),
        odds=np.exp(log_odds(figures(wrong), _weights()), dtype=np.float64),
    )  # fmt: skip
    kind, size = pl.col("kind"), pl.col("lemma").str.len_chars()
    shared = kind.is_in([kinds.OTHER_CELL, kinds.OTHER_LEXEME])
    # Only short words are suppletive, so a far shorter form of a long word has strayed there.
    stray = (kind == kinds.UNRELATED) & (size >= 10) & (3 * pl.col("form").str.len_chars() <= size)
    stray &= bool(model.table.word[:, LEMMA].any())
    in_stem = (kind == kinds.TYPO) & (pl.col("kept_end") >= 5) & (pl.col("same_in_cell") == 0)
    unique = (pl.col("same_elsewhere") == 0) & (pl.col("models") >= 200) & (pl.col("best") > 0.99)
    plain = (
        stray | (in_stem & unique & (pl.col("stem_lost") == 1)) | kind.is_in([kinds.GLUED, kinds.INCOMPLETE])
    )
    attested = attestation(
        wrong.with_columns(shared=shared | stray | (kind == kinds.INCOMPLETE)), rows, frequencies
    )
    odds = pl.when(plain).then(pl.col("odds").clip(15)).otherwise("odds") / attested
    # An irregular form can look just like these, so they are listed but never flagged.
    excused = (kind.is_in([kinds.UNRELATED, kinds.UNEXPECTED]) & ~stray) | (attested >= 3)
    # Suppletion often takes an old form of another verb: *went* is also a past tense of *wend*.
    excused |= (kind == kinds.OTHER_LEXEME) & ~pl.col("owner_regular")
    # Two cells may share an irregular form, if they do in other lexemes: *ich darf*, *er darf*.
    excused |= (kind == kinds.OTHER_CELL) & ~pl.col("plain_twin") & (pl.col("syncretic") > 0)
    score = pl.when(excused).then(FLAGGED - 0.01).otherwise(1.0) * odds / (1 + odds)
    return wrong.select("row", "lexeme", "cell", "kind", "expected", score=score, in_stem=in_stem | stray)


def _two_forms(wrong: pl.DataFrame) -> pl.Series:
    """The expected form runs into another of the same stem, and the cell is not one that reduplicates."""
    form, expected = wrong["form"], wrong["expected"]
    cut = pl.when(form.str.starts_with(pl.lit(expected))).then(form.str.strip_prefix(expected))
    rest = pl.select(cut.otherwise(form.str.strip_suffix(expected))).to_series()
    both = (rest != form) & (rest.str.len_chars() >= 4) & ~form.str.contains("[ -]")
    both &= likeness(rest, wrong["lemma"]) >= 0.7
    alike = (likeness(rest, expected) >= 0.7) & (rest.str.len_chars() >= 0.7 * expected.str.len_chars())
    both &= alike | (rest.str.head(2) == expected.str.head(2))
    few = pl.col("both").sum().over("cell") <= 1 + 0.1 * pl.col("models")
    return wrong.with_columns(both=both).select(pl.col("both") & few).to_series()


def _cut_short() -> pl.Expr:
    """The form is the start or the end of the expected one, and lacks letters that all its paradigm has."""
    form, expected = pl.col("form"), pl.col("expected")
    part = expected.str.ends_with(form) | expected.str.starts_with(form)
    alone = (pl.col("stem_lost") > 0.9) & (pl.col("others") >= 5) & (pl.col("same_in_cell") == 0)
    return part & alone & (pl.col("distance") > 2) & (pl.col("best") > 0.5)
