"""Paralex packages (paralex-standard.org), in the current standard and in the draft of 2022."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from wuglab.data.io import files
from wuglab.data.lexicon.analyses import one_analysis
from wuglab.data.matching.language import guess_language
from wuglab.data.options import ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import Table, field, read_table
from wuglab.data.tags import split_tags, standard_pos
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

_FORMS = ("forms", "paradigms")  # The draft's name is the second.
_WORDS = ("orth_form", "phon_form")
_OWN = ("file", "line", "column", "shifted", "about")
_OF_LEXEMES = ("lexeme_id", "label", "lemma", "POS", "frequency")


@dataclass(frozen=True)
class Package:
    """The descriptor at `path`, with the files of each table."""

    path: Path
    tables: dict[str, list[str]]
    language: str | None
    pos: str = ""
    """The part of speech of the whole package, if its descriptor names only one."""

    @classmethod
    def at(cls, path: Path) -> "Package":
        """From the JSON descriptor, or from the folder that holds it."""
        if path.is_dir():
            found = sorted(path.glob("*package.json")) or sorted(path.glob("*.json"))
            if len(found) != 1:
                raise WuglabError(
                    f"{path} is a folder with {'several' if found else 'no'} Paralex descriptors "
                    "(*.package.json), and is neither a treebank nor a UniMorph repository. Name one file. "
                    "A study takes several, as in FOLDER/*.tsv."
                )
            path = found[0]
        try:
            with files.open_text(path) as text:
                descriptor = json.load(text)
            paths = {table["name"]: table.get("path", []) for table in descriptor["resources"]}
            tables = {
                name: [part] if isinstance(part, str) else [*map(str, part)] for name, part in paths.items()
            }
            languages = descriptor.get("languages_iso639") or []
            language = guess_language(languages[0]) if len(languages) == 1 else None
            parts = descriptor.get("POS") or []
            pos = parts if isinstance(parts, str) else str(parts[0]) if len(parts) == 1 else ""
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise WuglabError(f"{path} is not a Paralex descriptor: JSON that lists `resources`.") from error
        if not any(tables.get(name) for name in _FORMS):
            raise WuglabError(f"{path} lists no table named `forms`, which every Paralex package has.")
        return cls(path, tables, language, pos)

    def table(self, names: tuple[str, ...], options: ReadOptions) -> pl.DataFrame | None:
        parts = next((self.tables[name] for name in names if self.tables.get(name)), [])
        for part in parts:
            if "://" in part or Path(part).anchor or ".." in Path(part).parts:
                raise WuglabError(
                    f"{self.path}: {part} is outside the package. Put it beside the descriptor."
                )
        frames = [
            named_columns(read_table(self.path.parent / part, replace(options, sheet=None))) for part in parts
        ]
        return pl.concat(frames, how="diagonal").fill_null("") if frames else None

    def reference(self, name: str, options: ReadOptions) -> pl.DataFrame | None:
        """The sounds or the cells as they stand, if the package has their file."""
        parts = self.tables.get(name, [])
        table = self.table((name,), options) if all((self.path.parent / p).exists() for p in parts) else None
        return None if table is None else table.drop(_OWN, strict=False)

    def counted(
        self, cells: pl.DataFrame | None, options: ReadOptions
    ) -> tuple[pl.DataFrame, pl.DataFrame | None, bool]:
        """The forms and the lexemes with their frequencies, and whether those were given for each cell."""
        forms = self.table(_FORMS, options)
        assert forms is not None
        forms = forms.with_columns(usual_pos=self._pos(forms, cells))
        lexemes, counts = self.table(("lexemes",), options), self.table(("frequencies",), options)
        if counts is None or not {"lexeme", "cell"} <= set(forms.columns):
            return forms, lexemes, False
        form, cell = (_first(counts, name) != "" for name in ("form", "cell"))
        forms = _with_counts(forms, counts.filter(form), form_id="form")
        lexemes = forms.select(lexeme_id="lexeme").unique() if lexemes is None else lexemes
        lexemes = _with_counts(lexemes, counts.filter(~form, ~cell), lexeme_id="lexeme")
        by_cell = counts.filter(~form, cell)
        counted = _with_counts(forms, by_cell, lexeme="lexeme", cell="cell")
        if counted is forms:
            return forms, lexemes, False
        # The count of a cell is not that of any one of its alternative forms, but it is part of its lexeme's.
        lexemes = _with_counts(lexemes, by_cell, lexeme_id="lexeme")
        return counted.with_columns(of_cell=True), lexemes, True

    def _pos(self, forms: pl.DataFrame, cells: pl.DataFrame | None) -> pl.Expr:
        """The part of speech of each form's cell, or else of the package."""
        if cells is None or "cell" not in forms or not {"cell_id", "POS"} <= set(cells.columns):
            return pl.lit(self.pos)
        single = {cell: pos for cell, pos in cells["cell_id", "POS"].rows() if pos and ";" not in pos}
        return pl.col("cell").replace_strict(single, default=self.pos, return_dtype=pl.String)


