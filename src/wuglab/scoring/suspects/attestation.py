"""What a word list says about an unexpected form."""

import polars as pl

from wuglab.data.matching.frequency import Frequencies

_SAMPLE = 100  # Lexemes that show how common a cell is.


def attestation(wrong: pl.DataFrame, rows: pl.DataFrame, frequencies: Frequencies | None) -> pl.Series:
    """By how much the list lowers the odds that each form is an error.

    *Went* is far commoner than *goed*. But a form that is `shared` with another cell or lexeme may owe its
    count to that place. There it only counts if the expected form is much rarer than its cell should be.
    """
    if frequencies is None or frequencies.table.is_empty() or wrong.is_empty():
        return pl.ones(len(wrong), eager=True)
    counts = frequencies.table["frequency"]
    floor = counts.to_frame().select(pl.all().filter(pl.all() > 0).min()).item() or 1.0

    models = rows.join(wrong.filter("shared"), on="cell", how="semi", maintain_order="left")
    models = models.filter(pl.int_range(pl.len()).over("cell") % (pl.len().over("cell") // _SAMPLE + 1) == 0)
    words = pl.concat(
        [wrong["form"], wrong["expected"], wrong["lemma"], models["form"], models["lemma"]]
    ).unique()
    found = frequencies.lookup(words)["frequency"].fill_null(0) + floor
    form, expected, lemma = (
        pl.col(name).replace_strict(words, found, return_dtype=pl.Float64)
        for name in ("form", "expected", "lemma")
    )
    models = models.select("cell", usual=(form - floor) / lemma, common=lemma > 10 * floor)
    cells = models.filter("common").group_by("cell").agg(pl.median("usual"))
    wrong = wrong.join(cells, on="cell", how="left", maintain_order="left")
    missed = pl.min_horizontal(form, pl.col("usual").fill_null(0) * lemma) / expected
    own = pl.when(form > floor).then((10 * form / expected).clip(1, 1000))
    own_or_none = own.otherwise((floor / expected).clip(0.3))
    return wrong.select(pl.when("shared").then((missed / 3).clip(1, 100)).otherwise(own_or_none)).to_series()
