"""Wide tables: a row is a lexeme, and a column is a cell. The header may have several rows."""

import re
from dataclasses import replace
from itertools import combinations, zip_longest
from statistics import fmean

import polars as pl

from wuglab.data.lexicon.layouts.headings import (
    CELL_NAME,
    LEMMA_WORDS,
    SURELY_TAGS,
    Header,
    is_about,
    named_roles,
    names_cell,
    names_feature,
    resembles,
)
from wuglab.data.lexicon.layouts.long import joined_features, varies_in_lexemes, with_lemma_filled_down
from wuglab.data.tables.table import Table, field, heading, tidy
from wuglab.data.tables.workbook import column_letters
from wuglab.errors import WuglabError

_HEADER_ROWS = 4
_NUMBER = r"^\P{L}*\d\P{L}*$"
_NAMES_LEXEME = re.compile(r"gloss|meaning|translation|english|(^|_)id$")
_TELLS_HOMONYMS = re.compile(r"gloss|meaning|translation|english|definition|gender|class|conjugation|declen")


def stacked(table: Table, place: int, lemma: int) -> tuple[int, list[str]]:
    """The last row of the header that has its lemma's heading at `place`, and the names of the columns.

    `present` above `singular` gives `present;singular`. A merged cell has its text in its first column only.
    """
    top, rows, last = table.top, [table.top[place]], place
    for above in reversed(top[max(place - _HEADER_ROWS + 1, 0) : place]):
        if not _parts_columns([above, *rows], rows, lemma):
            break
        rows.insert(0, above)
    for below in top[place + 1 : min(place + _HEADER_ROWS, len(top) - 1)]:
        if not _continues(rows, below, lemma):
            break
        only_explains = all(re.search(SURELY_TAGS, name) for name in _cell_names(rows, lemma))
        if _parts_columns([*rows, below], rows, lemma) or not only_explains:
            rows.append(below)
        last += 1
    names = _joined(rows, lemma)
    names[lemma] = top[place][lemma]
    return last, [re.sub(r"\s*\n\s*", " ", name) for name in names]  # A heading may be typed on two lines.


def _continues(rows: list[list[str]], row: list[str], lemma: int) -> bool:
    """Whether a row is more of the header, and not the first lexeme."""
    word, texts = "".join(row[lemma : lemma + 1]), [text for text in row[lemma + 1 :] if text]
    texts = [text for text in texts if not is_about(text)]
    if not texts or (any(resembles(word, text) for text in texts) and heading(word) not in LEMMA_WORDS):
        return False
    parts = _parts_columns([*rows, row], rows, lemma)
    if all(map(names_cell, texts)):
        return parts or not word or heading(word) in (*LEMMA_WORDS, "lemma")
    return parts and (not word or 2 * len(set(texts)) <= len(texts))


def _parts_columns(more: list[list[str]], fewer: list[list[str]], lemma: int) -> bool:
    """Whether one more row of headings tells apart columns that had the same name or none."""
    return len(set(_cell_names(more, lemma))) > len(set(_cell_names(fewer, lemma)))


def _cell_names(rows: list[list[str]], lemma: int) -> list[str]:
    return [name for name in _joined(rows, lemma)[lemma + 1 :] if not is_about(name)]


def _joined(rows: list[list[str]], lemma: int) -> list[str]:
    columns = [list(column) for column in zip_longest(*rows, fillvalue="")]
    for left, column in zip(columns[lemma + 1 :], columns[lemma + 2 :], strict=False):
        lowest = max((level for level, text in enumerate(column) if text), default=0)
        if is_about(column[lowest]) or named_roles([column[lowest]]) != ["-"]:
            continue
        for level in range(lowest):
            if not column[level] and column[:level] == left[:level]:
                column[level] = left[level]
    return [";".join(dict.fromkeys(filter(None, column))) for column in columns]


def wide_header(table: Table, place: int, lemma: int) -> Header:
    """The roles of a wide table. Where most headings are plainly tags, the others are not cells."""
    last, names = stacked(table, place, lemma)
    roles = [role if role in ("pos", "frequency") else "-" for role in named_roles(names)]
    roles[lemma] = "lemma"
    body = table.below(last)
    cells = [at for at, name in enumerate(names) if roles[at] == "-" and not is_about(name)]
    cells = [at for at in cells if heading(names[at]) not in ("lexeme", "homograph")]
    for at in [at for at in cells if names_feature(names[at]) or body.share(at, CELL_NAME) > 0.9]:
        if varies_in_lexemes(body, lemma, at):  # A row for each tense, with a column for each person.
            roles[at] = "tags"
            cells.remove(at)
    sure = [at for at in cells if re.search(SURELY_TAGS, names[at])]
    if 2 * len(sure) > len(cells):
        cells = [at for at in cells if at in sure or names_cell(names[at])] if last > place else sure
    # A column of page numbers or dates is not a cell.
    cells = [at for at in cells if at in sure or body.share(at, _NUMBER) < 0.9]
    if doubtful := [at for at in cells if at not in sure and not names_cell(names[at])]:
        strangers = _unlike_lemmas(body, lemma, cells)
        cells = [at for at in cells if at not in strangers or at not in doubtful]
    _check_headings(body, names, lemma, cells)
    return Header(["cell" if at in cells else role for at, role in enumerate(roles)], names, last)


