"""What the columns of a table hold: from its header, from their look, or from `--columns`."""

import re
import textwrap
from collections.abc import Collection
from dataclasses import dataclass, replace

import polars as pl

from wuglab.data.lexicon.origin import Shape
from wuglab.data.lexicon.states import NOT_AVAILABLE
from wuglab.data.matching.word_list import FREQUENCY_HEADINGS
from wuglab.data.tables.table import Table, field, heading, tidy
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

# For each role, the headings that name it, the surest first.
HEADINGS = {
    "lemma": ("lemma", "lemmas", "lexeme", "headword", "citation_form", "citation"),
    "form": ("form", "forms", "wordform", "word_form", "inflected_form", "inflected", "orth_form", "word"),
    "tags": ("tags", "tag", "features", "feats", "msd", "cell", "tagset", "unimorph"),
    "pos": ("pos", "upos", "part_of_speech"),
    "frequency": FREQUENCY_HEADINGS[:-1],  # N is a tag.
}
# Columns of a wide table that describe the lexeme, and are no cells.
_ABOUT = re.compile(
    r"(^|_)(id|gloss|meaning|translation|english|definition|notes?|comments?|remarks?|source|class|"
    r"conjugation|declension|gender|variants|rank|index|unnamed)(_|$)|^$"
)
_ROLES = (*HEADINGS, "cell", "-")
TAG_LIKE = r"^\w[^;]*;|\w=\w|^\d*[A-Z][A-Z0-9.,:+/()_ -]*$"
_SURELY_TAGS = r"^\w[^;]*;|\w=\w|^(V|N|ADJ)(\.[A-Z]+)?$"
_WITH_POS = r"(^|;) *(V|N|ADJ|VERB|NOUN)(\.[A-Z]+)? *(;|$)"
_NAMES_CELL = r"^\w[^;]*;|\w=\w|(?i:(^|[\d. _])(sg|pl)([. _]|$))"  # V;PST, 1sg, NOM.PL; but not the lemma GO.
_HOW = (
    "Say what the columns hold, as in --columns lemma,form,tags, or name them so in a header. "
    "With a lexeme on each row, it is --columns lemma,cell,cell and so on, with - for a column to skip."
)
_TRANSPOSE = "If each column is a lexeme, transpose the table: a row a lexeme, and a column a cell."


@dataclass(frozen=True)
class Layout:
    """What the columns hold, the last line of the header, and the entries that were found under it."""

    shape: Shape
    roles: list[str]
    header: int | None
    rows: pl.DataFrame


def entries(table: Table, columns: str | None, need_forms: bool = True) -> Layout:
    """One row a form: `line`, `column`, `lemma`, `form`, `tags`, `pos`, `frequency` and two marks of trouble.

    `extra` marks a row with more fields than the table has columns, and `shifted` one whose tags
    seem to have been pushed out of place. A wide table adds `lexeme_frequency`. The other columns that
    have a heading are in the struct `about`.
    """
    header, roles = _given(table, columns) if columns else _inferred(table, need_forms)
    names = table.top[header] if header is not None else []
    body = table.below(header) if header is not None else table
    line = table.rows["line"][header] if header is not None else None
    if "cell" in roles:
        return Layout("wide", roles, line, _wide(body, names, roles))
    missing = [role for role in ("lemma", "form", "tags")[: 3 if need_forms else 1] if role not in roles]
    if missing:
        raise WuglabError(f"{table.name} has no column for the {' or the '.join(missing)}. {_HOW}")
    unused = [name for name, role in zip(names, roles, strict=False) if name and role == "-"]
    if unused and need_forms and not columns:  # They may hold a part of the tags, such as the number.
        log.info("%s: columns not used: %s. --columns changes this.", table.name, ", ".join(unused[:8]))
    return Layout("long", roles, line, _long(body, names, roles))


def _about(names: list[str], roles: list[str]) -> list[pl.Expr]:
    others = {name: field(at) for at, name in enumerate(names) if name and roles[at : at + 1] in ([], ["-"])}
    return [pl.struct(text.alias(name) for name, text in others.items()).alias("about")] if others else []


def named_roles(row: list[str]) -> list[str]:
    """The role that each heading of a row names, or `-`."""
    names = [heading(text) for text in row]
    roles = ["-"] * len(row)
    for role, headings in HEADINGS.items():
        found = next((name for name in headings if name in names), None)
        if found:
            roles[names.index(found)] = role
    return roles


