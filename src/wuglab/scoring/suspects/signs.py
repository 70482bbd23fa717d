"""What speaks for and against each unexpected form, as figures that mean the same in any language."""

from collections import Counter

import numpy as np
import polars as pl
from rapidfuzz.distance import Postfix, Prefix

from wuglab.models.paradigm.model import ParadigmModel
from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.scoring.suspects.surface import distance, likeness

_POSSIBLE = 0.4  # A form that the model finds likelier than this is not unexpected.
_SAMPLE = 30_000  # Forms whose letters are counted.
_ROW = ["row", "lexeme", "cell", "lemma", "tags", "form", "odd", "alike"]


def with_oddness(table: Table, rows: pl.DataFrame) -> pl.DataFrame:
    """A form is `odd` if few forms in its cell are `alike`: they differ from their lemmas as it does."""
    lexeme = rows["lexeme"].to_numpy()
    words = (table.word[lexeme, cell] for cell in (rows["cell"].to_numpy(), LEMMA))
    change = pl.Series(np.subtract(*(table.words.bag[word] for word in words)))
    rows = rows.with_columns(change=change).with_columns(alike=pl.len().over("cell", "change"))
    rows = rows.with_columns(odd=pl.col("alike") <= 1 + 0.01 * pl.len().over("cell"))
    return rows.with_columns(odd=pl.col("odd") & (pl.col("odd").mean() < 0.9))


def unexpected(model: ParadigmModel, rows: pl.DataFrame, asked: pl.DataFrame) -> pl.DataFrame:
    """Those rows of `asked` that the model does not predict, with the `expected` form and all the signs."""
    wrong = _against_guesses(model, asked)
    wrong = _in_paradigm(wrong, rows)
    wrong = _in_lexicon(model.table, wrong, rows)
    return _syncretism(model.table, wrong, rows)


def figures(signs: pl.DataFrame) -> np.ndarray:
    """(form, figure) for the judge. Chances and counts are logarithms."""
    chances = [(pl.col(name) + 1e-4).log() / 4 for name in ("possible", "unforeseen", "slip", "two_slips")]
    chances += [(1.001 - pl.col("best")).log() / 4, (pl.col("syncretic") + 0.003).log() / 3]
    counts = (
        *("distance", "twins", "alike", "same_in_cell", "same_in_lexeme", "same_elsewhere", "rarest"),
        *("unheard_of", "others", "models", "length", "kept_end", "kept_start"),
    )
    plain = (
        *("support", "stem_lost", "others_odd", "odd", "cell_odd", "stem", "borrowed", "owner_regular"),
        *("owned", "has_rival", "rival_expected", "is_lemma", "plain_twin"),
    )
    columns = [*chances, *(pl.col(name).log1p() / 2 for name in counts), *map(pl.col, plain)]
    return signs.select(column.cast(pl.Float32) for column in columns).to_numpy()


def _against_guesses(model: ParadigmModel, asked: pl.DataFrame) -> pl.DataFrame:
    """The chance of the form itself, of a form one or two slips away, and of one that was not thought of."""
    asked = asked.select(*_ROW, question=pl.int_range(pl.len()))
    guesses = model.predict(asked["lexeme"].to_numpy(), asked["cell"].to_numpy(), explain=False)
    guesses = guesses.filter(pl.col("probability") > 0).rename({"form": "guess"}).join(asked, on="question")
    guesses = guesses.with_columns(distance=distance(guesses["guess"], guesses["form"])).sort("row", "rank")
    chance, slips = pl.col("probability"), pl.col("distance")
    meant = (chance * slips.replace_strict({0: 0.0, 1: 20.0, 2: 2.0}, default=1.0)).arg_max()
    found = guesses.group_by("row", maintain_order=True).agg(
        pl.col(_ROW[1:]).first(),
        possible=chance.filter(slips == 0).sum(),
        slip=chance.filter(slips == 1).sum(),
        two_slips=chance.filter(slips == 2).sum(),
        unforeseen=(1 - chance.sum()).clip(0),
        best=chance.max(),
        expected=pl.col("guess").get(meant),
        distance=slips.get(meant),
    )
    return found.filter(pl.col("possible") < _POSSIBLE)


def _triples(word: str) -> set[str]:
    padded = f"^{word}$"
    return {padded[at : at + 3] for at in range(len(word))}


_IN_PARADIGM = pl.Schema(
    {
        "row": pl.Int64(),
        "new": pl.List(pl.String),  # The sequences of three letters that the expected form lacks.
        "support": pl.Float64(),  # The share of these that the lexeme has elsewhere.
        "stem_lost": pl.Float64(),  # How much of the paradigm has a sequence that the form has lost.
        "others_odd": pl.Float64(),
        "others": pl.Int64(),
        "deviation": pl.String(),
        "kept_start": pl.Int64(),
        "kept_end": pl.Int64(),
    }
)


