"""Long tables: a row is a form. Its tags are in one column, or each feature has a column of its own."""

import re
import textwrap
from collections import Counter
from dataclasses import replace

import polars as pl

from wuglab.data.lexicon.layouts.headings import (
    HOW,
    SURELY_TAGS,
    TAG_LIKE,
    WITH_POS,
    Header,
    is_about,
    mentions_feature,
    resembles,
)
from wuglab.data.tables.table import Table, field, heading, tidy
from wuglab.errors import WuglabError

# In some words these belong to the lexeme, as a noun's gender does, and in others to the form.
_INHERENT = re.compile(r"(^|_)(gender|animacy|aspect)(_|$)")
_YES_OR_NO = {"yes", "no", "true", "false", "y", "+", "0"}
_NO_VALUE = ["-", "–", "—", "_", "NA", "N/A", "n/a"]
_DITTO = ["", '"', "〃", "''", "”"]
_SAMPLE_ROWS = 20_000


def roles_by_look(table: Table, need_forms: bool) -> list[str]:
    """The roles in a table with no header. The lemma comes before the form, unless it plainly does not."""
    if table.separator == ";" and table.share(0, " [A-Z.]+$") > 0.5:  # go went V;PST
        raise WuglabError(f"{table.name}: words may hold spaces, so put tabs or commas between the columns.")
    if not table.share(2, ".") and not need_forms:
        return ["lemma", "tags"]
    # In go;went;V;PST the tags run on to the end of the line.
    places = [1, 2] if table.separator == ";" else list(range(1, min(table.width, 10)))
    if tags_first := table.share(0, WITH_POS) > 0.5:
        for lemma, form in ((1, 2), (2, 1)):
            if _groups_forms(table, lemma, form):
                return ["tags", *({lemma: "lemma", form: "form"}[place] for place in (1, 2))]
    tags = [] if tags_first else _tags_columns(table, places)
    if not tags:
        line, row = table.rows["line"][0], table.top[0]
        shown = textwrap.shorten(" | ".join(row), 120, placeholder=" …")
        raise WuglabError(
            f"{table.name}: cannot tell which column holds the tags. A lexicon has a lemma, a form and "
            f"tags, with tabs or commas between them; line {line} has {len(row)} field(s): {shown}. "
            f"If that line is a header, call the column of lemmas `lemma`. {HOW}"
        )
    others = [place for place in places if place not in tags] or [max(tags) + 1]
    alike = {place: _likeness(table, place) if len(others) > 1 else 1 for place in others}
    form = next(place for place in others if alike[place] >= 0.7 * max(alike.values()))
    lemma, form = (form, 0) if _groups_forms(table, form, 0) else (0, form)
    roles = {lemma: "lemma", form: "form"} | dict.fromkeys(tags, "tags")
    return [roles.get(place, "-") for place in range(max(roles) + 1)]