def _given(table: Table, columns: str) -> tuple[int | None, list[str]]:
    roles = [role.strip().lower() or "-" for role in columns.split(",")]
    single = all(roles.count(role) < 2 for role in ("lemma", "form", "pos", "frequency"))
    if not set(roles) <= set(_ROLES) or "lemma" not in roles or not single:
        raise WuglabError(
            f"--columns {columns}: list the columns in order, each as one of {', '.join(_ROLES)}. "
            "One is the lemma, and only tags, cell and - may come twice."
        )
    for place, row in enumerate(table.top):
        if "cell" not in roles:
            if _is_header(table, place):
                return place, roles
        elif len(row) >= len(roles) and all(row[at] for at, role in enumerate(roles) if role == "cell"):
            return place, roles
    if "cell" in roles:
        raise WuglabError(f"{table.name} has no header with the {len(roles)} columns that --columns lists.")
    return None, roles


def _is_header(table: Table, place: int) -> bool:
    """A row that names the lemma's column, unless it is the entry of the English noun *lemma*."""
    row = table.top[place]
    roles = named_roles(row)
    if "lemma" not in roles or (sum(map(bool, row)) < 2 and table.share(1, ".")):
        return False
    if {"form", "tags"} & set(roles):
        return True
    others = replace(table, rows=table.rows.slice(place + 1)) if len(table.rows) > place + 1 else table
    return not any(
        role == "-" and re.search(TAG_LIKE, text) and others.share(at, TAG_LIKE) > 0.5 and not _is_about(text)
        for at, (text, role) in enumerate(zip(row, roles, strict=True))
    )


def _is_about(name: str) -> bool:
    return bool(_ABOUT.search(heading(name))) and not re.search(_SURELY_TAGS, name)


def _inferred(table: Table, need_forms: bool) -> tuple[int | None, list[str]]:
    for place, row in enumerate(table.top):
        if _is_header(table, place):
            roles = named_roles(row)
            is_long = {"form", "tags"} & set(roles) or not need_forms
            return place, roles if is_long else _with_cells(table, place, roles)
    for place, row in enumerate(table.top):
        cells = [column for column, text in enumerate(row) if column and re.search(TAG_LIKE, text)]
        body = table.below(place) if len(cells) > 1 else table
        if len(cells) > 1 and all(body.share(column, TAG_LIKE) < 0.5 for column in cells) and len(body.rows):
            return place, _with_cells(table, place, ["lemma", *named_roles(row)[1:]])
        if cells:
            break
    if table.separator == ";" and table.share(0, " [A-Z.]+$") > 0.5:  # go went V;PST
        raise WuglabError(f"{table.name}: words may hold spaces, so put tabs or commas between the columns.")
    if not table.share(2, ".") and not need_forms:
        return None, ["lemma", "tags"]
    tags = None if table.share(0, _WITH_POS) > 0.5 else _tags_column(table, (2, 1))
    if tags is None:
        line, row = table.rows["line"][0], table.top[0]
        shown = textwrap.shorten(" | ".join(row), 120, placeholder=" …")
        cure = f"{_HOW} {_TRANSPOSE}" if table.share(0, _NAMES_CELL) > 0.5 else _HOW
        raise WuglabError(
            f"{table.name}: cannot tell which column holds the tags. A lexicon has a lemma, a form and "
            f"tags, with tabs or commas between them; line {line} has {len(row)} field(s): {shown}. {cure}"
        )
    return None, ["lemma", "form", "tags"] if tags == 2 else ["lemma", "tags", "form"]


def _tags_column(table: Table, places: Collection[int]) -> int | None:
    """The one column, among these, that looks like tags or else keeps repeating a few values."""
    for pattern in (_WITH_POS, _SURELY_TAGS, TAG_LIKE):
        if alike := [place for place in places if table.share(place, pattern) >= 0.5]:
            return alike[0] if len(alike) == 1 else None
    columns = {place: table.sample.to_series(place) for place in places}
    few = [
        p for p, column in columns.items() if (column != "").any() and 2 * column.n_unique() <= len(column)
    ]
    return few[0] if len(few) == 1 else None


def _with_cells(table: Table, header: int, roles: list[str]) -> list[str]:
    """The roles of a wide table. Where most headings are plainly tags, the others are no cells."""
    row, body = table.top[header], table.below(header)
    cells = [place for place, name in enumerate(row) if roles[place] == "-" and not _is_about(name)]
    sure = [place for place in cells if re.search(_SURELY_TAGS, row[place])]
    cells = sure if 2 * len(sure) > len(cells) else cells
    # A column of page numbers or dates is no cell.
    cells = [place for place in cells if place in sure or body.share(place, r"^\P{L}*\d\P{L}*$") < 1]
    _check_wide(body, row, roles.index("lemma"), cells)
    roles = ["cell" if place in cells else role for place, role in enumerate(roles)]
    unused = [name for name, role in zip(row, roles, strict=True) if name and role == "-"]
    if cells:
        log.info(
            "%s: a row is a lexeme, and the cells are %s%s%s. --columns changes this.",
            table.name,
            ", ".join(row[place] for place in cells[:8]),
            f" and {len(cells) - 8} more" if len(cells) > 8 else "",
            f"; not used: {', '.join(unused[:8])}" if unused else "",
        )
    return roles


