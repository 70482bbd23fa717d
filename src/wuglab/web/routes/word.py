"""Try a word: the forms that the lexicon leads one to expect, and the reasons."""

from itertools import groupby
from typing import Any

from starlette.responses import Response

import wuglab
from wuglab.data.grammar.names import cell_names, pos_name
from wuglab.data.lexicon.lexemes import with_homonym
from wuglab.report.wording import RULE_NOTATION
from wuglab.web.lexicon.export import snapshot
from wuglab.web.store.jobs import Call
from wuglab.web.visit import Visit


def page(visit: Visit) -> Response:
    sheet = visit.desk.sheet
    parts = {pos: pos_name(pos) for pos in sheet.columns if pos}
    return visit.page(
        "word.html", parts=parts, sample=sheet.lexemes["lemma"][0], spelling=sheet.lexicon.spelling
    )


def forms(visit: Visit) -> Response:
    lemma, pos = visit.query.get("lemma", "").strip(), visit.query.get("pos") or None
    edited = snapshot(visit.desk)
    result = wuglab.explain(visit.desk.as_commands_read(edited.table, edited.reading), lemma, pos=pos)
    paradigms = []
    for (part, homonym), rows in groupby(with_homonym(result.forms).to_dicts(), _lexeme):
        cells = {tags: list(own) for tags, own in groupby(rows, lambda row: row["tags"])}
        title = pos_name(part).capitalize() + (f", homonym {homonym}" if homonym > 1 else "")
        paradigms.append((title, [(name, cells[tags]) for tags, name in cell_names(cells).items()]))
    call = Call(
        "explain", [visit.project.name_of(edited.table)], edited.reading | ({"pos": pos} if pos else {})
    )
    command = call.command(visit.project, words=[lemma])
    return visit.page(
        "forms.html", result=result, paradigms=paradigms, notation=RULE_NOTATION, command=command
    )


def _lexeme(row: dict[str, Any]) -> tuple[str, int]:
    return row["pos"], row["homonym"]
