"""A lexicon: the forms of lexemes, cell by cell, from any of the formats that linguists keep."""

import hashlib
import logging
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon import citation, cleaning, layout
from wuglab.data.lexicon.rivals import part_rivals
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.lexicon.sources import Entries, read_entries
from wuglab.data.lexicon.tag_case import settle_case
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.notes import Finding, Notes
from wuglab.data.tables.numbers import parse_numbers
from wuglab.data.tables.table import TableSource, read_table
from wuglab.errors import WuglabError

log = logging.getLogger(__name__)

COLUMNS = ["lemma", "pos", "tags", "form"]
_CURE = "Each row needs a lemma, a form and tags; --columns says which column is which."


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`rows` has `lemma`, `pos`, `tags` and `form`: NFC, unique and sorted, one character a symbol.

    `language` is an ISO 639-3 code if the source tells it. `findings` records the rows that were
    left out or merged on the way in.
    """

    name: str
    rows: pl.DataFrame
    frequencies: Frequencies | None = None
    spelling: Spelling = field(default_factory=Spelling)
    language: str | None = None
    findings: dict[str, Finding] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """A hash of the content, so that it is the same for every way of saving one lexicon."""
        total = hashlib.sha256()
        for part in self.rows.iter_slices(100_000):
            total.update(self.spelling.decode(part, ["lemma", "form"]).write_csv().encode())
        return total.hexdigest()


LexiconSource = str | Path | pl.DataFrame | Lexicon


def read_lexicon(
    source: LexiconSource, options: ReadOptions = DEFAULTS, spelling: Spelling | None = None
) -> Lexicon:
    """Read a file, a Paralex package, a treebank, a data frame, `example`, `opencorpora` or a UniMorph code.

    Pass a model's `spelling` to read words for that model: their phonemes get the symbols it knows.
    """
    if isinstance(source, Lexicon):
        if spelling is None or spelling == source.spelling:
            return source
        written = source.spelling.decode(source.rows, ["lemma", "form"])
        verbatim = ReadOptions(segments=source.spelling.segments, rivals="none", tag_case="keep")
        rows = read_lexicon(written, verbatim, spelling).rows
        return replace(source, rows=rows, spelling=spelling, frequencies=None)
    if spelling is not None and spelling.segments:
        options = replace(options, segments=True)
    entries = read_entries(source, options)
    if spelling is None:
        spelling = Spelling(entries.segments)
    elif entries.segments and not spelling.segments:
        raise WuglabError(f"{entries.where} holds phonemes, but the model was trained without --segments.")

    notes = Notes(entries.where)
    rows = cleaning.with_cells(_as_meant(entries, options, notes), entries.where)
    rows = _with_lemmas(rows, entries, options.lemma_cell, notes)
    _check_segments(rows, entries)
    rows = rows.with_columns(spelling.encode_all(rows[column]) for column in ("lemma", "form"))
    cleaning.refuse_large_words(rows, entries.where)
    frequencies = _own_frequencies(rows, entries, notes, options.decimal)
    notes.close(len(rows), _CURE)
    rows = rows.select(*COLUMNS, "line").sort(COLUMNS, maintain_order=True)
    copy = pl.all_horizontal(pl.col(column).eq_missing(pl.col(column).shift()) for column in COLUMNS)
    notes.record("duplicates", spelling.decode(rows.filter(copy), ["lemma", "form"]))
    return Lexicon(
        entries.name, rows.filter(~copy).drop("line"), frequencies, spelling, entries.language, notes.findings
    )


def read_cells(source: TableSource, options: ReadOptions = DEFAULTS) -> pl.DataFrame:
    """The `lemma` and `tags` of the cells to inflect, in the order given and as the user spells them.

    Forms, if the table has any, are not read. The tags are "" where a lemma stands alone.
    """
    table = read_table(source, options)
    notes = Notes(table.name)
    rows = layout.entries(table, options.columns, need_forms=False)
    rows = cleaning.usable(rows, notes, need_forms=False)
    notes.close(len(rows), "Each row needs a lemma and may have tags; --columns says which column is which.")
    cleaning.refuse_long(rows, table.name, "lemma", limits.WORD_LENGTH * (4 if options.segments else 1))
    tags = pl.when(pl.col("given") != "").then("tags").otherwise(pl.lit(""))
    return cleaning.with_cells(rows.with_columns(given="tags"), table.name).select("lemma", tags)


def _as_meant(entries: Entries, options: ReadOptions, notes: Notes) -> pl.DataFrame:
    """The usable rows. Paralex and treebanks follow a standard, but other tables are typed as people like."""
    if "lexeme" in entries.rows or entries.counts_tokens:
        return cleaning.usable(entries.rows, notes)
    rows = part_rivals(entries.rows, options, notes, wide="lexeme_frequency" in entries.rows)
    return settle_case(cleaning.usable(rows, notes), options.tag_case, notes)


def _with_lemmas(rows: pl.DataFrame, entries: Entries, cell: str | None, notes: Notes) -> pl.DataFrame:
    if cell:
        rows = rows if "lexeme" in rows else rows.with_columns(lexeme="lemma")
        rows = citation.cite_cell(rows, cell, notes)
    elif "lexeme" in rows:
        rows = citation.cite_likeliest(rows, entries.where, always=entries.segments)
    else:
        return rows
    return citation.number_homonyms(rows, notes)


def _check_segments(rows: pl.DataFrame, entries: Entries) -> None:
    sample = rows.gather_every(len(rows) // 1000 + 1)
    if sample.is_empty():
        return
    lemmas, forms = (sample[column].str.contains(" ").sum() / len(sample) for column in ("lemma", "form"))
    if entries.segments and lemmas < 0.1 and (sample["lemma"].str.len_chars() > 3).any():
        cure = (
            "its lemmas do not. Name the cell whose form is the lemma with --lemma-cell."
            if forms > 0.5
            else "it has no such words. Leave out --segments, or give words that are written so."
        )
        raise WuglabError(f"{entries.where}: words need spaces between their phonemes here, but {cure}")
    spaced = sample["form"].str.contains(r"^\S{1,3}( \S{1,3})+$").sum()
    if not entries.segments and spaced > 0.8 * len(sample):
        log.warning("%s: the forms look like spaced phonemes. If they are, add --segments.", entries.where)


def _own_frequencies(
    rows: pl.DataFrame, entries: Entries, notes: Notes, decimal: str | None
) -> Frequencies | None:
    """A form's frequency is the sum over the cells that it fills.

    But a column copied from a word list gives *walked* its whole count in the past and again in the
    participle. So where no form ever has two values, each counts once.
    """
    per_lexeme = "lexeme_frequency" in rows and not (rows["frequency"] != "").any()
    if per_lexeme:
        rows = rows.with_columns(frequency="lexeme_frequency")
    rows = rows.filter(pl.col("frequency") != "")
    if rows.is_empty():
        return None
    rows = parse_numbers(rows, entries.where, decimal)
    notes.record("no_frequency", rows.filter(pl.col("frequency").is_null()), "whose frequency is no number")
    counts = rows.drop_nulls("frequency")
    if counts.is_empty():
        return None
    if not entries.counts_tokens:
        counts = counts.unique([*COLUMNS, "frequency"])
        if per_lexeme or _is_per_lexeme(counts):
            log.info("%s: its frequencies are of lexemes, so forms have none.", entries.where)
            return Frequencies.of_lexemes(entries.name, counts)
        values = counts.unique(["form", "frequency"])
        counts = counts if values["form"].is_duplicated().any() else values
    return Frequencies.of(entries.name, counts, None, exact=True)


def _is_per_lexeme(counts: pl.DataFrame) -> bool:
    lexemes = counts.group_by("lemma", "pos").agg(pl.col("form", "frequency").n_unique())
    several = lexemes.filter(pl.col("form") > 1)
    return len(several) > 2 and bool((several["frequency"] == 1).all()) and counts["frequency"].n_unique() > 1
