"""How the user's file was read, and the means to say otherwise."""

from dataclasses import replace
from typing import Any

from starlette.responses import Response

from wuglab.data.grammar.names import pos_name
from wuglab.data.options import ReadKeywords, ReadOptions
from wuglab.data.tables.workbook import sheet_names
from wuglab.data.treebank.files import is_treebank
from wuglab.errors import WuglabError
from wuglab.options.declare import declared
from wuglab.web import forms
from wuglab.web.lexicon import grid
from wuglab.web.lexicon import preview as top
from wuglab.web.store.project import Project
from wuglab.web.visit import Visit

_SAMPLE = 4


def preview(visit: Visit) -> Response:
    desk, project = visit.desk, visit.project
    try:
        sheet, error = desk.sheet, None
    except WuglabError as mistake:
        sheet, error = None, mistake
    origin = sheet.lexicon.origin if sheet else None
    is_table = origin is not None or (error is not None and project.source.is_file())
    # A field is shown at once if a message names it, or if the user has set it.
    messages = [note.message for note in desk.notes] + ([error.message] if error else [])
    asked = {option.name for message in messages for option in message.options}
    fields = _fields(project)
    first = [field for field in fields if field.name in {*asked, *project.reading, "sheet"}]
    pos = next(iter(sheet.columns)) if sheet else ""
    return visit.page(
        "table.html",
        sheet=sheet,
        error=error and visit.plain(error.message.text),
        notes=[(visit.plain(note.message.text), note.warning) for note in desk.notes],
        preview=top.preview(desk, origin) if is_table else None,
        roles=top.ROLES,
        first=first,
        others=[field for field in fields if field not in first],
        sample=grid.cells(desk, grid.view(desk, pos, "", "").head(_SAMPLE).to_list()) if sheet else {},
        kinds=[pos_name(pos) for pos in sheet.columns if pos] if sheet else [],
        treebank=sheet is not None and is_treebank(project.source),
    )


def choose(visit: Visit) -> dict[str, Any]:
    """The columns are left to be found unless the user has changed them. Another sheet has other columns."""
    project, form = visit.project, visit.form
    reading = forms.entered(_fields(project), form)
    roles = [str(form[name]) for name in form if name.startswith("column-")]
    changed = ",".join(roles) != form.get("shown") or "columns" in project.reading
    if roles and changed and reading.get("sheet") == project.reading.get("sheet"):
        top.check_roles(roles)
        reading["columns"] = ",".join(roles)
    ReadOptions.of(reading)
    if reading != project.reading:
        project.read_with(reading)
    return {"go": visit.address("table")}


def _fields(project: Project) -> list[forms.Field]:
    sheets = sheet_names(project.source) if project.source.is_file() else []
    options = declared(ReadKeywords)
    del options["columns"]
    if sheets:
        del options["encoding"]
    if len(sheets) > 1:
        options["sheet"] = replace(options["sheet"], choices=tuple(sheets))
    else:
        del options["sheet"]
    return forms.fields(options, project.reading)
