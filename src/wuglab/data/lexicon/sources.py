"""Tells what kind of source a lexicon is, and brings its entries into one shape."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import polars as pl

from wuglab.data.io import files, limits
from wuglab.data.lexicon import generator, opencorpora, paralex, unimorph, wiktextract
from wuglab.data.lexicon.layouts.layout import entries_under, read_layout
from wuglab.data.lexicon.layouts.paradigms import paradigm_entries
from wuglab.data.lexicon.origin import Origin
from wuglab.data.lexicon.states import without_missing_values
from wuglab.data.matching.frequency import PER_BILLION
from wuglab.data.matching.language import guess_language
from wuglab.data.matching.naming import language_of
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import Table, TableSource, joined, read_parts
from wuglab.data.treebank.files import is_treebank
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

EXAMPLE = Path(__file__).with_name("example.tsv")


@dataclass(frozen=True)
class Entries:
    """`rows` as `Layout` describes them. The `rest` of a large lexicon is read only when it is asked for.

    Some sources add the column `file`. Paralex adds `spelt` and the cell's `name`, and has tables of `cells`
    and `sounds`. A `standard` source has one form on each row, while other tables are typed as people like.
    `frequency_of` is what the frequencies count, if the source says so.
    """

    name: str
    findings: Findings
    rows: pl.DataFrame
    language: str | None = None
    segments: bool = False
    standard: bool = False
    frequency_of: str | None = None
    rest: Iterable[pl.DataFrame] = ()
    origin: Origin | None = None
    cells: pl.DataFrame | None = None
    sounds: pl.DataFrame | None = None
    frequency_unit: str | None = None

    @property
    def where(self) -> str:
        """The source's name in messages."""
        return self.findings.name


def read_entries(source: TableSource, options: ReadOptions) -> Entries:
    """A file or a cloned repository wins over a UniMorph code of the same name. Another folder does not."""
    if not isinstance(source, str | Path):
        return _from_table("lexicon", list(source) if isinstance(source, Iterator) else source, options)
    path = Path(source).expanduser()
    if source == "example":
        example = replace(_from_table("", EXAMPLE, DEFAULTS), name="example", language="eng")
        return replace(example, frequency_of="forms", frequency_unit=PER_BILLION)
    if is_opencorpora(source):
        rows = _as_entries(opencorpora.lexicon_rows())
        return Entries(opencorpora.NAME, Findings(opencorpora.NAME), rows, "rus", standard=True)
    if clone := unimorph.files_in(path):
        return _from_unimorph(path.resolve().name, str(path), clone, options)
    if is_treebank(source):
        return _from_treebank(source, options)
    if isinstance(source, str) and unimorph.is_code(source) and (not path.exists() or _is_other_folder(path)):
        return _from_unimorph(source, source, unimorph.fetch(source), replace(options, encoding="utf-8"))
    if not path.exists():
        raise WuglabError(
            f"There is no file {source}. A lexicon is a file, `example`, `opencorpora`, "
            "or a UniMorph code such as deu."
        )
    if path.is_file() and wiktextract.is_wiktextract(path, options.encoding):
        rows, language = wiktextract.read_wiktextract(path, options, findings := Findings(str(path)))
        return Entries(
            files.stem(path), findings, _as_entries(rows), language, options.segments, standard=True
        )
    if path.is_dir() or files.suffix(path) == ".json":
        return _from_package(paralex.Package.at(path), options)
    return _from_table(files.stem(path), path, options)


def is_opencorpora(source: object) -> bool:
    """Whether this names the dictionary. As with a UniMorph code, a lexicon of that name on disk wins."""
    if not isinstance(source, str) or source != opencorpora.NAME:
        return False
    return not Path(source).exists() or (_is_other_folder(Path(source)) and not is_treebank(source))


def _is_other_folder(path: Path) -> bool:
    return path.is_dir() and not any(path.glob("*package.json"))


