"""The lexicon with its edits, as a file in the layout that came in."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.data.io.atomic import flush, replacing
from wuglab.errors import WuglabError
from wuglab.web.lexicon.desk import Desk, Edited
from wuglab.web.lexicon.grid import NO_FORM
from wuglab.web.lexicon.sheet import CELL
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
    folder = project.inside(f"edited/{edited.revision}")
    if not folder.exists():
        with draft_in(folder.parent) as draft:
            table = _written(_confirmed(desk, edited), draft, xlsx=False)
            flush(table.rename(draft / f"{project.name}{table.suffix}"))
            write_tsv(edited.answers(), draft / f"{project.name}-answers.tsv")
            flush(draft / f"{project.name}-answers.tsv")
            if not folder.exists():
                draft.rename(folder)
    table = next(file for file in folder.iterdir() if file.stem == project.name)
    reading = {"segments": True} if lexicon.spelling.segments else {}
    if lexicon.origin:  # The new file is in UTF-8, and has a single sheet unless it was an .xlsx file before.
        same = project.source.suffix.lower() in (".xlsx", ".xlsm")
        reading = {k: v for k, v in project.reading.items() if k != "encoding" and (same or k != "sheet")}
    return Snapshot(table, reading, len(edited.decisions), folder / f"{project.name}-answers.tsv")


def export(desk: Desk, kind: str) -> Path:
    """`confirmed` has no guesses and no marks. `marked` and `workbook` have both, and `list` has a status."""
    from wuglab.results.writers import write_tsv

    edited, folder = desk.edits(), desk.project.inside(EXPORTS)
    with draft_in(folder) as draft:
        if kind == "confirmed":
            file = _written(_confirmed(desk, edited), draft, xlsx=False)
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


def _confirmed(desk: Desk, edited: Edited) -> "Completed":
    from wuglab.studies.inflection.filling.completed import Original

    lexicon, given = desk.sheet.lexicon, desk.sheet.given(edited.rows.values())
    texts = [
        (*cell, NO_FORM if decision.defective else "/".join(decision.forms))
        for cell, decision in edited.decisions.items()
        if decision.settled or ((old := given.get((edited.rows[cell], cell[3]))) and old.forms)
    ]
    changes = pl.DataFrame(texts, {**CELL, "text": pl.String}, orient="row")
    lemmas = lexicon.spelling.encode_all(changes["lemma"])
    return Original.of(lexicon).completed(changes.with_columns(lemmas, shade=pl.lit(None, pl.String)))


def _written(table: "Completed", folder: Path, xlsx: bool) -> Path:
    table.write(folder, xlsx)
    return next(folder.glob("*.xlsx" if xlsx else "*"))