def _unlike_lemmas(body: Table, lemma: int, cells: list[int]) -> list[int]:
    """The columns whose words are no more like their own lemmas than like others, as glosses are.

    There are none unless most columns do resemble the lemmas, which may be in another script.
    """
    from rapidfuzz.distance.Indel import normalized_similarity as likeness

    rows = body.rows.gather_every(len(body.rows) // 60 + 1)
    rows = rows.select(field(place).str.to_lowercase().alias(str(place)) for place in (lemma, *cells))
    gains = {}
    for place in cells:
        pairs = [pair for pair in rows[str(lemma), str(place)].rows() if all(pair) and pair[1][-1].isalnum()]
        lemmas = {own for own, _ in pairs}
        if len(lemmas) > 3:
            by_chance = fmean(likeness(other, word) for own, word in pairs for other in lemmas - {own})
            gains[place] = fmean(likeness(*pair) for pair in pairs) - by_chance
    if 2 * sum(gain > 0.2 for gain in gains.values()) <= len(gains):
        return []
    return [place for place, gain in gains.items() if gain < 0.05]


def _check_headings(body: Table, names: list[str], lemma: int, cells: list[int]) -> None:
    """Refuse columns of forms that have no name of their own. They would be lost, or read as one cell."""
    top = body.rows.head(1000)

    def refuse_if(place: int, often: pl.Expr) -> None:
        if 2 * top.select(often.sum()).item() > len(top):
            raise WuglabError(
                f"{body.name}: column {column_letters(body.margin + place + 1)} has no heading of its own. "
                "Head it with the tags of its cell, or with the word notes if it should be skipped."
            )

    for place in range(lemma + 1, len(names)):
        if not names[place]:
            refuse_if(place, field(place).str.contains(r"\p{L}"))
    repeated = [place for place in cells if names.count(names[place]) > 1]
    for one, other in combinations(repeated, 2):
        if names[one] == names[other]:  # A second column may hold the few alternative forms of the first.
            refuse_if(other, (field(one) != field(other)) & (field(one) != "") & (field(other) != ""))


def wide_entries(table: Table, header: Header, overflow: pl.Expr) -> pl.DataFrame:
    """A row with no lemma has a `stand_in`: its gloss, its identifier or its line."""
    cells, lemma, pos = header.places("cell"), header.column("lemma"), header.column("pos")
    of_row = []
    if "tags" in header.roles:
        table, lemma, pos, once = with_lemma_filled_down(table, header)
        of_row = [joined_features(table, header, once).replace("", None).alias("of_row")]
    else:
        table = _without_subheadings(table, lemma, cells)
    identifier = header.identifier(lemma)
    identifier = _by_description(table, header) if identifier is None and not of_row else identifier
    described = [
        field(at).replace("", None)
        for name, at in header.others().items()
        if _NAMES_LEXEME.search(heading(name))
    ]
    rows = table.rows.select(
        "line",
        *header.about(),
        *of_row,
        *([] if identifier is None else [identifier.alias("lexeme")]),
        column=pl.lit([table.margin + place + 1 for place in cells], pl.List(pl.UInt16)),
        lemma=lemma.replace("?", ""),
        stand_in=pl.coalesce(*described, pl.format("line {}", "line")),
        pos=pos,
        form=pl.col("fields").list.gather(cells, null_on_oob=True),
        tags=pl.lit([header.names[place] for place in cells]),
        frequency=pl.lit(""),
        lexeme_frequency=header.column("frequency"),
        extra=overflow,
        shifted=overflow,
    )
    rows = rows.explode("form", "tags", "column").with_columns(tidy(pl.col("form")))
    if of_row:
        both = pl.concat_str("of_row", "tags", separator=";", ignore_nulls=True)
        rows = rows.filter(pl.col("of_row").is_not_null() | (pl.col("form") != ""))
        rows = rows.with_columns(tags=both).drop("of_row")
    return rows.filter((pl.col("lemma") != "") | (pl.col("form") != ""))


def _without_subheadings(table: Table, lemma: pl.Expr, cells: list[int]) -> Table:
    """A row such as `Strong verbs` is no lexeme that waits for its forms, if no lexeme is written like it."""
    phrase = lemma.str.contains(r"^[\p{Lu}\d].* |:$")
    empty = ~pl.col("fields").list.gather(cells, null_on_oob=True).list.join("").str.contains(r"\S")
    phrases = table.rows.filter(phrase).select(empty=empty)["empty"]
    if phrases.is_empty() or not phrases.all() or 2 * len(phrases) > len(table.rows):
        return table
    return replace(table, rows=table.rows.filter(~phrase))


def _by_description(table: Table, header: Header) -> pl.Expr | None:
    """Two rows with one lemma are homonyms if their glosses, genders or classes differ."""
    telling = [at for name, at in header.others().items() if _TELLS_HOMONYMS.search(heading(name))]
    if not telling:
        return None
    texts = [field(place).replace("", None).forward_fill().backward_fill().over("lemma") for place in telling]
    rows = table.rows.with_columns(lemma=header.column("lemma"))
    rows = rows.select("lemma", text=pl.concat_str(texts, separator=", ", ignore_nulls=True))
    several = pl.col("text").n_unique().over("lemma") > 1
    if not rows.select(several.any()).item():
        return None
    return pl.lit(
        rows.select(
            pl.when(several).then(pl.format("{} ({})", "lemma", "text")).otherwise("lemma")
        ).to_series()
    )
