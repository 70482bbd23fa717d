"""The top of the user's table as it stands, with what each column was taken to hold."""

from dataclasses import dataclass

from wuglab.data.lexicon.layouts.headings import named_roles
from wuglab.data.lexicon.origin import Origin
from wuglab.data.tables.table import read_parts
from wuglab.data.tables.workbook import column_letters
from wuglab.errors import WuglabError
from wuglab.web.lexicon.desk import Desk

ROLES = {
    "-": "something else",
    "lemma": "lemma",
    "form": "form",
    "tags": "tags",
    "cell": "one cell's forms",
    "pos": "part of speech",
    "frequency": "frequency",
}
_ROWS = 10
_COLUMNS = 1000


@dataclass(frozen=True)
class Preview:
    """`rows` are the first lines that are not blank, each with its number."""

    letters: list[str]
    roles: list[str]
    rows: list[tuple[int, list[str]]]


def preview(desk: Desk, origin: Origin | None) -> Preview | None:
    """None if the file cannot be read as a table at all. There is no `origin` if its layout is in doubt."""
    try:
        table = next(read_parts(desk.project.source, desk.options))
    except WuglabError:
        return None
    top = table.top[:_ROWS]
    if (width := max(map(len, top))) > _COLUMNS:
        return None
    if origin:
        roles = [] if origin.shape == "across" else list(origin.roles[table.margin :])
    else:
        roles = desk.options.columns.split(",") if desk.options.columns else named_roles(top[0])
    return Preview(
        [column_letters(table.margin + place + 1) for place in range(width)],
        (roles + ["-"] * width)[:width],
        [(line, row + [""] * (width - len(row))) for line, row in zip(table.rows["line"], top, strict=False)],
    )


def check_roles(roles: list[str]) -> None:
    """Say what is missing in the words of the preview."""
    if not set(roles) <= ROLES.keys() or roles.count("lemma") != 1:
        raise WuglabError("Mark exactly one column as the lemma.")
    for role in ("form", "pos", "frequency"):
        if roles.count(role) > 1:
            cure = f" If each holds the forms of one cell, mark them as “{ROLES['cell']}”." * (role == "form")
            raise WuglabError(f"Only one column can be marked as “{ROLES[role]}”.{cure}")
    if ("cell" in roles) == ("form" in roles) or ("form" in roles) != ("tags" in roles):
        raise WuglabError(
            "If each row has one form, mark the column of the form and that of its tags. If each row has "
            f"a whole paradigm, mark each of its columns as “{ROLES['cell']}”."
        )