def _in_paradigm(wrong: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """Whether the lexeme's other forms deviate in the same way, as those of an irregular stem do."""
    paradigms = rows.join(wrong, on="lexeme", how="semi").group_by("lexeme", "form").agg(pl.col("odd").all())
    asked = wrong.group_by("lexeme").agg("row", "expected", own="form")
    found = []
    for _, forms, odd, *own in (
        paradigms.group_by("lexeme").agg("form", "odd").join(asked, on="lexeme").rows()
    ):
        is_odd, others = dict(zip(forms, odd, strict=True)), max(len(forms) - 1, 1)
        counts, odd_ones = Counter(triple for form in forms for triple in _triples(form)), sum(odd)
        for row, expected, form in zip(*own, strict=True):
            has, should = _triples(form), _triples(expected)
            new = sorted(has - should)
            support = sum(counts[triple] > 1 for triple in new) / max(len(new), 1)
            lost = max((counts[triple] for triple in should - has), default=0) / others
            start = Prefix.similarity(form, expected)
            end = Postfix.similarity(form[start:], expected[start:])
            deviation = ">".join(word[start : len(word) - end] for word in (expected, form))
            found.append(
                (row, new, support, lost, (odd_ones - is_odd[form]) / others, others, deviation, start, end)
            )
    wrong = wrong.join(pl.DataFrame(found, _IN_PARADIGM, orient="row"), on="row", maintain_order="left")
    rivals = wrong.select("row", "lexeme", "tags").join(rows.drop("row"), on=["lexeme", "tags"])
    rivals = rivals.group_by("row").agg(rivals="form")
    return wrong.join(rivals, on="row", maintain_order="left").with_columns(
        has_rival=pl.col("rivals").list.len() > 1,
        rival_expected=pl.col("rivals").list.contains(pl.col("expected")),
        is_lemma=pl.col("form") == pl.col("lemma"),
        length=pl.col("expected").str.len_chars(),
        same_in_cell=pl.col("lexeme").n_unique().over("tags", "deviation") - 1,
        same_in_lexeme=pl.len().over("lexeme", "deviation") - 1,
        same_elsewhere=(pl.col("lexeme").n_unique().over("deviation") - 1) / (1 + pl.len() / 200),
        stem=pl.max_horizontal(
            *(likeness(wrong[name], wrong["form"]).alias(name) for name in ("lemma", "expected"))
        ),
    )


def _in_lexicon(table: Table, wrong: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """Whether the form's new letters are usual in the language, and whether it is another lexeme's form."""
    new = wrong.select("row", "new").explode("new").drop_nulls()
    sample = rows.gather_every(len(rows) // _SAMPLE + 1).join(wrong, on="row", how="anti")["form"].unique()
    met = ("^" + sample + "$").str.extract_many(["^$", *new["new"].unique()], overlapping=True)
    new = new.join(met.explode().alias("new").value_counts(), on="new", how="left").fill_null(0)
    letters = new.group_by("row").agg(
        rarest=pl.min("count").clip(0, 50), unheard_of=(pl.col("count") == 0).sum()
    )

    owners = rows.join(wrong, on="form", how="semi").select("form", "odd", owner="lemma")
    owners = owners.group_by("form", "owner").agg(pl.col("odd").all())
    owners = owners.filter(pl.len().over("form") < 20).join(wrong.select("row", "form", "lemma"), on="form")
    owners = owners.filter(pl.col("owner") != pl.col("lemma"))
    mine, theirs = (distance(owners[name], owners["form"]) for name in ("lemma", "owner"))
    nearer = (theirs < mine) | (likeness(owners["owner"], owners["form"]) >= 0.75)
    owners = owners.with_columns(nearer=nearer | (not table.word[:, LEMMA].any()))
    owners = owners.group_by("row").agg(
        owned=True, borrowed=pl.any("nearer"), owner_regular=(pl.col("nearer") & ~pl.col("odd")).any()
    )
    cells = rows.group_by("cell").agg(cell_odd=pl.mean("odd"), models=pl.len().clip(0, 500))
    for part, key in ((letters, "row"), (owners, "row"), (cells, "cell")):
        wrong = wrong.join(part, on=key, how="left", maintain_order="left")
    return wrong.with_columns(
        pl.col("owned", "borrowed", "owner_regular").fill_null(False),
        pl.col("rarest").fill_null(50),
        pl.col("unheard_of").fill_null(0),
    )


def _syncretism(table: Table, wrong: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """A form's `twins` are the lexeme's other cells that have it. How many lexemes merge the two cells?"""
    same = rows.join(wrong, on=["lexeme", "form"], how="semi").sort("row")
    same = same.filter(pl.int_range(pl.len()).over("lexeme", "form") < 12)
    twins = wrong.select("row", "lexeme", "form", "cell").join(same, on=["lexeme", "form"], suffix="_twin")
    twins = twins.filter(pl.col("cell") != pl.col("cell_twin"))
    pairs = twins.select("cell", "cell_twin").unique()
    lexemes, shares = table.teachers, []
    for cell, twin in pairs.rows():
        having = lexemes.item[lexemes.start[cell] : lexemes.stop[cell]]
        words, others = table.word[having, cell], table.word[having, twin]
        both = (words > 0) & (others > 0)
        shares.append(max(int((both & (words == others)).sum()) - 1, 0) / max(int(both.sum()), 1))
    twins = twins.join(pairs.with_columns(share=pl.Series(shares, dtype=pl.Float64)), on=pairs.columns)
    twins = twins.group_by("row").agg(twins=pl.len(), syncretic=pl.max("share"), plain_twin=~pl.all("odd"))
    wrong = wrong.join(twins, on="row", how="left", maintain_order="left")
    return wrong.with_columns(
        pl.col("twins", "syncretic").fill_null(0), pl.col("plain_twin").fill_null(False)
    )
