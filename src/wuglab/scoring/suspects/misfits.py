"""Forms that the rest of their paradigm does not predict, and the odds that each is an error.

An irregular form agrees with other forms of its lexeme (*tuve*, *tuviste*) or is well attested (*went*).
An error is neither, and it is just what a slip would make of the expected form.
"""

import numpy as np
import polars as pl
from rapidfuzz.distance import OSA
from rapidfuzz.process import cpdist

from wuglab.data.matching.frequency import Frequencies
from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.screen import plainly_regular
from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.scoring.suspects.kinds import (
    FINDINGS,
    FLAGGED,
    LISTED,
    OTHER_CELL,
    OTHER_LEXEME,
    TYPO,
    UNEXPECTED,
    UNRELATED,
)
from wuglab.scoring.suspects.surface import likeness

# For each kind, how much the model's probability of the form, and of some form that it did not think of,
# count against an error. A slip seldom hits a form that is possible, but copying another cell often does.
_POSSIBLE = {TYPO: 1000.0, OTHER_CELL: 100, OTHER_LEXEME: 1000, UNRELATED: 1000, UNEXPECTED: 1000}
_UNFORESEEN = {TYPO: 5.0, OTHER_CELL: 8, OTHER_LEXEME: 0.3, UNRELATED: 5, UNEXPECTED: 100}
_LEAST_DOUBT = 0.002


def misfits(
    model: ParadigmModel, rows: pl.DataFrame, asked: pl.DataFrame, frequencies: Frequencies | None
) -> pl.DataFrame:
    """Judge `asked`. An error makes its neighbours look odd, so they are judged again without it."""
    rows = _with_oddness(model, rows)
    found = _judged(model, rows, asked, frequencies)
    worst = found.filter(pl.col("score") >= 0.5).sort(-pl.col("score"), "row").unique("lexeme", keep="first")
    again = found.filter(pl.col("score") >= LISTED).join(worst, on="lexeme", how="semi")
    again = again.join(worst, on="row", how="anti").sort("row")
    with model.table.hiding(worst["lexeme"].to_numpy(), worst["cell"].to_numpy()):
        second = _judged(model, rows.join(worst, on="row", how="anti"), rows[again["row"]], frequencies)
    second = second.join(again.select("row", first="score"), on="row")
    second = second.with_columns(score=pl.min_horizontal("score", "first"))
    return pl.concat(
        part.select(FINDINGS.names()) for part in (found.join(again, on="row", how="anti"), second)
    )


