"""The grid of paradigms: its page, the rows that are in sight, and the user's edits."""

import json
from typing import Any
from urllib.parse import quote

import polars as pl
from starlette.responses import FileResponse, Response

from wuglab.data.grammar.names import pos_name
from wuglab.data.tables.workbook import column_letters
from wuglab.errors import WuglabError
from wuglab.web.lexicon import export as exports
from wuglab.web.lexicon import grid
from wuglab.web.lexicon.desk import Desk, Edited
from wuglab.web.lexicon.grid import Shown
from wuglab.web.store import edits
from wuglab.web.store.edits import Cell
from wuglab.web.store.project import Missing
from wuglab.web.visit import Visit

_MOST_ROWS = 200
_QUESTIONS = 3
_PATIENCE = 1.0  # Seconds for which a request waits for new guesses.


def page(visit: Visit) -> Response:
    sheet = visit.desk.sheet
    visit.desk.guesses.want(visit.desk.edits().revision)
    layout = {
        "columns": [[pos, list(names.items())] for pos, names in sheet.columns.items()],
        "reading": _reading(visit),
    }
    parts = {pos: pos_name(pos) or "other words" for pos in sheet.columns}
    return visit.page(
        "lexicon.html",
        layout=json.dumps(layout),
        parts=parts,
        origin=sheet.lexicon.origin,
        paralex=visit.desk.is_paralex,
    )


def state(visit: Visit) -> dict[str, Any]:
    """`version` changes whenever a cell may look different."""
    desk = visit.desk
    desk.guesses.wait(desk.edits().revision, _PATIENCE if visit.number("wait") else 0)
    edited, stamp, busy = desk.edits(), desk.guesses.stamp, desk.guesses.busy
    version = f"{edited.revision} {stamp} {desk.suspects.stamp}"
    return {
        "version": version,
        "reading": _reading(visit),
        "guessing": busy or stamp < edited.revision,
        "undo": bool(edited.decisions or edited.idle),
        "redo": edited.can_redo,
        "summary": visit.render("summary.html", desk=desk, edited=edited, **_open_cells(desk, edited)),
        "next": visit.render(
            "next.html", asks=_asks(desk, edited), check=_named(desk, _unchecked(desk, edited)[:1])
        ),
    }


def rows(visit: Visit) -> dict[str, Any]:
    from wuglab.studies.inflection.filling.completed import BANDS

    def brief(shown: Shown) -> list[str]:
        if shown.kind != "guess":
            return [shown.text, shown.kind]
        chance = shown.guesses[0]["probability"]
        return [shown.text, shown.kind, next(name for name, least in BANDS.items() if chance >= least)]

    desk, revision, view = visit.desk, visit.desk.edits().revision, _view(visit)
    chosen = view.slice(visit.number("start"), min(visit.number("count"), _MOST_ROWS)).to_list()
    found = [
        desk.sheet.lexeme(row) | {"cells": [brief(shown) for shown in cells.values()]}
        for row, cells in grid.cells(desk, chosen).items()
    ]
    return {"total": len(view), "revision": revision, "rows": found}


def cell(visit: Visit) -> Response:
    from wuglab.scoring.suspects import kinds

    row = visit.number("row")
    shown = _shown(visit, row, [visit.query.get("tags", "")])[0]
    return visit.page(
        "cell.html",
        shown=shown,
        kinds=kinds,
        letters=column_letters,
        sheet=visit.desk.sheet,
    )


def place(visit: Visit) -> dict[str, Any]:
    """Where a row stands in the view, if it is in it."""
    return {"index": _view(visit).index_of(visit.number("row"))}