def _groups_forms(table: Table, lemma: int, form: int) -> bool:
    """Whether each word of the one column goes with several similar words of the other, as a lemma does.

    The dictionaries of taggers and spelling checkers have the form first: went, go, VBD.
    """
    pairs = table.rows.head(_SAMPLE_ROWS).select(lemma=field(lemma), form=field(form))
    pairs = pairs.filter(pl.all_horizontal(pl.all().str.contains(r"\pL")))
    if not 3 < pairs["lemma"].n_unique() <= pairs["form"].n_unique() / 1.5:
        return False
    sample = pairs.gather_every(len(pairs) // 200 + 1).rows()
    return 2 * sum(resembles(*pair) for pair in sample) > len(sample)


def _tags_columns(table: Table, places: list[int]) -> list[int]:
    """The columns that look like tags, or else the one that keeps repeating a few values.

    A gender or a class looks like a tag too, but it is the same in all the rows of a lexeme.
    """
    filled = [place for place in places if 2 * (table.sample[str(place)] != "").sum() > len(table.sample)]
    few = [place for place in filled if _repeats(table.sample[str(place)]) and table.share(place, r"\pL")]
    alike = [place for place in places if table.share(place, TAG_LIKE) >= 0.5 and place in (1, 2, *filled)]
    if len(filled) > 2:
        rows = _whole_lexemes(table, field(0))
        varying = [place for place in sorted({*alike, *few}) if _varies(rows, field(place), ["lemma"])]
        # Forms in capitals look like tags too.
        varying = [place for place in varying if _likeness(table, place) < 0.3]
        sure = [place for place in varying if table.share(place, WITH_POS) >= 0.5]
        if varying:
            parts_of_speech = [place for place in alike if table.share(place, WITH_POS) >= 0.9]
            return sure[:1] or sorted({*varying, *parts_of_speech})
    for pattern in (WITH_POS, SURELY_TAGS, TAG_LIKE):
        if found := [place for place in alike if table.share(place, pattern) >= 0.5]:
            found = [place for place in found if table.share(place, ";") >= 0.5] or found
            return found if len(found) == 1 else []
    return few if len(few) == 1 else []


def _likeness(table: Table, place: int) -> float:
    pairs = table.sample.head(200).select("0", str(place)).rows()
    return sum(resembles(*pair) for pair in pairs) / len(pairs)


def _repeats(values: pl.Series) -> bool:
    return 2 * values.n_unique() <= len(values)


def _whole_lexemes(table: Table, lemma: pl.Expr) -> pl.DataFrame:
    rows = table.rows.with_columns(lemma=lemma.replace("", None).forward_fill())
    lemmas = rows["lemma"].unique(maintain_order=True).gather_every(len(rows) // _SAMPLE_ROWS + 1)
    return rows.filter(pl.col("lemma").is_in(lemmas.implode()))


def _varies(rows: pl.DataFrame, value: pl.Expr, key: list[str]) -> bool:
    """Whether rows with one key often differ in this value. A few homonyms of two genders do not count."""
    groups = rows.with_columns(value=value).group_by(key).agg(pl.len(), pl.col("value").n_unique())
    groups = groups.filter(pl.col("len") > 1)
    return bool(10 * (groups["value"] > 1).sum() > len(groups))


def with_features(body: Table, header: Header) -> Header:
    """Give the role of tags to the columns that hold a feature each, such as `tense` and `number`."""
    others = {at: heading(name) for name, at in header.others().items() if at < len(header.roles)}
    if not others or body.rows.is_empty():
        return header
    rows = _whole_lexemes(body, header.column("lemma"))
    rows = rows.with_columns(pos=header.column("pos"), tags=header.column("tags"))
    key, has_tags, roles = ["lemma", "pos", "tags"], "tags" in header.roles, list(header.roles)
    for place, name in sorted(others.items(), key=lambda item: not mentions_feature(item[1])):
        values = rows.select(field(place)).to_series()
        if values.str.contains(r"^\P{L}*$").all() and values.n_unique() > 5:  # Numbers of rows or of pages.
            continue
        if mentions_feature(name):
            is_feature = not has_tags or _varies(rows, field(place), key)
        elif _INHERENT.search(name):
            is_feature = _varies(rows, field(place), key)
        elif has_tags or is_about(name):
            is_feature = False
        else:
            so_far = pl.concat_str(pl.lit(""), *(field(at) for at in others if roles[at] == "tags"))
            parts_cells = _varies(rows.with_columns(tags=so_far), field(place), key) and _repeats(values)
            is_feature = parts_cells or body.share(place, WITH_POS) > 0.9
        roles[place] = "tags" if is_feature else "-"
    return replace(header, roles=roles)


def long_entries(table: Table, header: Header, overflow: pl.Expr) -> pl.DataFrame:
    roles, tags, extra = header.roles, header.column("tags"), overflow
    table, lemma, pos, once = with_lemma_filled_down(table, header)
    if len(header.places("tags")) > 1:
        tags = joined_features(table, header, once)
    elif table.separator == ";" and roles[-1] == "tags" and len(roles) >= len(header.names):
        # go;went;V;PST: the tags were not quoted, but nothing else can follow them.
        rest = pl.col("fields").list.slice(len(roles) - 1).list.join(";")
        tags, extra = tidy(rest).str.strip_chars("; "), pl.lit(False)
    identifier = header.identifier(lemma)
    rows = table.rows.select(
        "line",
        *header.about(),
        *(
            []
            if identifier is None
            else [(identifier.first().over("run") if once else identifier).alias("lexeme")]
        ),
        column=pl.lit(table.margin + roles.index("form") + 1 if "form" in roles else None, pl.UInt16),
        lemma=lemma,
        form=header.column("form"),
        tags=tags,
        pos=pos,
        frequency=header.column("frequency"),
        extra=extra,
    )
    if once:  # A lemma may have a row to itself, above its forms.
        rows = rows.filter((pl.col("form") != "") | (pl.col("tags") != ""))
    return rows.with_columns(shifted=_shifted(table, header, rows))


def _shifted(table: Table, header: Header, rows: pl.DataFrame) -> pl.Expr:
    """Whether a row's tags seem to have been pushed out of place."""
    tags, spellings = pl.col("tags"), rows["tags"].unique()
    odd = tags.is_in(spellings.filter(~spellings.str.contains(TAG_LIKE)).implode())
    shifted = pl.col("extra") & (odd | pl.lit(table.separator != "\t" and bool(header.names)))
    if not header.names and "tags" in header.roles and table.share(header.places("tags")[0], TAG_LIKE) >= 0.6:
        # A header in words that we do not know, or a row in the other order.
        first = (pl.int_range(pl.len()) == (tags != "").arg_max()) & odd
        alone = (tags == tags.filter(tags != "").first()).sum() == 1
        shifted |= (first & alone) | (odd & (tags != "") & pl.col("form").str.contains(r"^\w+;\w"))
    return shifted


def with_lemma_filled_down(table: Table, header: Header) -> tuple[Table, pl.Expr, pl.Expr, bool]:
    """The table, each row's lemma and part of speech, and whether they had to be taken from a row above."""
    lemma, pos = header.column("lemma"), header.column("pos")
    if not _has_lemma_once(table, lemma):
        return table, lemma, pos, False
    table = replace(table, rows=table.rows.with_columns(run=(~lemma.is_in(_DITTO)).cum_sum()))
    return table, _filled_down(lemma), _filled_down(pos), True


def varies_in_lexemes(table: Table, lemma: int, place: int) -> bool:
    return _varies(_whole_lexemes(table, field(lemma)), field(place), ["lemma"])


def _has_lemma_once(table: Table, lemma: pl.Expr) -> bool:
    """Whether most paradigms have their lemma on their first row only, as merged cells leave it."""
    missing = table.rows.select(lemma.is_in(_DITTO)).to_series()
    runs = int((missing & ~missing.shift(fill_value=True)).sum())
    return 2 * runs > (~missing).sum() and (runs > 1 or missing.sum() > 1)


def _filled_down(column: pl.Expr) -> pl.Expr:
    return pl.when(~column.is_in(_DITTO)).then(column).forward_fill().over("run").fill_null("")


def joined_features(table: Table, header: Header, once: bool) -> pl.Expr:
    """The tags of several columns. A value that does not say whose it is gets its heading: `object(3SG)`."""
    places = header.places("tags")
    columns = [field(place).replace(_NO_VALUE, "") for place in places]
    if once:  # Then a tense may be merged over its persons too. If so, the rows of a paradigm repeat cells.
        merged = [*map(_filled_down, columns[:-1]), columns[-1]]
        cells = [
            table.rows.select(pl.struct("run", pl.concat_list(own)).n_unique()).item()
            for own in (columns, merged)
        ]
        columns = merged if cells[1] > cells[0] else columns
    values = [set(table.rows.select(column.unique()).to_series()) - {""} for column in columns]
    owners = Counter(value for own in values for value in own)
    for at, (place, own) in enumerate(zip(places, values, strict=True)):
        name = heading("".join(header.names[place : place + 1]))
        if name and any(owners[value] > 1 or value.lower() in _YES_OR_NO for value in own):
            columns[at] = pl.when(columns[at] != "").then(pl.format(f"{name}({{}})", columns[at]))
    return pl.concat_str([column.replace("", None) for column in columns], separator=";", ignore_nulls=True)
