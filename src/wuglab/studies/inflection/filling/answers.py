"""What a speaker or the user has said about single cells, kept apart from the table itself."""

from dataclasses import replace

import polars as pl

from wuglab.data.lexicon.assembly import Contents
from wuglab.data.lexicon.cleaning import refuse_large_words
from wuglab.data.lexicon.lexemes import HOMONYM_TYPE, LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.rivals import part_rivals
from wuglab.data.lexicon.states import FILLED, STATE, mark_states
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import TableSource, field, heading, read_table
from wuglab.errors import WuglabError
from wuglab.models.cells import sort_tags
from wuglab.studies.inflection.filling.holes import CELL

ROW = [*CELL, "form"]
_NEEDED = ("lemma", "tags", "form")


def no_answers(lexicon: Lexicon) -> pl.DataFrame:
    return lexicon.entries.select(*ROW, "state").clear().with_columns(rejected=False)


def read_answers(
    source: TableSource, lexicon: Lexicon, holes: pl.DataFrame, reading: ReadOptions = DEFAULTS
) -> pl.DataFrame:
    """The cell, `form` and `state` of each answer, and whether that form is `rejected`, all sorted.

    A row with no form is a question that is still open, so `elicit.tsv` can be answered in part.
    """
    if isinstance(source, pl.DataFrame) and source.is_empty():
        return no_answers(lexicon)
    table = read_table(source, reading)
    headers = [[heading(name) for name in row] for row in table.top]
    header = next((place for place, row in enumerate(headers) if set(_NEEDED) <= set(row)), 0)
    names = headers[header]
    if missing := [name for name in _NEEDED if name not in names]:
        raise WuglabError(
            f"{table.name} has no column {missing[0]!r}. Answers need the columns lemma, tags and form."
        )
    present = [name for name in (*ROW, "rejected") if name in names]
    rows = table.below(header).rows.select(
        "line", *(field(names.index(name)).alias(name) for name in present)
    )
    refusal = pl.col("rejected").str.to_lowercase().is_in(["true", "yes", "1", "x"])
    rows = rows.with_columns(rejected=refusal if "rejected" in rows else False)
    rows = part_rivals(rows.with_columns(frequency=pl.lit("")), reading, Findings(table.name))
    rows = mark_states(rows.with_columns(pl.col("form").str.strip_chars()), Findings(table.name))
    rows = _placed(rows.filter(pl.col("state") != "hole"), lexicon, holes, table.name)
    rows = rows.with_columns(lexicon.spelling.encode_all(rows["form"]))
    refuse_large_words(rows, table.name)
    return rows.select(*ROW, "state", "rejected").unique().sort(pl.all())


def _placed(rows: pl.DataFrame, lexicon: Lexicon, holes: pl.DataFrame, name: str) -> pl.DataFrame:
    """Each answer with the lexicon's own spelling of its lexeme and its cell."""
    cells = pl.concat([part.select("pos", "tags") for part in (lexicon.cells, holes)]).unique()
    cells = (
        cells.with_columns(key=sort_tags(cells["tags"])).sort(pl.all()).unique(["pos", "key"], keep="first")
    )
    lexemes = lexicon.lexemes.select(*LEXEME)
    lexemes = lexemes.with_columns(written=lexicon.spelling.decode(lexemes, ["lemma"])["lemma"])
    asked = rows.with_columns(key=sort_tags(rows["tags"])).drop("tags").rename({"lemma": "written"})
    if "homonym" in asked:
        asked = asked.with_columns(pl.col("homonym").cast(HOMONYM_TYPE, strict=False).fill_null(1))
    found = asked.join(lexemes, on=["written", *(part for part in LEXEME[1:] if part in asked)])
    found = found.join(cells, on=["pos", "key"])
    for faulty, fault in (
        (rows.join(found, on="line", how="anti"), f"is no cell of {lexicon.name}"),
        (
            rows.join(found.filter(pl.struct(LEXEME).n_unique().over("line") > 1), on="line", how="semi"),
            "fits several lexemes. Add the columns pos and homonym",
        ),
    ):
        if len(faulty):
            first = faulty.sort("line").row(0, named=True)
            raise WuglabError(f"{name}, line {first['line']}: {first['lemma']}, {first['tags']} {fault}.")
    return found


def answered(lexicon: Lexicon, answers: pl.DataFrame) -> Lexicon:
    """The answers replace all that the table has in their cells. A rejected form leaves a hole."""
    if answers.is_empty():
        return lexicon
    said = answers.filter(~pl.col("rejected")).drop("rejected")
    places = lexicon.entries.sort("line", "column").unique(CELL, keep="first").drop("form", "state")
    kept = lexicon.entries.join(said, on=CELL, how="anti")
    kept = kept.join(answers.filter("rejected").select(*ROW, "rejected"), on=ROW, how="left")
    kept = kept.with_columns(state=pl.when("rejected").then(pl.lit("hole", STATE)).otherwise("state"))
    kept = kept.drop("rejected").with_columns(form=pl.when(FILLED).then("form"))
    entries = pl.concat([kept, said.join(places, on=CELL, how="left")], how="diagonal")
    filled = entries.filter(FILLED).sort(ROW)
    gaps = entries.filter(~FILLED).join(filled, on=CELL, how="anti").sort(*CELL, "line", "column")
    gaps = gaps.unique(CELL, keep="first", maintain_order=True)
    contents = Contents(pl.concat([filled, gaps]), lexicon.cells, lexicon.lexemes)
    return replace(lexicon, rows=filled.select(ROW), contents=contents)
