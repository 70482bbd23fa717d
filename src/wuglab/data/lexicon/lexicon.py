"""A lexicon: the forms of lexemes, cell by cell, from any of the formats that linguists keep."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon import assembly, citation, cleaning
from wuglab.data.lexicon.assembly import COLUMNS
from wuglab.data.lexicon.layouts.layout import read_layout
from wuglab.data.lexicon.lexemes import shown, with_homonym
from wuglab.data.lexicon.origin import Origin
from wuglab.data.lexicon.own_frequencies import own_frequencies
from wuglab.data.lexicon.rivals import part_rivals
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.lexicon.sources import Entries, read_entries
from wuglab.data.lexicon.tag_case import settle_case
from wuglab.data.lexicon.tag_order import settle_order
from wuglab.data.matching.frequency import Frequencies
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.findings import Finding, Findings
from wuglab.data.tables.table import TableSource, read_table
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

_CURE = "Each row needs a lemma, a form and tags; --columns says which column is which."


@dataclass(frozen=True, eq=False)
class Lexicon:
    """`rows` are the filled cells: `lemma`, `pos`, `homonym`, `tags` and `form`.

    They are NFC, unique and sorted, with one character for each symbol. `language` is an ISO 639-3 code if
    the source tells it. `findings` records the rows that were left out or merged on the way in. `origin`
    is the layout of the user's table, if the lexicon was one. `sounds` is Paralex's table of phonemes.
    """

    name: str
    rows: pl.DataFrame
    frequencies: Frequencies | None = None
    spelling: Spelling = field(default_factory=Spelling)
    language: str | None = None
    findings: dict[str, Finding] = field(default_factory=dict)
    origin: Origin | None = None
    sounds: pl.DataFrame | None = None
    contents: assembly.Contents | None = None
    """All that was read. It stays whole if `rows` is replaced by a part of itself."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", with_homonym(self.rows))

    @property
    def entries(self) -> pl.DataFrame:
        """The rows and then the empty cells, each with its `state`, `file`, `line` and `column`.

        The state is `filled`, `hole` or `defective`, and only a filled entry has a `form`. A cell that the
        source does not mention is no entry. Lines and columns count from 1.
        """
        return self._contents.entries

    @property
    def holes(self) -> pl.DataFrame:
        """The cells that the source leaves empty or marks as unknown."""
        return self.entries.filter(state="hole").drop("form", "state")

    @property
    def defective(self) -> pl.DataFrame:
        """The cells that the source marks as having no form."""
        return self.entries.filter(state="defective").drop("form", "state")

    @cached_property
    def lexemes(self) -> pl.DataFrame:
        """A row for each lexeme, with its `identifier` and `label` in the source and its other columns."""
        known = self._contents.lexemes
        return assembly.lexemes(self.entries, self.spelling) if known is None else known

    @property
    def cells(self) -> pl.DataFrame:
        """The `pos`, the `tags` and the source's own `name` of each cell, in the source's order."""
        return self._contents.cells

    @cached_property
    def digest(self) -> str:
        """A hash of the content, so that it is the same for every way of saving one lexicon."""
        total = hashlib.sha256()
        for part in shown(self.rows).iter_slices(100_000):
            total.update(self.spelling.decode(part, ["lemma", "form"]).write_csv().encode())
        return total.hexdigest()

    @cached_property
    def _contents(self) -> assembly.Contents:
        return self.contents or assembly.Contents.of_rows(self.rows)


LexiconSource = TableSource | Lexicon


def read_lexicon(
    source: LexiconSource,
    options: ReadOptions = DEFAULTS,
    spelling: Spelling | None = None,
    *,
    need_forms: bool = True,
    need_lemmas: bool = True,
    expect_holes: bool = False,
) -> Lexicon:
    """Read a file, a Paralex package, a treebank, a data frame, `example`, `opencorpora` or a UniMorph code.

    Pass a model's `spelling` to read words for that model: their phonemes get the symbols it knows.
    Without `need_forms`, a table whose cells are all empty is a lexicon too. Without `need_lemmas`, a row of
    a wide table that has no lemma is a lexeme, named by its gloss, its identifier or its line.
    With `expect_holes`, empty cells get no warning.
    """
    if isinstance(source, Lexicon):
        return source if spelling is None or spelling == source.spelling else _respelt(source, spelling)
    if spelling is not None and spelling.segments:
        options = replace(options, segments=True)
    entries = read_entries(source, options)
    if spelling is None:
        spelling = Spelling(entries.segments)
    elif entries.segments and not spelling.segments:
        raise WuglabError(f"{entries.where} holds phonemes, but the model was trained without --segments.")

    findings = entries.findings
    rows = cleaning.with_coded_cells(_as_meant(entries, options, need_lemmas), entries.where)
    rows = _with_lemmas(rows, entries, options.lemma_cell, findings)
    _check_segments(rows, entries.where, entries.segments)
    rows = rows.with_columns(spelling.encode_all(rows[column]) for column in ("lemma", "form"))
    cleaning.refuse_large_words(rows, entries.where)
    frequencies = own_frequencies(rows, entries, options)
    findings.close(len(rows), _CURE, unsaid=("placeholders", "guesses") * expect_holes)
    if need_forms and rows["form"].null_count() == len(rows):
        raise WuglabError(f"{entries.where} has no forms: all its cells are empty. {_CURE}")
    rows = rows.with_columns(pl.col("lemma").cast(pl.Enum(rows["lemma"].unique().sort())))
    contents = assembly.assemble(rows, entries, spelling)
    filled = contents.entries.head(contents.entries["form"].count()).select(COLUMNS)
    return Lexicon(
        entries.name, filled, frequencies, spelling, entries.language, findings.findings, entries.origin,
        entries.sounds, contents,
    )  # fmt: skip