def _check_wide(body: Table, names: list[str], lemma: int, cells: list[int]) -> None:
    """Refuse the layouts of printed grammars, which would be read as other paradigms than they show."""
    if body.rows.is_empty():
        return
    if body.share(lemma, _NAMES_CELL) > 0.5 and not any(re.search(_NAMES_CELL, names[at]) for at in cells):
        raise WuglabError(f"{body.name}: the lemmas look like tags, and the headings do not. {_TRANSPOSE}")
    headings = [names[place] for place in cells]
    two_rows = not body.rows.select(field(lemma)).item(0, 0) and len(set(headings)) < len(headings)
    top = body.rows.head(1000)
    for place in range(lemma + 1, len(names)):
        unnamed = not names[place] and 2 * top.select(field(place).str.contains(r"\p{L}").sum()).item() > len(
            top
        )
        if unnamed or (two_rows and headings.count(names[place]) > 1):
            raise WuglabError(
                f"{body.name}: column {place + 1} has no heading of its own. Write the header as one row, "
                "with no merged cells, and head each column with its tags, or with `notes` to skip it."
            )


def _by_role(roles: list[str], role: str) -> pl.Expr:
    fields = [field(place) for place, name in enumerate(roles) if name == role]
    if len(fields) > 1:
        return pl.concat_str(fields, separator=";")
    return fields[0] if fields else pl.lit("")


def _overflow(table: Table, width: int) -> pl.Expr:
    if max(table.rows["fields"].list.len().unique(), default=0) <= width:
        return pl.lit(False)
    return pl.col("fields").list.slice(width).list.join("").str.contains(r"\S")


def _long(table: Table, names: list[str], roles: list[str]) -> pl.DataFrame:
    width, has_header = max(len(roles), len(names)), bool(names)
    columns = {role: _by_role(roles, role) for role in HEADINGS}
    extra = _overflow(table, width)
    if table.separator == ";" and roles[-1] == "tags" and len(roles) == width and roles.count("tags") == 1:
        # go;went;V;PST: the tags were not quoted, but nothing else can follow them.
        rest = pl.col("fields").list.slice(width - 1).list.join(";")
        columns["tags"], extra = tidy(rest).str.strip_chars("; "), pl.lit(False)
    column = pl.lit(table.margin + roles.index("form") + 1 if "form" in roles else None, pl.UInt16)
    rows = table.rows.select("line", *_about(names, roles), column=column, **columns, extra=extra)
    odd = ~pl.col("tags").str.contains(TAG_LIKE)
    shifted = pl.col("extra") & (odd | pl.lit(table.separator != "\t" and has_header))
    if not has_header and "tags" in roles and table.share(roles.index("tags"), TAG_LIKE) >= 0.6:
        # A header in words that we do not know, or a row in the other order.
        first = (pl.int_range(pl.len()) == (pl.col("tags") != "").arg_max()) & odd
        alone = (pl.col("tags") == pl.col("tags").filter(pl.col("tags") != "").first()).sum() == 1
        shifted |= (first & alone) | (odd & (pl.col("tags") != "") & pl.col("form").str.contains(r"^\w+;\w"))
    return rows.with_columns(shifted=shifted)


def _wide(table: Table, names: list[str], roles: list[str]) -> pl.DataFrame:
    cells = [place for place, role in enumerate(roles) if role == "cell"]
    extra = _overflow(table, max(len(names), len(roles)))
    rows = table.rows.select(
        "line",
        *_about(names, roles),
        column=pl.lit([table.margin + place + 1 for place in cells], pl.List(pl.UInt16)),
        lemma=_by_role(roles, "lemma"),
        pos=_by_role(roles, "pos"),
        form=pl.col("fields").list.gather(cells, null_on_oob=True),
        tags=pl.lit([names[place] for place in cells]),
        frequency=pl.lit(""),
        lexeme_frequency=_by_role(roles, "frequency"),
        extra=extra,
        shifted=extra,
    )
    form = tidy(pl.col("form")).str.replace(NOT_AVAILABLE, "?")
    return rows.explode("form", "tags", "column").with_columns(form)
