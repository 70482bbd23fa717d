"""Finds the header of a table, and so the roles of its columns: by their names, their look or `--columns`."""

import re
from dataclasses import replace

from wuglab.data.lexicon.layouts.headings import (
    CELL_NAME,
    HEADINGS,
    SURELY_TAGS,
    TAG_LIKE,
    Header,
    is_about,
    named_roles,
    names_cell,
    names_feature,
    resembles,
)
from wuglab.data.lexicon.layouts.long import roles_by_look, with_features
from wuglab.data.lexicon.layouts.wide import stacked, wide_header
from wuglab.data.tables.table import Table
from wuglab.errors import WuglabError

# The heading of the lemmas in many languages, such as Infinitiv, verbo or лемма.
_LEMMA_HEADING = re.compile(r"(?i)^(infinit|lemm?a|lemme|lex[eè]m|verb|инфинитив|лемма|глагол)")
_ROLES = (*HEADINGS, "cell", "-")


def given_header(table: Table, columns: str) -> Header:
    roles = [role.strip().lower() or "-" for role in columns.split(",")]
    single = all(roles.count(role) < 2 for role in ("lemma", "form", "pos", "frequency"))
    if not set(roles) <= set(_ROLES) or "lemma" not in roles or not single:
        raise WuglabError(
            f"`--columns {columns}`: list the columns in order, each as one of {', '.join(_ROLES)}. "
            "One column must be the lemma. Only tags, cell and - may come more than once."
        )
    cells = [place for place, role in enumerate(roles) if role == "cell"]
    for place, row in enumerate(table.top):
        if not cells and names_lemma(table, place):
            return Header(roles, row, place)
        if cells and len(row) > roles.index("lemma") and sum(map(bool, row)) >= min(len(cells), 2):
            last, names = stacked(table, place, roles.index("lemma"))
            if len(names) >= len(roles) and all(names[at] for at in cells):
                return Header(roles, names, last)
    if cells:
        raise WuglabError(f"{table.name} has no header with the {len(roles)} columns that --columns lists.")
    return Header(roles, [])


def find_header(table: Table, need_forms: bool) -> Header:
    for place, row in enumerate(table.top):
        if names_lemma(table, place):
            header = Header(named_roles(row), row, place)
            if {"form", "tags"} & set(header.roles) or not need_forms:
                return with_features(table.below(place), header)
            return wide_header(table, place, header.roles.index("lemma"))
        if _heads_cells(table, place):
            return wide_header(table, place, _lemma_column(row, table.below(place)))
    return Header(roles_by_look(table, need_forms), [])


def names_lemma(table: Table, place: int) -> bool:
    """A row that names the lemma's column, unless it is the entry of the English noun *lemma*."""
    row = table.top[place]
    roles = named_roles(row)
    if "lemma" not in roles or (sum(map(bool, row)) < 2 and table.share(1, ".")):
        return False
    if {"form", "tags"} & set(roles):
        return True
    others = replace(table, rows=table.rows.slice(place + 1)) if len(table.rows) > place + 1 else table
    return not any(
        role == "-" and re.search(TAG_LIKE, text) and others.share(at, TAG_LIKE) > 0.5 and not is_about(text)
        for at, (text, role) in enumerate(zip(row, roles, strict=True))
    )


def _heads_cells(table: Table, place: int) -> bool:
    """Whether this row heads a wide table, although it does not call any column the lemma."""
    row, under = table.top[place], table.top[place + 1 : place + 4]
    if not under or sum(map(bool, row)) < 2 or any("lemma" in named_roles(other) for other in under[:2]):
        return False
    if any(re.search(SURELY_TAGS, text) for above in table.top[:place] for text in above[1:]):
        return False
    body = replace(table, rows=table.rows.slice(place + 1))
    cells = [at for at, text in enumerate(row) if at and (re.search(TAG_LIKE, text) or names_cell(text))]
    cells = [at for at in cells if not names_feature(row[at])]
    if any(body.share(at, f"{TAG_LIKE}|{CELL_NAME}") > 0.5 for at in cells[:10]) and len(body.rows) > 3:
        return False  # Tags above tags: this is an entry of a long table.
    last, names = stacked(table, place, 0)
    body = table.below(last)
    if body.rows.is_empty() or any(body.share(at, f"{TAG_LIKE}|{CELL_NAME}") >= 0.5 for at in cells[:10]):
        return False
    if len(cells) > 1 or (cells and len(names) == 2 and names_cell(row[1])):
        return True
    # The headings are in words that we do not know. An empty corner or a second row still shows a header.
    alike = [any(resembles(own[0], form) for form in own[1:]) for own in body.top]
    has_tags = any(body.share(at, TAG_LIKE) > 0.5 for at in range(1, body.width))
    only_titles = all(sum(map(bool, above)) < 2 for above in table.top[:place])
    is_header = last > place or not row[0] or (only_titles and _unlike_entries(row, body))
    return is_header and 2 * sum(alike) > len(alike) and not has_tags


def _unlike_entries(row: list[str], body: Table) -> bool:
    """Whether a first row is a header, and not a suppletive lexeme, above a row for each lexeme."""
    lemmas = [own[0] for own in body.top]
    if 2 * len(set(lemmas)) <= len(lemmas):
        return False
    marked = r"^\p{Lu}|\d|\."
    looks = [(text[:1].isupper() or not text.replace(" ", "").isalpha()) for text in row]
    differ = sum(look and body.share(at, marked) < 0.2 for at, look in enumerate(looks))
    alike = sum(resembles(row[0], text) for text in row[1:])
    return 2 * alike < len(row) - 1 and (bool(_LEMMA_HEADING.match(row[0])) or 2 * differ > len(row))


def _lemma_column(row: list[str], body: Table) -> int:
    """The first column, unless that is an identifier or a gloss and another stands before the cells."""
    if not row[0] and body.share(0, r"^\D+$") > 0.5:  # An empty corner above words, not above row numbers.
        return 0
    for place, name in enumerate(row):
        if place and re.search(TAG_LIKE, name) and not is_about(name):
            break
        if not is_about(name) and body.share(place, r"^\d+\.?$") < 0.9:
            return place if not (place and names_cell(name)) or name.casefold() == "infinitive" else 0
    return 0
