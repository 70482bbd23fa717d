"""Tells what kind of source a lexicon is, and brings its entries into one shape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from wuglab.data.io import files, limits
from wuglab.data.lexicon import layout, opencorpora, paralex, unimorph
from wuglab.data.lexicon.origin import Origin
from wuglab.data.matching.language import guess_language
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.table import TableSource, read_table
from wuglab.data.treebank.files import is_treebank
from wuglab.errors import WuglabError

EXAMPLE = Path(__file__).with_name("example.tsv")


@dataclass(frozen=True)
class Entries:
    """`rows` as `layout.entries` gives them. Some sources add `lexeme`, an identifier, and `file`.

    Paralex also has `spelt`, the cell's `name` and `lexeme_frequency`, and tables of `cells` and `sounds`.

    `where` names the source in messages. With `counts_tokens`, a row's frequency is surely its own
    rather than that of its form in all cells.
    """

    name: str
    where: str
    rows: pl.DataFrame
    language: str | None = None
    segments: bool = False
    counts_tokens: bool = False
    origin: Origin | None = None
    cells: pl.DataFrame | None = None
    sounds: pl.DataFrame | None = None


def read_entries(source: TableSource, options: ReadOptions) -> Entries:
    """A file wins over a UniMorph code of the same name. A folder, such as one of results, does not."""
    if not isinstance(source, str | Path):
        return _from_table("lexicon", list(source) if isinstance(source, Iterator) else source, options)
    path = Path(source).expanduser()
    if source == "example":
        return replace(_from_table("example", EXAMPLE, DEFAULTS), language="eng")
    if is_opencorpora(source):
        return Entries(opencorpora.NAME, opencorpora.NAME, _as_entries(opencorpora.lexicon_rows()), "rus")
    if is_treebank(source):
        return _from_treebank(source, options)
    if isinstance(source, str) and unimorph.is_code(source) and (not path.exists() or _is_other_folder(path)):
        return _from_unimorph(source, options)
    if not path.exists():
        raise WuglabError(
            f"There is no file {source}. A lexicon is a file, `example`, `opencorpora`, "
            "or a UniMorph code such as deu."
        )
    if path.is_dir() or files.suffix(path) == ".json":
        package = paralex.Package.at(path)
        rows, segments = package.entries(options)
        cells, sounds = package.reference("cells", options), package.reference("sounds", options)
        name = files.stem(package.path)
        return Entries(name, str(package.path), rows, package.language, segments, cells=cells, sounds=sounds)
    return _from_table(files.stem(path), path, options)


def is_opencorpora(source: object) -> bool:
    """Whether this names the dictionary. As with a UniMorph code, a lexicon of that name on disk wins."""
    if not isinstance(source, str) or source != opencorpora.NAME:
        return False
    return not Path(source).exists() or (_is_other_folder(Path(source)) and not is_treebank(source))


def _is_other_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.glob("*package.json"))


def _from_table(name: str, source: TableSource, options: ReadOptions) -> Entries:
    table = read_table(source, options)
    if not options.columns and paralex.is_forms_table(table):
        rows, segments = paralex.form_entries(paralex.named_columns(table), None, table.name, options)
        return Entries(name, table.name, rows, guess_language(name), segments)
    found = layout.entries(table, options.columns)
    roles = ("-",) * table.margin + tuple(found.roles)
    origin = Origin(source, found.shape, roles, found.header, table.separator, table.sheet, options.encoding)
    return Entries(name, table.name, found.rows, guess_language(name), options.segments, origin=origin)


def _from_unimorph(code: str, options: ReadOptions) -> Entries:
    parts = [
        layout.entries(read_table(path, DEFAULTS), options.columns).rows.with_columns(file=pl.lit(str(path)))
        for path in unimorph.fetch(code)
    ]
    return Entries(code, code, pl.concat(parts), guess_language(code[:3]), options.segments)


def _from_treebank(source: str | Path, options: ReadOptions) -> Entries:
    from wuglab.data.lexicon.from_treebank import treebank_rows

    fits = pl.all_horizontal(pl.col("lemma", "form").cast(pl.String).str.len_chars() <= limits.WORD_LENGTH)
    # Running text has web addresses tagged as nouns, and the user cannot be asked to mend a treebank.
    rows = treebank_rows(source, options.encoding).filter(fits)
    rows = _as_entries(rows.with_columns(pos=pl.lit("")), pl.col("count"))
    name = files.stem(Path(source).expanduser().resolve())
    return Entries(name, str(source), rows, guess_language(name), options.segments, counts_tokens=True)


def _as_entries(rows: pl.DataFrame, frequency: pl.Expr | None = None) -> pl.DataFrame:
    """Rows that come from no table, and so have no line and no fault of layout."""
    return rows.select(
        pl.col("lemma", "form", "tags").cast(pl.String),
        pl.col("^lexeme$"),
        line=pl.lit(None, pl.UInt32),
        column=pl.lit(None, pl.UInt16),
        pos="pos",
        frequency=pl.lit("") if frequency is None else frequency.cast(pl.String),
        extra=False,
        shifted=False,
    )
