"""Run every check on a lexicon, and keep the strongest reason against each row."""

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.matching.frequency import Frequencies
from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.scoring.suspects import kinds, surface
from wuglab.scoring.suspects.kinds import FLAGGED, LISTED, PARADIGM
from wuglab.scoring.suspects.lemmas import stray_paradigms
from wuglab.scoring.suspects.misfits import doubtful, misfits
from wuglab.scoring.suspects.tag_variants import tag_variants

ROW = [*LEXEME, "tags", "form"]


def find_suspects(
    lexicon: Lexicon, frequencies: Frequencies | None, among: pl.DataFrame | None = None
) -> pl.DataFrame:
    """The rows that may be errors, likeliest first, with `kind`, `expected`, `score` and `flagged`.

    Spelling and tags are checked throughout. The slower comparison with the rest of the paradigm can be kept
    to the rows `among`.
    """
    rows = lexicon.rows.select(ROW).sort(ROW)
    rows = rows.with_columns(row=pl.int_range(pl.len()), lexeme=pl.struct(LEXEME).rle_id().cast(pl.Int64))
    lexemes = rows.unique("lexeme", maintain_order=True).select("lemma", origin="lexeme", teaches=True)
    model = ParadigmModel(Table(lexemes, rows, rows["tags"].clear()))
    rows = rows.with_columns(cell=model.table.cell_of_row)
    asked = rows if among is None else rows.join(among, on=ROW, how="semi").sort("row")

    checks = [surface.other_scripts, surface.notes, tag_variants]
    if model.table.word[:, LEMMA].any():
        checks += [surface.glued, surface.headings, surface.junk_lemmas]
    plain = pl.concat([stray_paradigms(model, rows, asked["lexeme"]), *(check(rows) for check in checks)])
    plain = plain.sort("score", descending=True, maintain_order=True).unique("row", keep="first")

    # What is plainly no form must not serve as a source or a model, but it still needs an expected form.
    sure = plain.filter(pl.col("score") >= FLAGGED)
    wanting = rows.join(sure.filter(pl.col("expected").is_null()), on="row", how="semi")
    broken = rows.join(sure.filter(pl.col("score") > 0.95, pl.col("kind") != PARADIGM), on="row", how="semi")
    with model.table.hiding(broken["lexeme"].to_numpy(), broken["cell"].to_numpy()):
        odd = misfits(model, rows, doubtful(model, asked.join(sure, on="row", how="anti")), frequencies)
        wanting = wanting.sort("row") if among is None else wanting.clear()
        guesses = model.predict(wanting["lexeme"].to_numpy(), wanting["cell"].to_numpy(), explain=False)
    guesses = guesses.filter(pl.col("probability") > 0, rank=1)
    plain = plain.update(
        guesses.select(row=wanting["row"].gather(guesses["question"]), expected="form"), on="row"
    )

    found = pl.concat([plain, odd]).filter(pl.col("score") >= LISTED).with_columns(pl.col("score").round(4))
    found = found.sort(-pl.col("score"), "row", "kind").unique("row", keep="first", maintain_order=True)
    expected = pl.when(
        (pl.col("expected") != pl.col("form")) | pl.col("kind").is_in([PARADIGM, kinds.LEMMA])
    ).then("expected")
    found = rows.select("row", *ROW).join(found, on="row", maintain_order="right")
    return found.select(*ROW, "kind", expected, "score", flagged=pl.col("score") >= FLAGGED)
