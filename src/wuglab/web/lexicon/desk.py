"""An open project: its lexicon is read once, and its guesses follow the edits."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

import polars as pl

import wuglab
from wuglab.data.lexicon.lexicon import Lexicon, read_lexicon
from wuglab.data.options import ReadOptions
from wuglab.errors import WuglabError
from wuglab.messages import on_command_line
from wuglab.notes import Note, listening
from wuglab.web.lexicon import paralex
from wuglab.web.lexicon.background import Background
from wuglab.web.lexicon.sheet import CELL, Sheet
from wuglab.web.store import edits
from wuglab.web.store.edits import Cell, Decision
from wuglab.web.store.project import Project

if TYPE_CHECKING:
    from wuglab.studies.inflection.filling.fill import FillResult

_GUESSES = 3
_WORTH_A_LOOK = 0.5  # The score from which a suspect is marked.
_ANSWERS = pl.Schema({**CELL, "form": pl.String(), "rejected": pl.Boolean()})


@dataclass(frozen=True)
class Edited:
    """The decisions that apply to the lexicon as it is read now, with their `rows`. The others are `idle`."""

    revision: int
    decisions: Mapping[Cell, Decision]
    rows: Mapping[Cell, int]
    idle: int
    can_redo: bool

    def answers(self) -> pl.DataFrame:
        """The decisions as `fill` takes them."""
        rows = []
        for cell, decision in self.decisions.items():
            words = decision.forms or (("#DEF#",) if decision.defective else decision.rejected)
            rows += [(*cell, word, not decision.settled) for word in words]
        return pl.DataFrame(rows, _ANSWERS, orient="row")


@dataclass(frozen=True)
class Guessed:
    """`forms` are the guesses and `elicit` the cells to ask for, both with their `row`."""

    result: "FillResult"
    forms: pl.DataFrame
    elicit: pl.DataFrame


class Desk:
    """It serves for one way of reading the project's file."""

    def __init__(self, project: Project) -> None:
        self.project, self.options = project, ReadOptions.of(project.reading)
        self.guesses, self.suspects = Background(self._guess), Background(self._audit)
        self.notes: list[Note] = []
        self._lock = RLock()
        self._edited: Edited | None = None
        self._kept: tuple[Path, Lexicon] | None = None

    @property
    def sheet(self) -> Sheet:
        with self._lock:
            if isinstance(read := self._read, WuglabError):
                raise WuglabError(read.message.text)
            return read

    @cached_property
    def _read(self) -> Sheet | WuglabError:
        try:
            with listening(on_command_line) as self.notes:
                return Sheet(read_lexicon(self.project.source, self.options, need_lemmas=False))
        except WuglabError as error:
            return error

    @cached_property
    def is_paralex(self) -> bool:
        return paralex.is_paralex(self.sheet.lexicon, self.project.source, self.options)

    def edits(self) -> Edited:
        """They are looked up each time, since another workbench may have the same project open."""
        revision, known = Project(self.project.folder).revision, self._edited
        if known is None or known.revision != revision:
            saved = edits.load(self.project)
            rows = self.sheet.rows_of(saved.decisions)
            own = {cell: saved.decisions[cell] for cell in rows}
            known = Edited(saved.revision, own, rows, len(saved.decisions) - len(own), saved.can_redo)
            self._edited = known
        return known

    def as_commands_read(self, table: Path, reading: Mapping[str, object]) -> Lexicon:
        """The last such lexicon is kept, and with it whatever was fitted to it."""
        with self._lock:
            if self._kept is None or self._kept[0] != table:
                self._kept = table, read_lexicon(table, ReadOptions.of(reading))
            return self._kept[1]

    def _guess(self) -> Guessed:
        answers, sheet, last = self.edits().answers(), self.sheet, self.guesses.result
        try:
            if last:
                result = last.result.with_answers(answers)
            else:
                result = wuglab.fill(sheet.lexicon, answers=answers, top=_GUESSES)
        finally:
            self.suspects.want(0)  # Not before now, so that the first guesses come soon.
        return Guessed(
            result, sheet.numbered(result.filled.filter(~pl.col("given"))), sheet.numbered(result.elicit)
        )

    def _audit(self) -> pl.DataFrame:
        """The file's own forms are audited once, so the list stays put while the user works through it."""
        found = wuglab.audit(self.sheet.lexicon).suspects
        return self.sheet.numbered(found.filter(pl.col("score") >= _WORTH_A_LOOK))
