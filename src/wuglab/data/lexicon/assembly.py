"""The last step of reading: clean entries become the sorted tables that a `Lexicon` holds."""

from dataclasses import dataclass

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.lexicon.sources import Entries
from wuglab.data.lexicon.states import FILLED, STATE

COLUMNS = [*LEXEME, "tags", "form"]
_BATCH = 1_000_000
_CELL = [*LEXEME, "tags"]
_ENTRY = [*COLUMNS, "state", "file", "line", "column"]
_WITHOUT_POS = pl.col("tags").str.strip_prefix(pl.col("pos") + ";")


@dataclass(frozen=True, eq=False)
class Contents:
    """`Lexicon` describes these tables. There are no `lexemes` here if the entries say all about them."""

    entries: pl.DataFrame
    cells: pl.DataFrame
    lexemes: pl.DataFrame | None = None

    @classmethod
    def of_rows(cls, rows: pl.DataFrame) -> "Contents":
        """For rows that were made in memory, and so have no place."""
        entries = rows.with_columns(
            state=pl.lit("filled", STATE),
            file=pl.lit(None, pl.Categorical),
            line=pl.lit(None, pl.UInt32),
            column=pl.lit(None, pl.UInt16),
        )
        return cls(entries.select(_ENTRY), _cells(rows, None))


def assemble(rows: pl.DataFrame, source: Entries, spelling: Spelling) -> Contents:
    """From rows whose `lemma` is an enum in alphabetical order. They are sorted a few lemmas at a time."""
    file = pl.col("file") if "file" in rows else pl.lit(source.where)
    rows = rows.with_columns(file=file.cast(pl.Categorical))
    lemma = pl.col("lemma").to_physical()
    step = max(rows["lemma"].n_unique() * _BATCH // len(rows), 1)
    starts = range(0, len(rows["lemma"].dtype.categories), step)  # type: ignore[attr-defined]
    paradigms = (_as_text(rows.filter(lemma.is_between(start, start + step - 1))) for start in starts)
    known = _as_text(rows.select(pl.col("pos", "tags").filter(FILLED)).unique())
    filled, gaps, described = [], [], []
    for part in paradigms:
        own, empty = part.filter(FILLED).sort(COLUMNS, maintain_order=True), _gaps(part, known)
        copy = pl.all_horizontal(pl.col(column).eq_missing(pl.col(column).shift()) for column in COLUMNS)
        source.findings.record("duplicates", spelling.decode(own.filter(copy), ["lemma", "form"]))
        filled.append(own.filter(~copy).select(_ENTRY))
        gaps.append(empty.select(_ENTRY))
        if {"lexeme", "about"} & set(rows.columns):
            described.append(lexemes(pl.concat([own, empty]).sort("line", maintain_order=True), spelling))
    entries = pl.concat([*filled, *gaps])
    cells = _cells(rows, source.cells).join(
        pl.concat([known, *(gap["pos", "tags"] for gap in gaps)]),
        on=["pos", "tags"],
        how="semi",
        maintain_order="left",
    )
    return Contents(entries, cells, pl.concat(described) if described else None)


def _as_text(rows: pl.DataFrame) -> pl.DataFrame:
    """Enums as text. Taken from the list of categories, the rows share one copy of each string."""
    kinds = {
        name: kind for name, kind in rows.schema.items() if isinstance(kind, pl.Enum) and name != "state"
    }
    return rows.with_columns(
        kind.categories.gather(rows[name].to_physical()).alias(name) for name, kind in kinds.items()
    )


def lexemes(rows: pl.DataFrame, spelling: Spelling) -> pl.DataFrame:
    """A row for each lexeme. In each of its other columns it has the first value that its rows have."""
    others = [pl.col(name).first() for name in ("lexeme", "label") if name in rows]
    for name in rows["about"].struct.fields if "about" in rows else []:
        value = pl.col("about").struct.field(name).replace("", None).drop_nulls().first()
        taken = name in (*LEXEME, "lexeme", "identifier", "label")
        others.append(value.alias(f"{name} (column)" if taken else name))
    found = rows.group_by(LEXEME).agg(others).sort(LEXEME)
    written = pl.lit(spelling.decode(found, ["lemma"])["lemma"])
    return found.select(
        *LEXEME,
        (pl.col("lexeme") if "lexeme" in found else written).alias("identifier"),
        (pl.col("label") if "label" in found else written).alias("label"),
        pl.exclude(*LEXEME, "lexeme", "label"),
    )


def _gaps(rows: pl.DataFrame, cells: pl.DataFrame) -> pl.DataFrame:
    """One entry for each cell that has no form at all. If the source calls it defective anywhere, it is."""
    gaps = rows.filter(~FILLED)
    if gaps.is_empty():
        return gaps
    filled = rows.filter(FILLED)
    gaps = gaps.sort("state", descending=True, maintain_order=True).unique(_CELL, keep="first")
    gaps = gaps.join(filled, on=_CELL, how="anti")
    # In a table of nouns and verbs, a noun's row is empty under the verbs' cells, and these are no holes.
    strangers = gaps.join(filled, on=LEXEME, how="anti").join(filled, on=["lemma", "line"], how="semi")
    spellings = pl.concat([cells["tags"], cells.select(_WITHOUT_POS)["tags"]]).implode()
    foreign = gaps.join(cells, on=["pos", "tags"], how="anti").filter(_WITHOUT_POS.is_in(spellings))
    # A row of a long table names its own cell, so that is a hole even if no lexeme has a form there.
    shared_lines = rows.filter(pl.col("column").n_unique().over("line") > 1) if len(foreign) else foreign
    foreign = foreign.join(shared_lines, on="line", how="semi")
    return gaps.join(pl.concat([strangers, foreign]), on=_CELL, how="anti").sort(_CELL)


def _cells(rows: pl.DataFrame, listed: pl.DataFrame | None) -> pl.DataFrame:
    cells = rows.select("pos", "tags", "^name$").unique(["pos", "tags"], keep="first", maintain_order=True)
    cells = _as_text(cells if "name" in cells else cells.with_columns(name="tags"))
    if listed is None or "cell_id" not in listed:
        return cells
    order = {cell: place for place, cell in enumerate(listed["cell_id"])}
    return cells.sort(pl.col("name").replace_strict(order, default=len(order)), maintain_order=True)
