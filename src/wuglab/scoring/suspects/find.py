"""Run every check on a lexicon, and keep the strongest reason against each row."""

from collections.abc import Callable
from functools import partial

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.matching.frequency import Frequencies
from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.scoring.suspects import kinds, surface
from wuglab.scoring.suspects.kinds import FLAGGED, LISTED, PARADIGM
from wuglab.scoring.suspects.lemmas import other_citation_forms, stray_paradigms
from wuglab.scoring.suspects.misfits import copied_forms, copied_slips, doubtful, least_familiar, misfits
from wuglab.scoring.suspects.shifted import shifted_paradigms
from wuglab.scoring.suspects.signs import with_oddness
from wuglab.scoring.suspects.tag_variants import tag_variants

ROW = [*LEXEME, "tags", "form"]
_Check = Callable[[pl.DataFrame], pl.DataFrame]
_OF_LEMMA = pl.col("kind").is_in([PARADIGM, kinds.LEMMA])  # With these kinds, a lemma is what is expected.
_REPEAT = 0.05  # Rows that repeat a fault are listed as if this were their score.


def numbered(rows: pl.DataFrame) -> tuple[ParadigmModel, pl.DataFrame]:
    """A model of the rows, and the rows with their numbers in it: `row`, `lexeme` and `cell`."""
    rows = rows.sort(ROW)
    rows = rows.with_columns(row=pl.int_range(pl.len()), lexeme=pl.struct(LEXEME).rle_id().cast(pl.Int64))
    lexemes = rows.unique("lexeme", maintain_order=True).select("lemma", origin="lexeme", teaches=True)
    table = Table(lexemes, rows, rows["tags"].clear())
    return ParadigmModel(table), with_oddness(table, rows.with_columns(cell=table.cell_of_row))


def find_suspects(
    lexicon: Lexicon, frequencies: Frequencies | None, among: pl.DataFrame | None = None
) -> pl.DataFrame:
    """The rows that may be errors, likeliest first, with `kind`, `expected`, `score` and `flagged`.

    Spelling and tags are checked throughout. The slower comparison with the rest of the paradigm can be kept
    to the first of the rows `among`.
    """
    model, rows = numbered(lexicon.rows.select(ROW))
    asked = rows if among is None else rows.join(among, on=ROW, maintain_order="right")
    plain = plain_errors(model, rows, asked)
    sure = plain.filter(pl.col("score") >= FLAGGED)
    asked = asked.join(sure, on="row", how="anti", maintain_order="left")

    # What is plainly no form must not serve as a source or a model.
    broken = rows[sure.filter(pl.col("score") > 0.95, ~_OF_LEMMA)["row"]]
    with model.table.hiding(broken["lexeme"].to_numpy(), broken["cell"].to_numpy()):
        if among is None:
            most, plain = max(5000, len(rows) // 20), _with_expected(model, rows, plain)
            judged = least_familiar(model, doubtful(model, asked), most)
        else:
            most = max(200, len(rows) // 500)
            judged = doubtful(model, asked).head(most)
        copies = copied_forms(rows, asked, most // 4)
        odd = [misfits(model, rows, judged, frequencies), copied_slips(model, rows, copies, frequencies)]
    return _listed(pl.concat([plain, *odd]), rows)


def _with_expected(model: ParadigmModel, rows: pl.DataFrame, plain: pl.DataFrame) -> pl.DataFrame:
    wanting = rows[plain.filter(pl.col("expected").is_null(), ~_OF_LEMMA)["row"].sort()]
    guesses = model.predict(wanting["lexeme"].to_numpy(), wanting["cell"].to_numpy(), explain=False)
    guesses = guesses.filter(pl.col("probability") > 0.2, rank=1)
    return plain.update(
        guesses.select(row=wanting["row"].gather(guesses["question"]), expected="form"), on="row"
    )


def _listed(found: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    found = found.filter(pl.col("score") >= LISTED).with_columns(pl.col("score").round(4))
    found = found.sort(-pl.col("score"), "row", "kind").unique("row", keep="first", maintain_order=True)
    found = rows.select("row", "lexeme", *ROW).join(found, on="row", maintain_order="right")
    urgency = pl.when(_repeats()).then(pl.col("score").clip(0, _REPEAT)).otherwise("score")
    found = found.sort(urgency, descending=True, maintain_order=True)
    expected = pl.when((pl.col("expected") != pl.col("form")) | _OF_LEMMA).then("expected")
    return found.select(*ROW, "kind", expected, "score", flagged=pl.col("score") >= FLAGGED)


def mark_suspects(lexicon: Lexicon, frequencies: Frequencies | None, scored: pl.DataFrame) -> pl.DataFrame:
    """Scored rows with `suspect`, the kind of error, if they are flagged. A form that was guessed is none."""
    surprising = scored.filter(pl.col("form") != pl.col("prediction")).sort("log_prob", *ROW)
    surprising = surprising.select(ROW).unique(maintain_order=True)
    # An irregular lexeme has many surprising forms, and must not use up the time.
    found = find_suspects(lexicon, frequencies, surprising.filter(pl.int_range(pl.len()).over(LEXEME) < 3))
    flagged = found.filter("flagged").select(*ROW, suspect="kind")
    return scored.join(flagged, on=ROW, how="left", maintain_order="left")


def plain_errors(model: ParadigmModel, rows: pl.DataFrame, asked: pl.DataFrame) -> pl.DataFrame:
    """What is wrong with spellings, tags and lemmas, with the strongest reason against each row."""
    checks: list[_Check] = [
        surface.other_scripts,
        surface.notes,
        tag_variants,
        shifted_paradigms,
    ]
    if model.table.word[:, LEMMA].any():
        checks += [partial(_glued, model), surface.headings, surface.junk_lemmas, surface.lost_words]
        checks += [surface.stumps, partial(other_citation_forms, model)]
    found = pl.concat([stray_paradigms(model, rows, asked["lexeme"]), *(check(rows) for check in checks)])
    return found.sort("score", descending=True, maintain_order=True).unique("row", keep="first")


def _glued(model: ParadigmModel, rows: pl.DataFrame) -> pl.DataFrame:
    """An ending may echo the stem by chance, as in Turkish *ileri-ler-i*. Then the model expects the form."""
    found = surface.glued(rows).sort("row")
    own = rows[found["row"]]
    lexeme, cell = own["lexeme"].to_numpy(), own["cell"].to_numpy()
    with model.table.hiding(lexeme, cell):
        guesses = model.predict(lexeme, cell, explain=False)
    regular = guesses.filter(pl.col("form") == own["form"].gather(guesses["question"]))
    return found.filter(~pl.int_range(pl.len()).is_in(regular["question"].implode()))


def _repeats() -> pl.Expr:
    """Whether a row only repeats an earlier one's fault: the same wrong lemma, tag or heading."""
    kind = pl.col("kind")
    of_lexeme = _OF_LEMMA | kind.is_in([kinds.INCOMPLETE, kinds.SHIFTED])
    fault = (
        pl.when(of_lexeme).then(pl.col("lexeme").cast(pl.String))
        .when(kind == kinds.TAG).then("tags")
        .when(kind == kinds.HEADING).then("form")
    )  # fmt: skip
    return fault.is_not_null() & ~pl.struct(kind, fault.alias("fault")).is_first_distinct()
