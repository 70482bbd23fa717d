"""A project: one lexicon or treebank, with the user's edits and results, in a folder of its own.

What changes is in one SQLite file, so a change is saved whole or not at all, even with two workbenches open.
"""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from wuglab.errors import WuglabError

FORMAT = 1
DATABASE = "project.sqlite"
_TABLES = f"""
BEGIN;
PRAGMA user_version = {FORMAT};
CREATE TABLE project (identity TEXT, name TEXT, source TEXT, reading TEXT, revision INTEGER);
CREATE TABLE edits (
    step INTEGER, lemma TEXT, pos TEXT, homonym INTEGER, tags TEXT, forms TEXT, defective INTEGER,
    rejected TEXT, standing TEXT, revision INTEGER, tab TEXT, time REAL
);
CREATE TABLE jobs (
    number INTEGER PRIMARY KEY, question TEXT, call TEXT, edits INTEGER, after INTEGER, state TEXT,
    stage TEXT, share REAL, headline TEXT, error TEXT, notes TEXT, asked REAL, started REAL, ended REAL
);
COMMIT;
"""


class Missing(WuglabError):
    """An address that leads to nothing."""


class Project:
    """`source` is the file as it came in, and `reading` the user's answers on how to read it.

    `revision` counts the changes to the lexicon. All are as they were when the project was opened.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with self.database() as database:
            if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise WuglabError(
                    f"The project {folder.name} was saved by a newer wuglab. Upgrade to open it."
                )
            row = database.execute("SELECT * FROM project").fetchone()
        self.identity: str = row["identity"]
        self.name: str = row["name"]
        self.source = self.inside(row["source"])
        self.reading: dict[str, Any] = json.loads(row["reading"])
        self.revision: int = row["revision"]

    @staticmethod
    def create(folder: Path, name: str, source: Path, reading: Mapping[str, Any]) -> None:
        with closing(sqlite3.connect(folder / DATABASE)) as database, database:
            database.executescript(_TABLES)
            row = (secrets.token_hex(8), name, source.relative_to(folder).as_posix(), json.dumps(reading))
            database.execute("INSERT INTO project VALUES (?, ?, ?, ?, 0)", row)

    @contextmanager
    def database(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """One transaction. It is on the disk when the block ends."""
        address = f"{(self.folder / DATABASE).as_uri()}?mode=rw"
        try:
            with closing(sqlite3.connect(address, timeout=30, uri=True)) as database, database:
                database.row_factory = sqlite3.Row
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                yield database
        except sqlite3.DatabaseError as error:
            what = "saved, so this change was not made" if write else "opened"
            raise WuglabError(f"The project {self.folder.name} could not be {what}: {error}.") from error

    def inside(self, name: str | Path) -> Path:
        """A place in the project. Neither `..` nor a link leads out of it."""
        path = (self.folder / name).resolve() if "\0" not in str(name) else Path()
        if not path.is_relative_to(self.folder):
            raise Missing("There is no such file in this project.")
        return path

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def read_with(self, reading: Mapping[str, Any]) -> None:
        with self.database(write=True) as database:
            database.execute("UPDATE project SET reading = ?, revision = revision + 1", [json.dumps(reading)])

    @property
    def changed(self) -> float:
        return (self.folder / DATABASE).stat().st_mtime
