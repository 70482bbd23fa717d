"""The lexicon with its edits, as a file in the layout that came in."""

import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.data.io.atomic import flush, replacing
from wuglab.errors import WuglabError
from wuglab.web.lexicon import paralex
from wuglab.web.lexicon.desk import Desk, Edited
from wuglab.web.lexicon.grid import NO_FORM
from wuglab.web.lexicon.sheet import CELL
from wuglab.web.store.edits import Cell, Decision
from wuglab.web.store.uploads import draft_in

if TYPE_CHECKING:
    from wuglab.studies.inflection.filling.completed import Completed

EXPORTS = ".exports"


@dataclass(frozen=True)
class Snapshot:
    """The input for a question: a `table`, how to read it, and the same `edits` as a list of `answers`."""

    table: Path
    reading: dict[str, Any]
    edits: int = 0
    answers: Path | None = None


def snapshot(desk: Desk) -> Snapshot:
    """The lexicon as it is now. The file stays, so that a result's command can always be repeated."""
    from wuglab.results.writers import write_tsv

    project, edited, lexicon = desk.project, desk.edits(), desk.sheet.lexicon
    if not edited.decisions:
        return Snapshot(project.source, project.reading)
    folder, answers = project.inside(f"edited/{edited.revision}"), f"{project.name}-answers.tsv"
    if not folder.exists():
        with draft_in(folder.parent) as draft:
            table = _confirmed(desk, edited, draft)
            table.rename(draft / (project.name + ("" if table.is_dir() else table.suffix)))
            write_tsv(edited.answers(), draft / answers)
            for file in filter(Path.is_file, draft.rglob("*")):
                flush(file)
            if not folder.exists():
                draft.rename(folder)
    table = next(file for file in folder.iterdir() if file.name != answers)
    reading: dict[str, Any] = {"segments": True} if lexicon.spelling.segments else {}
    if lexicon.origin or desk.is_paralex:
        # The new file is in UTF-8, and has a single sheet unless it was an .xlsx file before.
        same = not desk.is_paralex and project.source.suffix.lower() in (".xlsx", ".xlsm")
        reading = {k: v for k, v in project.reading.items() if k != "encoding" and (same or k != "sheet")}
    else:
        reading |= {"rivals": "none"} | ({"frequency_of": "forms"} if lexicon.frequencies else {})
    return Snapshot(table, reading, len(edited.decisions), folder / answers)


def export(desk: Desk, kind: str) -> Path:
    """`confirmed` has no guesses and no marks. `marked` and `workbook` have both, and `list` has a status."""
    from wuglab.results.writers import write_tsv

    edited, folder = desk.edits(), desk.project.inside(EXPORTS)
    with draft_in(folder) as draft:
        if kind == "confirmed":
            if (file := _confirmed(desk, edited, draft)).is_dir():
                file = Path(shutil.make_archive(str(draft / "package"), "zip", draft, file.name))
        else:
            desk.guesses.wait(edited.revision)
            if (guessed := desk.guesses.result) is None:
                raise WuglabError(desk.guesses.error or "There are no guesses.")
            if kind == "list":
                write_tsv(
                    guessed.result.filled.filter(rank=1).drop("given", "rank"), file := draft / "list.tsv"
                )
            else:
                file = _written(guessed.result._filling.completed(), draft, xlsx=kind == "workbook")
        ending = {"confirmed": "confirmed", "list": "forms"}.get(kind, "with-guesses")
        with replacing(target := folder / f"{desk.project.name}-{ending}{file.suffix}") as place:
            file.rename(place)
    return target


def _changes(desk: Desk, edited: Edited) -> dict[Cell, Decision]:
    """Rejecting a guess changes nothing in the user's table."""
    given = desk.sheet.given(edited.rows.values())
    return {
        cell: decision
        for cell, decision in edited.decisions.items()
        if decision.settled or ((old := given.get((edited.rows[cell], cell[3]))) and old.forms)
    }


def _confirmed(desk: Desk, edited: Edited, folder: Path) -> Path:
    """Write the given and confirmed forms into an empty folder."""
    from wuglab.results.writers import write_tsv
    from wuglab.studies.inflection.filling.completed import Original

    lexicon, decisions = desk.sheet.lexicon, _changes(desk, edited)
    if desk.is_paralex:
        return paralex.write(lexicon, desk.project.source, desk.options, decisions, folder)
    texts = []
    for cell, decision in decisions.items():
        forms = (NO_FORM,) if decision.defective else decision.forms or ("",)
        texts += [(*cell, text) for text in (["/".join(forms)] if lexicon.origin else forms)]
    changes = pl.DataFrame(texts, {**CELL, "text": pl.String}, orient="row")
    lemmas = lexicon.spelling.encode_all(changes["lemma"])
    table = Original.of(lexicon).completed(changes.with_columns(lemmas, shade=pl.lit(None, pl.String)))
    if lexicon.origin or not lexicon.frequencies:
        return _written(table, folder, xlsx=False)
    rows = table.frame()  # A treebank comes back as a list of forms, with their counts.
    counts = lexicon.frequencies.lookup(rows["form"])["frequency"].cast(pl.Int64)
    write_tsv(rows.with_columns(counts), file := folder / "forms.tsv")
    return file


def _written(table: "Completed", folder: Path, xlsx: bool) -> Path:
    table.write(folder, xlsx)
    return next(folder.glob("*.xlsx" if xlsx else "*"))