def _with_counts(table: pl.DataFrame, counts: pl.DataFrame, **references: str) -> pl.DataFrame:
    """A table that has no frequencies gets the sum of the `counts` that refer to each of its rows.

    Each keyword is a column of the table, and its value is the column of `counts` that refers to it.
    """
    keys, columns = list(references), list(references.values())
    has_own = "frequency" in table and any(table["frequency"])
    if has_own or not set(keys) <= set(table.columns) or not set(columns) <= set(counts.columns):
        return table
    counts = counts.filter(pl.all_horizontal(pl.col(columns) != ""))
    if counts.is_empty():
        return table
    if "source" in counts and counts["source"].n_unique() > 1:  # One may count tokens, and another rates.
        fullest = counts["source"].mode().sort()[0]
        log.info(
            "The frequencies of %ss have several sources. The fullest is used: %s.", columns[-1], fullest
        )
        counts = counts.filter(source=fullest)
    number = _first(counts, "value", "frequency").cast(pl.Float64, strict=False)
    sums = counts.select(**references, frequency=number).drop_nulls("frequency").group_by(keys)
    totals = sums.agg(pl.col("frequency").sort().sum().cast(pl.String))
    return table.drop("frequency", strict=False).join(totals, on=keys, how="left", maintain_order="left")


def is_forms_table(table: Table) -> bool:
    names = set(table.top[0])
    return {"lexeme", "cell"} <= names and bool(names & {"orth_form", "phon_form"})


def named_columns(table: Table) -> pl.DataFrame:
    """The columns by their names, beside the place of each row."""
    names = table.top[0]
    columns = {name: field(names.index(name)) for name in names if name and name not in _OWN}
    places = {
        f"{name} place": pl.lit(table.margin + names.index(name) + 1, pl.UInt16)
        for name in _WORDS
        if name in names
    }
    return table.below(0).rows.select(
        "line",
        file=pl.lit(table.name),
        shifted=pl.col("fields").list.len() > len(names),
        **columns,
        **places,
    )


def form_entries(
    forms: pl.DataFrame, lexemes: pl.DataFrame | None, options: ReadOptions, findings: Findings
) -> tuple[pl.DataFrame, bool]:
    """The entries, and whether they are phonemes. Spelling is read unless `segments` asks otherwise."""
    name = findings.name
    filled = [column for column in _WORDS if column in forms and (forms[column] != "").any()]
    if not filled or not {"lexeme", "cell"} <= set(forms.columns):
        raise WuglabError(f"{name}: the forms need the columns lexeme, cell, and orth_form or phon_form.")
    if options.segments and "phon_form" not in filled:
        raise WuglabError(f"{name} has no phon_form. Leave out --segments to read its spelling.")
    column = "phon_form" if options.segments else filled[0]
    if lexemes is not None and "lexeme_id" in lexemes.columns:
        others = [name for name in lexemes.columns if name not in (*_OWN, *_OF_LEXEMES)]
        about = lexemes.unique("lexeme_id", keep="first").select(
            lexeme="lexeme_id",
            label=_first(lexemes, "label", "lemma"),
            own_pos=_first(lexemes, "POS"),
            total=_first(lexemes, "frequency"),
            own_analysis=_first(lexemes, "analysis_tag"),
            **({"about": pl.struct(others)} if others else {}),
        )
        forms = forms.drop("label", strict=False).join(about, on="lexeme", how="left", maintain_order="left")
    label = _first(forms, "label", "lemma")
    names = forms.with_columns(names=_first(forms, "own_pos", "POS", "usual_pos"))["names"]
    rows = forms.select(
        pl.col("file", "line", "lexeme", "shifted", "^about$"),
        name="cell",
        lemma=pl.when(label != "").then(label).otherwise(pl.col("lexeme").str.replace(r"(.)_\d+$", "$1")),
        column=f"{column} place",
        form=pl.when(_defective(forms)).then(pl.lit("#DEF#")).otherwise(column),
        analysis=_first(forms, "analysis_tag", "own_analysis"),
        spelt=pl.col("orth_form") if "orth_form" in filled else pl.col(column).str.replace_all(" ", ""),
        tags=pl.col("cell").replace(_tags(forms["cell"].unique().to_list())),
        pos=names.replace({name: standard_pos(name) for name in names.unique()}),
        frequency=_first(forms, "frequency"),
        lexeme_frequency=_first(forms, "total"),
        extra=False,
    )
    rows = one_analysis(rows, options.analysis, findings)
    if "of_cell" in forms:
        alone = pl.col("form").n_unique().over("lexeme", "name") == 1
        first = pl.struct("lexeme", "name").is_first_distinct()
        rows = rows.with_columns(frequency=pl.when(alone & first).then("frequency").otherwise(pl.lit("")))
    return rows, column == "phon_form"


def _defective(forms: pl.DataFrame) -> pl.Expr:
    """A defective form may be spelt out and tagged: speakers could produce it, but they do not use it.

    The standard recommends a tag for ordinary rows too. If every row has one, that is the commonest.
    """
    marked, tag = _first(forms, "phon_form") == "#DEF#", _first(forms, "defectiveness_tag")
    tags = forms.with_columns(tag=tag).filter(~marked)["tag"]
    ordinary = tags.mode().sort().head(1).to_list() if (tags != "").all() else []
    return marked | ~tag.is_in(["", *ordinary])


def _first(frame: pl.DataFrame, *names: str) -> pl.Expr:
    """The first of these columns that is there and is filled."""
    return pl.coalesce(*(pl.col(name).replace("", None) for name in names if name in frame), pl.lit(""))


def _tags(cells: list[str]) -> dict[str, str]:
    """`prs.1.sg` gives `prs;1;sg`. Where only order tells two cells apart, the whole name is a tag too."""
    tags = {cell: cell.replace(".", ";") for cell in cells}
    keys = pl.Series([";".join(split_tags(text)) for text in tags.values()], dtype=pl.String)
    return {
        cell: f"{text};{cell}" if clash else text
        for (cell, text), clash in zip(tags.items(), keys.is_duplicated(), strict=True)
    }
