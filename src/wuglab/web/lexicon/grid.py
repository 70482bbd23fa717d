"""What the grid shows in each cell, and what the user's actions do to one."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from wuglab.data.io import limits
from wuglab.data.lexicon.rivals import part_rivals
from wuglab.data.lexicon.states import mark_states
from wuglab.data.options import ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.errors import WuglabError
from wuglab.web.lexicon.desk import Desk
from wuglab.web.lexicon.sheet import Given, in_rows
from wuglab.web.store.edits import Cell, Decision

NO_FORM = "—"
Row = dict[str, Any]


@dataclass(frozen=True)
class Shown:
    """One cell. A cell has no `place` if the user's table has no field for it, and can get none."""

    cell: Cell
    given: Given | None
    decision: Decision | None
    guesses: list[Row]
    suspects: list[Row]
    place: bool

    @property
    def known(self) -> Decision | Given:
        return self.decision or self.given or Decision()

    @property
    def kind(self) -> str:
        if self.known.forms or self.known.defective:
            return "confirmed" if self.decision else "suspect" if self.suspects else "given"
        return "closed" if not self.place else "guess" if self.guesses else "gap"

    @property
    def forms(self) -> tuple[str, ...]:
        return (self.guesses[0]["form"],) if self.kind == "guess" else self.known.forms

    @property
    def text(self) -> str:
        return NO_FORM if self.known.defective else "/".join(self.forms)


def view(desk: Desk, pos: str, search: str, show: str) -> pl.Series:
    """The rows of a part of speech that a filter leaves. An edit never takes its row out of the view."""
    lexemes = desk.sheet.lexemes.filter(pos=pos)
    if search := search.strip():
        lexemes = in_rows(lexemes, desk.sheet.matching(search))
    if show == "suspects":
        lexemes = in_rows(lexemes, [] if desk.suspects.result is None else desk.suspects.result["row"])
    elif show in ("guesses", "edits"):
        rows = list(desk.edits().rows.values())
        if show == "guesses" and (guessed := desk.guesses.result):
            rows += guessed.forms["row"].unique().to_list()
        lexemes = in_rows(lexemes, rows)
    return lexemes["row"]


def cells(desk: Desk, rows: Sequence[int]) -> dict[int, dict[str, Shown]]:
    """Each cell of these rows, by its tags. An edit shows at once, even while the guesses are behind."""
    sheet, decisions, guessed = desk.sheet, desk.edits().decisions, desk.guesses.result
    given = sheet.given(rows)
    guesses = _by_cell(guessed.forms if guessed else None, rows)
    suspects = _by_cell(desk.suspects.result, rows)
    found: dict[int, dict[str, Shown]] = {}
    for lexeme in map(sheet.lexeme, rows):
        found[row := lexeme["row"]] = {}
        for tags in sheet.columns[lexeme["pos"]]:
            cell, at = (lexeme["lemma"], lexeme["pos"], lexeme["homonym"], tags), (row, tags)
            decision = decisions.get(cell)
            left = [one for one in guesses[at] if not decision or one["form"] not in decision.rejected]
            found[row][tags] = Shown(
                cell, given.get(at), decision, left, suspects[at], sheet.is_list or at in given
            )
    return found


def _by_cell(table: pl.DataFrame | None, rows: Iterable[int]) -> dict[tuple[int, str], list[Row]]:
    found = defaultdict(list)
    for one in [] if table is None else in_rows(table, rows).iter_rows(named=True):
        found[one["row"], one["tags"]].append(one)
    return found


def change(shown: Shown, action: str, text: str, options: ReadOptions) -> Callable[[Decision], Decision]:
    """To `confirm` the text that the user typed or saw, or to `reject` it. An empty text clears the cell."""
    if not shown.place:
        raise WuglabError("Your table has no field for this cell of this word.")
    forms, defective = (
        (shown.forms, shown.known.defective) if text == shown.text else _read(text, shown, options)
    )
    if action == "confirm" and (forms or defective):
        return lambda last: Decision(
            forms, defective, tuple(word for word in last.rejected if word not in forms)
        )
    wrong = (*(forms if action == "reject" else ()), *(shown.given.forms if shown.given else ()))
    if shown.given and shown.given.defective:
        raise WuglabError("Your table says that this form does not exist. If it does, type it.")
    return lambda last: Decision(rejected=tuple(dict.fromkeys([*last.rejected, *wrong])))


def _read(text: str, shown: Shown, options: ReadOptions) -> tuple[tuple[str, ...], bool]:
    """Typed text means what it would mean in the user's table."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in text):
        raise WuglabError("The form has a control character in it. Type it again.")
    limits.refuse_past(limits.WORD_LENGTH, len(text), "The form", "characters", "Give one word.")
    field = pl.DataFrame({"line": 1, "lemma": shown.cell[0], "form": text, "frequency": ""})
    findings = Findings("The form")
    rows = mark_states(part_rivals(field, options, findings, wide=True), findings)
    forms = tuple(rows["form"].drop_nulls().unique(maintain_order=True))
    return forms, not forms and "defective" in rows["state"]
