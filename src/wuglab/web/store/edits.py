"""The user's decisions on cells, in the order that they were made. Undoing one marks it, and deletes nothing.

An edit `stands`, is `undone`, or was `dropped` because another edit followed its undoing.
"""

import json
import sqlite3
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from wuglab.errors import WuglabError
from wuglab.web.store.project import Project

Cell = tuple[str, str, int, str]
_CELL = "lemma, pos, homonym, tags"


@dataclass(frozen=True)
class Decision:
    """It replaces what the table has in a cell. With no `forms`, the cell is `defective` or else a gap."""

    forms: tuple[str, ...] = ()
    defective: bool = False
    rejected: tuple[str, ...] = ()

    @property
    def settled(self) -> bool:
        return bool(self.forms) or self.defective


@dataclass(frozen=True)
class Edits:
    """The last decision on each cell."""

    revision: int
    decisions: dict[Cell, Decision]
    can_redo: bool


def load(project: Project) -> Edits:
    with project.database() as database:
        revision = database.execute("SELECT revision FROM project").fetchone()[0]
        rows = database.execute("SELECT * FROM edits WHERE standing = 'stands' ORDER BY step").fetchall()
        undone = database.execute("SELECT 1 FROM edits WHERE standing = 'undone'").fetchone()
    return Edits(revision, {_cell(row): _decision(row) for row in rows}, bool(undone))


def record(
    project: Project, changes: Mapping[Cell, Callable[[Decision], Decision]], tab: str, seen: int
) -> None:
    """Save one step. A change gets the cell's last decision. `seen` is the revision that the tab shows."""
    with project.database(write=True) as database:
        revision = _next_revision(database)
        database.execute("UPDATE edits SET standing = 'dropped' WHERE standing = 'undone'")
        for cell, change in changes.items():
            query = f"SELECT * FROM edits WHERE ({_CELL}) = (?, ?, ?, ?) ORDER BY step"
            earlier = database.execute(query, cell).fetchall()
            if any(row["revision"] > seen and row["tab"] != tab for row in earlier):
                raise WuglabError(
                    f"This cell of “{cell[0]}” has just been changed in another tab, so your edit was "
                    "not made. Look at it again."
                )
            standing = [_decision(row) for row in earlier if row["standing"] == "stands"]
            new = change(standing[-1] if standing else Decision())
            forms, rejected = (json.dumps(words, ensure_ascii=False) for words in (new.forms, new.rejected))
            database.execute(
                "INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?, 'stands', ?, ?, ?)",
                (revision, *cell, forms, new.defective, rejected, revision, tab, time.time()),
            )


def undo(project: Project, tab: str) -> list[Cell]:
    return _turn(project, tab, "max", "stands", "undone")


def redo(project: Project, tab: str) -> list[Cell]:
    return _turn(project, tab, "min", "undone", "stands")


def _turn(project: Project, tab: str, end: str, old: str, new: str) -> list[Cell]:
    with project.database(write=True) as database:
        step = database.execute(f"SELECT {end}(step) FROM edits WHERE standing = ?", [old]).fetchone()[0]
        if step is not None:
            values = (new, _next_revision(database), tab, step)
            database.execute("UPDATE edits SET standing = ?, revision = ?, tab = ? WHERE step = ?", values)
        return [_cell(row) for row in database.execute("SELECT * FROM edits WHERE step = ?", [step])]


def _next_revision(database: sqlite3.Connection) -> int:
    database.execute("UPDATE project SET revision = revision + 1")
    return int(database.execute("SELECT revision FROM project").fetchone()[0])


def _cell(row: sqlite3.Row) -> Cell:
    return row["lemma"], row["pos"], row["homonym"], row["tags"]


def _decision(row: sqlite3.Row) -> Decision:
    return Decision(
        tuple(json.loads(row["forms"])), bool(row["defective"]), tuple(json.loads(row["rejected"]))
    )
