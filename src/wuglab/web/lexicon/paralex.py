"""A Paralex lexicon with the user's edits. Only the rows of the edited cells change."""

import json
import shutil
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

import polars as pl

from wuglab.data.lexicon import paralex
from wuglab.data.lexicon.lexemes import LEXEME
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.table import read_table
from wuglab.web.store.edits import Cell, Decision

_DEFECTIVE = "#DEF#"
_FORMS = ("forms", "paradigms")
# What a new row takes over from an ordinary row of its lexeme.
_SHARED = ("lexeme", "label", "lemma", "POS", "analysis_tag", "defectiveness_tag")


def is_paralex(lexicon: Lexicon, source: Path, options: ReadOptions) -> bool:
    """Of the sources that are not a plain table, only Paralex tells the column of each form."""
    if lexicon.origin or lexicon.entries["column"].has_nulls():
        return False
    return source.is_dir() or paralex.is_forms_table(read_table(source, options))


def write(
    lexicon: Lexicon, source: Path, options: ReadOptions, changes: Mapping[Cell, Decision], folder: Path
) -> Path:
    """Write the package, or the lone table of forms, into `folder`."""
    if not source.is_dir():
        _edited(lexicon, _rows(source, options), changes).write_csv(file := folder / "forms.csv")
        return file
    package = paralex.Package.at(source)
    descriptor = json.loads(package.path.read_text("utf-8-sig"))
    table = min((one for one in descriptor["resources"] if one["name"] in _FORMS), key=lambda t: t["name"])
    parts = package.tables[table["name"]]
    shutil.copytree(source, copy := folder / source.name, ignore=lambda *_: parts)
    rows = pl.concat([_rows(source / part, options) for part in parts], how="diagonal")
    if len(parts) > 1 or not (name := parts[0]).endswith(".csv"):
        name = table["path"] = "edited-forms.csv"
        (copy / package.path.name).write_text(json.dumps(descriptor, ensure_ascii=False, indent=2), "utf-8")
    _edited(lexicon, rows, changes).write_csv(copy / name)
    return copy


def _rows(path: Path, options: ReadOptions) -> pl.DataFrame:
    table = read_table(path, options)
    rows = paralex.named_columns(table)
    return rows.select(rows[name].replace("", None) for name in table.top[0] if name in rows)


def _edited(lexicon: Lexicon, rows: pl.DataFrame, changes: Mapping[Cell, Decision]) -> pl.DataFrame:
    """A form that stays keeps its row. A new form has no frequency, and only the spelling that was typed."""
    word = "phon_form" if lexicon.spelling.segments else "orth_form"
    names = {(pos, tags): name for pos, tags, name in lexicon.cells.select("pos", "tags", "name").rows()}
    lexemes = lexicon.spelling.decode(lexicon.lexemes.select(*LEXEME, "identifier"), ["lemma"])
    identifiers = {tuple(lexeme): identifier for *lexeme, identifier in lexemes.rows()}
    taken = set(rows["form_id"]) if "form_id" in rows else set()
    free = (name for number in count(1) if (name := f"edit-{number}") not in taken)
    rows = rows.with_row_index("_place")
    gone, added = [], []
    for cell, decision in changes.items():
        own = rows.filter(lexeme=identifiers[cell[:3]]).to_dicts()
        ordinary = {(names[cell[1], tags], form) for tags, form in _filled(lexicon, cell)}
        model = next((row for row in own if (row["cell"], row[word]) in ordinary), own[0])
        name = names[cell[1], cell[3]]
        old = [
            row
            for row in own
            if row["cell"] == name and row.get("analysis_tag") in (None, model.get("analysis_tag"))
        ]
        kept = {row[word] for row in old if row[word] in decision.forms and (name, row[word]) in ordinary}
        gone += [row["_place"] for row in old if row[word] not in kept]
        blank = {key: model.get(key) for key in _SHARED} | {
            "cell": name,
            "_place": (old or own)[-1]["_place"],
        }
        added += [blank | new | {"form_id": next(free)} for new in _new_forms(decision, kept, word)]
    new_rows = pl.DataFrame(added, rows.schema)
    rows = pl.concat([rows.filter(~pl.col("_place").is_in(gone)), new_rows])
    return rows.sort("_place", maintain_order=True).drop("_place")


def _filled(lexicon: Lexicon, cell: Cell) -> list[tuple[str, str]]:
    """The tags and forms of the cell's lexeme."""
    rows = lexicon.rows.filter(lemma=lexicon.spelling.encode(cell[0]), pos=cell[1], homonym=cell[2])
    return lexicon.spelling.decode(rows.select("tags", "form"), ["form"]).rows()


def _new_forms(decision: Decision, kept: set[str], word: str) -> Iterator[dict[str, str]]:
    if decision.defective:
        yield {"orth_form": _DEFECTIVE, "phon_form": _DEFECTIVE}
    elif not decision.forms:
        yield {}
    yield from ({word: form} for form in decision.forms if form not in kept)