def _respelt(lexicon: Lexicon, spelling: Spelling) -> Lexicon:
    """The same lexicon in the symbols that a model knows."""
    if lexicon.spelling.segments and not spelling.segments:
        raise WuglabError(f"{lexicon.name} holds phonemes, but the model was trained without --segments.")

    def respelt(table: pl.DataFrame) -> pl.DataFrame:
        words = [column for column in ("lemma", "form") if column in table]
        table = lexicon.spelling.decode(table, words)
        if not lexicon.spelling.segments and "form" in table:
            _check_segments(table, lexicon.name, spelling.segments)
        return table.with_columns(spelling.encode_all(table[column]) for column in words)

    rows = respelt(lexicon.rows).sort(COLUMNS)
    contents = assembly.Contents(respelt(lexicon.entries), lexicon.cells, respelt(lexicon.lexemes))
    return replace(lexicon, rows=rows, spelling=spelling, frequencies=None, contents=contents)


def read_cells(source: TableSource, options: ReadOptions = DEFAULTS) -> pl.DataFrame:
    """The `lemma` and `tags` of the cells to inflect, in the order given and as the user spells them.

    Forms, if the table has any, are not read. The tags are "" where a lemma stands alone.
    """
    table = read_table(source, options)
    findings = Findings(table.name)
    rows = read_layout(table, options.columns, findings, need_forms=False).rows
    rows = cleaning.usable(rows, findings, need_forms=False)
    findings.close(
        len(rows), "Each row needs a lemma and may have tags; --columns says which column is which."
    )
    cleaning.refuse_long(rows, table.name, "lemma", limits.WORD_LENGTH * (4 if options.segments else 1))
    tags = pl.when(pl.col("given") != "").then("tags").otherwise(pl.lit(""))
    return cleaning.with_cells(rows.with_columns(given="tags"), table.name).select("lemma", tags)


def _as_meant(entries: Entries, options: ReadOptions, need_lemmas: bool) -> pl.DataFrame:
    """The usable rows, with `pos` and `tags` as categories so that a large lexicon fits in memory."""
    findings, parts = entries.findings, []
    for rows in chain([entries.rows], entries.rest):
        wide = "stand_in" in rows
        if wide and not need_lemmas:
            rows = rows.with_columns(
                lemma=pl.coalesce(pl.col("lemma").replace("", None), "stand_in", "lemma")
            )
        if not entries.standard:
            rows = part_rivals(rows, options, findings, wide)
        rows = cleaning.usable(rows, findings).drop("stand_in", strict=False)
        rows = rows if (rows["frequency"] != "").any() else rows.drop("frequency")
        parts.append(rows.with_columns(pl.col("pos", "tags").cast(pl.Categorical)))
    rows = pl.concat(parts, how="diagonal_relaxed")
    return rows if entries.standard else settle_order(settle_case(rows, options.tag_case, findings), findings)


def _with_lemmas(rows: pl.DataFrame, entries: Entries, cell: str | None, findings: Findings) -> pl.DataFrame:
    if cell:
        rows = rows if "lexeme" in rows else rows.with_columns(lexeme="lemma")
        rows = citation.cite_cell(rows, cell, findings)
    elif "spelt" in rows:
        rows = citation.cite_likeliest(rows, entries.where, always=entries.segments)
    return citation.number_homonyms(rows, findings)


def _check_segments(rows: pl.DataFrame, name: str, segments: bool) -> None:
    sample = rows.gather_every(len(rows) // 1000 + 1).drop_nulls("form")
    if sample.is_empty():
        return
    lemmas, forms = (sample[column].str.contains(" ").sum() / len(sample) for column in ("lemma", "form"))
    if segments and lemmas < 0.1 and (sample["lemma"].str.len_chars() > 3).any():
        cure = (
            "its lemmas do not. Name the cell whose form is the lemma with --lemma-cell."
            if forms > 0.5
            else "it has no such words. Leave out --segments, or give words that are written so."
        )
        raise WuglabError(f"{name}: words need spaces between their phonemes here, but {cure}")
    spaced = sample["form"].str.contains(r"^\S{1,3}( \S{1,3})+$").sum()
    if not segments and spaced > 0.8 * len(sample):
        log.warning("%s: the forms look like spaced phonemes. If they are, add --segments.", name)