def doubtful(model: ParadigmModel, rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(~plainly_regular(model, rows["lexeme"].to_numpy(), rows["cell"].to_numpy()))


def _with_oddness(model: ParadigmModel, rows: pl.DataFrame) -> pl.DataFrame:
    """A form is `odd` if few others in its cell differ from their lemmas as it does."""
    table, lexeme = model.table, rows["lexeme"].to_numpy()
    words = (table.word[lexeme, cell] for cell in (rows["cell"].to_numpy(), LEMMA))
    change = pl.Series(np.subtract(*(table.words.bag[word] for word in words)))
    alike = pl.len().over("cell", "change")
    rows = rows.with_columns(change=change).with_columns(odd=alike <= 1 + 0.01 * pl.len().over("cell"))
    return rows.with_columns(odd=pl.col("odd") & (pl.col("odd").mean() < 0.9))


def _judged(
    model: ParadigmModel, rows: pl.DataFrame, asked: pl.DataFrame, frequencies: Frequencies | None
) -> pl.DataFrame:
    asked = asked.select("row", "lexeme", "cell", "lemma", "tags", "form", question=pl.int_range(pl.len()))
    guesses = model.predict(asked["lexeme"].to_numpy(), asked["cell"].to_numpy(), explain=False)
    guesses = guesses.filter(pl.col("probability") > 0).rename({"form": "guess"}).join(asked, on="question")
    guesses = guesses.with_columns(distance=_distance(guesses["guess"], guesses["form"])).sort("row", "rank")
    chance, distance = pl.col("probability"), pl.col("distance")
    slip = chance * distance.replace_strict({1: 1.0, 2: 0.05}, default=0.0)
    found = guesses.group_by("row", maintain_order=True).agg(
        pl.col("lexeme", "cell", "lemma", "tags", "form").first(),
        possible=chance.filter(distance == 0).sum(),
        unforeseen=(1 - chance.sum()).clip(_LEAST_DOUBT),
        slip=slip.sum(),
        expected=pl.col("guess").get((chance + 20 * slip).arg_max()),
    )
    wrong = found.filter(pl.col("possible") < 0.2)
    wrong = _with_context(wrong, rows)
    wrong = wrong.with_columns(syncretic=_syncretic(model.table, wrong, rows))
    kind = (
        pl.when("repeated").then(pl.lit(OTHER_CELL))
        .when(pl.col("slip") >= 0.02).then(pl.lit(TYPO))
        .when("borrowed", "unrelated").then(pl.lit(OTHER_LEXEME))
        .when(pl.col("unrelated")).then(pl.lit(UNRELATED))
        .otherwise(pl.lit(UNEXPECTED))
    )  # fmt: skip
    wrong = wrong.with_columns(kind=kind)
    kind = pl.col("kind")
    likelihood = pl.when(kind == TYPO).then("slip").otherwise(1.0)
    # Such forms as the model cannot think of are likelier in a lexeme that has other odd ones.
    irregular = (1 + 40 * pl.col("others_odd")) * pl.when("supported").then(30).otherwise(1)
    irregular *= pl.when(kind == TYPO, "breaks_stem").then(0.1).otherwise(1)
    irregular *= pl.col("lexeme").n_unique().over("tags", "deviation") ** 2
    against = pl.col("possible") * kind.replace_strict(_POSSIBLE, return_dtype=pl.Float64)
    against += pl.col("unforeseen") * kind.replace_strict(_UNFORESEEN, return_dtype=pl.Float64) * irregular
    attested = _attestation(wrong, frequencies)
    against *= attested
    # An irregular form can look just like these, so they are listed but never flagged.
    excused = kind.is_in([UNRELATED, UNEXPECTED]) | pl.col("supported") | (attested >= 3)
    excused |= (kind == OTHER_CELL) & (pl.col("syncretic") > 0)
    most = pl.when(excused).then(FLAGGED - 0.01).otherwise(1.0)
    wrong = wrong.with_columns(score=most * likelihood / (likelihood + against))
    right = found.join(wrong, on="row", how="anti").with_columns(kind=pl.lit(UNEXPECTED), score=0.0)
    return pl.concat(part.select(*FINDINGS.names(), "lexeme", "cell") for part in (wrong, right))


def _distance(first: pl.Series, second: pl.Series) -> pl.Series:
    return pl.Series(cpdist(first.to_list(), second.to_list(), scorer=OSA.distance), dtype=pl.Int64)


def _with_context(wrong: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """What the lexeme's other forms, and other lexemes, say about each unexpected form."""
    paradigms = rows.join(wrong, on="lexeme", how="semi").group_by("lexeme")
    lists = {lexeme: rest for lexeme, *rest in paradigms.agg("tags", "form", "odd").rows()}
    seen = [
        _in_paradigm(lemma, tags, form, expected, *lists[lexeme])
        for lexeme, lemma, tags, form, expected in wrong.select(
            "lexeme", "lemma", "tags", "form", "expected"
        ).rows()
    ]
    flags = dict.fromkeys(("repeated", "supported", "breaks_stem"), pl.Boolean)
    wrong = wrong.hstack(
        pl.DataFrame(seen, flags | {"others_odd": pl.Float64, "deviation": pl.String}, orient="row")
    )
    stem = pl.max_horizontal(
        *(likeness(wrong[name], wrong["form"]).alias(name) for name in ("lemma", "expected"))
    )
    owners = rows.join(wrong, on="form", how="semi").select("form", "odd", owner="lemma")
    owners = (
        wrong.select("row", "form", "lemma")
        .join(owners, on="form")
        .filter(pl.col("owner") != pl.col("lemma"))
    )
    mine, theirs = (_distance(owners[name], owners["form"]) for name in ("lemma", "owner"))
    borrowed = owners.filter((theirs < mine) & (likeness(owners["owner"], owners["form"]) >= 0.6))["row"]
    return wrong.with_columns(unrelated=stem < 0.55, borrowed=pl.col("row").is_in(borrowed.implode()))


def _syncretic(table: Table, wrong: pl.DataFrame, rows: pl.DataFrame) -> pl.Series:
    """For a form that stands in other cells too, the most other lexemes that have one form in two of them."""
    twins = wrong.select("row", "lexeme", "form", "cell").join(rows, on=["lexeme", "form"], suffix="_twin")
    twins = twins.filter(pl.col("cell") != pl.col("cell_twin"))
    pairs = twins.group_by("cell", "cell_twin").agg("row")
    lexemes, counts = table.teachers, []
    for cell, twin in pairs.select("cell", "cell_twin").rows():
        having = lexemes.item[lexemes.start[cell] : lexemes.stop[cell]]
        words = table.word[having, cell]
        same = int(((words == table.word[having, twin]) & (words > 0)).sum())
        counts.append(same - 1)
    most = (
        pairs.with_columns(count=pl.Series(counts, dtype=pl.Int64))
        .explode("row")
        .group_by("row")
        .agg(pl.max("count"))
    )
    return wrong.join(most, on="row", how="left", maintain_order="left")["count"].fill_null(0)


def _in_paradigm(
    lemma: str, tags: str, form: str, expected: str, cells: list[str], forms: list[str], odd: list[bool]
) -> tuple[bool, bool, bool, float, str]:
    others = {other: is_odd for other, is_odd in zip(forms, odd, strict=True) if other != form}
    repeated = any(other == form and cell != tags for cell, other in zip(cells, forms, strict=True))
    text = "\n".join(f"^{other}$" for other in [lemma, *others])
    new, lost = _triples(form) - _triples(expected), _triples(expected) - _triples(form)
    supported = not repeated and any(triple in text for triple in new if "$" not in triple)
    breaks_stem = any(text.count(triple) > 0.9 * (len(others) + 1) for triple in lost) and len(others) > 1
    start = next(
        (at for at, (a, b) in enumerate(zip(form, expected, strict=False)) if a != b),
        min(len(form), len(expected)),
    )
    deviation = f"{expected[start:]}>{form[start:]}"
    return repeated, supported, breaks_stem, sum(others.values()) / max(len(others), 1), deviation


def _triples(word: str) -> set[str]:
    padded = f"^{word}$"
    return {padded[at : at + 3] for at in range(len(word))}


def _attestation(wrong: pl.DataFrame, frequencies: Frequencies | None) -> pl.Expr:
    """How much a word list speaks for each form: by how much commoner it is than the expected one."""
    if frequencies is None or frequencies.table.is_empty():
        return pl.lit(1.0)
    counts = frequencies.table["frequency"]
    floor = counts.filter(counts > 0).min() or 1.0
    form, expected, lemma = (
        pl.lit(frequencies.lookup(wrong[name])["frequency"].fill_null(0) + floor)
        for name in ("form", "expected", "lemma")
    )
    # A form that also belongs elsewhere may owe its count to that place.
    shared = pl.col("kind").is_in([OTHER_CELL, OTHER_LEXEME])
    ratio = pl.min_horizontal(form, 3 * lemma) / expected
    own = (
        pl.when(form > floor)
        .then((10 * form / expected).clip(1, 1000))
        .otherwise((floor / expected).clip(0.3))
    )
    return pl.when(shared).then((ratio / 100).clip(1, 100)).otherwise(own)