def edit(visit: Visit) -> dict[str, Any]:
    """One step: the same action on some `cells` of a row, each with the text that the user saw or typed."""
    form, desk = visit.form, visit.desk
    if form.get("reading") != _reading(visit):
        raise WuglabError("The table is now read in another way, so your edit was not made. Reload the page.")
    match form:
        case {
            "row": int(row),
            "cells": dict(texts),
            "action": "confirm" | "reject" as action,
            "seen": int(seen),
        }:
            changes = {
                shown.cell: grid.change(shown, action, str(texts[shown.cell[3]]), desk.options)
                for shown in _shown(visit, row, list(texts))
            }
        case _:
            raise WuglabError("The page sent an edit that cannot be read. Reload the page.")
    edits.record(visit.project, changes, str(form.get("tab")), seen)
    return _after(desk, list(changes))


def undo(visit: Visit) -> dict[str, Any]:
    return _after(visit.desk, edits.undo(visit.project, str(visit.form.get("tab"))))


def redo(visit: Visit) -> dict[str, Any]:
    return _after(visit.desk, edits.redo(visit.project, str(visit.form.get("tab"))))


def export(visit: Visit) -> dict[str, Any]:
    file = exports.export(visit.desk, str(visit.form.get("kind")))
    return {"download": visit.address(f"exports/{quote(file.name)}")}


def exported(visit: Visit) -> Response:
    path = visit.project.inside(f"{exports.EXPORTS}/{visit.path['name']}")
    if not path.is_file() or path.parent.name != exports.EXPORTS:
        raise Missing("There is no such export.")
    return FileResponse(path, filename=path.name, media_type="application/octet-stream")


def _reading(visit: Visit) -> str:
    """What the numbers of the rows depend on."""
    return visit.project.identity + json.dumps(visit.project.reading)


def _view(visit: Visit) -> pl.Series:
    return grid.view(visit.desk, *(visit.query.get(name, "") for name in ("pos", "search", "show")))


def _shown(visit: Visit, row: int, tags: list[str]) -> list[Shown]:
    cells = grid.cells(visit.desk, [row])[row] if 0 <= row < len(visit.desk.sheet.lexemes) else {}
    if not tags or not cells.keys() >= set(tags):
        raise Missing("The lexicon has no such cell. Reload the page.")
    return [cells[one] for one in tags]


def _after(desk: Desk, changed: list[Cell]) -> dict[str, Any]:
    """Start on the new guesses, and name the first cell that changed."""
    desk.guesses.want(desk.edits().revision)
    for (lemma, pos, _, tags), row in desk.sheet.rows_of(changed).items():
        return {
            "cell": {"row": row, "pos": pos, "tags": tags},
            "name": f"{lemma}, {desk.sheet.cell_name(pos, tags)}",
        }
    return {}


def _open_cells(desk: Desk, edited: Edited) -> dict[str, int | None]:
    """How many guesses and suspects are left, or None while they are not known."""
    guessed = desk.guesses.result
    return {
        "guesses": guessed.result.summary["holes"] if guessed else None,
        "suspects": None if desk.suspects.result is None else len(_unchecked(desk, edited)),
    }


def _unchecked(desk: Desk, edited: Edited) -> list[tuple[int, str]]:
    """The suspects that the user has not decided on, likeliest error first."""
    if (suspects := desk.suspects.result) is None:
        return []
    decided = {(row, cell[3]) for cell, row in edited.rows.items()}
    return [at for at in dict.fromkeys(suspects.select("row", "tags").rows()) if at not in decided]


def _asks(desk: Desk, edited: Edited) -> list[dict[str, Any]]:
    if (guessed := desk.guesses.result) is None:
        return []
    settled = {
        (edited.rows[cell], cell[3]) for cell, decision in edited.decisions.items() if decision.settled
    }
    best = guessed.elicit.head(_QUESTIONS + len(settled)).select("row", "tags").rows()
    return _named(desk, [at for at in best if at not in settled][:_QUESTIONS])


def _named(desk: Desk, cells: list[tuple[int, str]]) -> list[dict[str, Any]]:
    found = [desk.sheet.lexeme(row) | {"tags": tags} for row, tags in cells]
    return [one | {"name": desk.sheet.cell_name(one["pos"], one["tags"])} for one in found]