def _from_table(name: str, source: TableSource, options: ReadOptions) -> Entries:
    parts = read_parts(source, options)
    table = next(parts)
    findings = Findings(table.name)
    if not options.columns and paralex.is_forms_table(table):
        forms = paralex.named_columns(joined(chain([table], parts)))
        rows, segments = paralex.form_entries(forms, None, options, findings)
        return Entries(name, findings, rows, language_of(name, rows), segments, standard=True)
    if not options.columns and (place := generator.analysis_place(table)) is not None:
        read = (
            _as_entries(generator.generator_entries(part, place, findings)) for part in chain([table], parts)
        )
        rows = next(read)
        return Entries(name, findings, rows, language_of(name, rows), options.segments, rest=read)
    if not options.columns and (printed := paradigm_entries(table)) is not None:
        log.info("%s: each lexeme has a table of its own, under its lemma.", table.name)
        rows = without_missing_values(_as_entries(printed), bare_na=not table.quotes_words)
        origin = Origin(source, "across", (), None, table.separator, table.sheet, options.encoding)
        return Entries(name, findings, rows, language_of(name, rows), options.segments, origin=origin)
    found = read_layout(table, options.columns, findings)
    roles = ("-",) * table.margin + tuple(found.header.roles)
    origin = Origin(source, found.shape, roles, found.line, table.separator, table.sheet, options.encoding)

    def tidied(rows: pl.DataFrame, part: Table) -> pl.DataFrame:
        return without_missing_values(rows, bare_na=not part.quotes_words)

    rest = (tidied(entries_under(found.header, part.without(found.header.names)), part) for part in parts)
    rows = tidied(found.rows, table)
    return Entries(name, findings, rows, language_of(name, rows), options.segments, rest=rest, origin=origin)


def _from_package(package: paralex.Package, options: ReadOptions) -> Entries:
    findings = Findings(str(package.path))
    cells, sounds = package.reference("cells", options), package.reference("sounds", options)
    forms, lexemes, of_cells = package.counted(cells, options)
    rows, segments = paralex.form_entries(forms, lexemes, options, findings)
    return Entries(
        files.stem(package.path), findings, rows, package.language, segments, standard=True,
        frequency_of="cells" if of_cells else None, cells=cells, sounds=sounds,
    )  # fmt: skip


def _from_unimorph(name: str, where: str, paths: list[Path], options: ReadOptions) -> Entries:
    def parts() -> Iterator[pl.DataFrame]:
        for path in paths:
            file = _from_table("", path, options)
            for rows in chain([file.rows], file.rest):
                yield rows.with_columns(file=pl.lit(str(path), pl.Categorical))

    rest = parts()
    return Entries(name, Findings(where), next(rest), guess_language(name[:3]), options.segments, rest=rest)


def _from_treebank(source: str | Path, options: ReadOptions) -> Entries:
    from wuglab.data.lexicon.from_treebank import treebank_rows

    fits = pl.all_horizontal(pl.col("lemma", "form").cast(pl.String).str.len_chars() <= limits.WORD_LENGTH)
    # Running text has web addresses tagged as nouns, and the user cannot be asked to correct a treebank.
    rows = _as_entries(treebank_rows(source, options.encoding).filter(fits).rename({"count": "frequency"}))
    name = files.stem(Path(source).expanduser().resolve())
    language = language_of(name, rows)
    return Entries(name, Findings(str(source)), rows, language, options.segments, True, frequency_of="cells")


def _as_entries(rows: pl.DataFrame) -> pl.DataFrame:
    """Rows that come from no table of columns, and so have no fault of layout."""
    defaults = {"line": pl.lit(None, pl.UInt32), "column": pl.lit(None, pl.UInt16)}
    defaults |= {"pos": pl.lit(""), "frequency": pl.lit("")}
    rows = rows.with_columns(**{name: value for name, value in defaults.items() if name not in rows})
    return rows.with_columns(
        pl.col("lemma", "form", "tags", "frequency").cast(pl.String),
        extra=False,
        shifted=False,
    )
