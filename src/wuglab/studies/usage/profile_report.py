"""The report of `wuglab profile`."""

import re

import polars as pl

from wuglab.data.grammar.names import cell_name, cell_names, pos_name
from wuglab.data.treebank.features import join_cell
from wuglab.report.page import Chart, Page, Section
from wuglab.report.wording import counted, listed
from wuglab.studies.usage.correspondence import ProfileMap
from wuglab.studies.usage.dictionary_report import dictionary_table
from wuglab.studies.usage.groups import ALL, ENDING, MIN_LEXEMES
from wuglab.studies.usage.profile_charts import profile_grid, profile_map
from wuglab.studies.usage.shares import Profiles, side_by_side

MOST_MAPS = 8
_BANDS = "Bold: over 20% of the lexeme's tokens. Plain: 10–20%. Grey: under 10%. Blank: unattested."
_PROFILE = (
    "A lexeme's grammatical profile is the way that its tokens, or occurrences in the text, spread over the "
    "cells of its paradigm (Janda & Tyers 2018)."
)
_CORNERS = ("top_right", "bottom_right", "bottom_left", "top_left")


def profile_page(data: Profiles, entries: pl.DataFrame | None) -> Page:
    sections = [Section("", _PROFILE)]
    if data.chosen:
        title = "How often each cell is used"
        sections.append(Section("Profiles", _grid(data, "profiles", data.chosen, title)))
    maps = [
        _map_section(data, name, group.map, number)
        if group.map
        else Section(f"Map of {_lexemes(data, name)}", group.note or "")
        for number, (name, group) in enumerate(list(data.groups.items())[:MOST_MAPS], 1)
    ]
    sections += maps[:1]
    if entries is not None:
        hint = "Search for any word form. Click a lexeme to see its paradigm, and an example of each form."
        sections.append(Section("Dictionary", hint, dictionary_table(entries, data.profiles, data.paradigm)))
    sections += maps[1:]
    more = len(data.groups) - MOST_MAPS
    rest = f"ca.tsv has {counted(more, 'more group')}. To draw one, name it with --where." if more > 0 else ""
    sections.append(Section("What was counted", data.paradigm.describe(), rest))
    pos = pos_name(data.paradigm.pos)
    return Page(
        f"Grammatical profiles of {pos}s in {data.name}", _finding(data), sections, f"{data.name}-{pos}"
    )


def _finding(data: Profiles) -> str:
    frequent = data.profiles.filter(pl.col("total") >= data.min_count)
    pos, size = pos_name(data.paradigm.pos), len(data.paradigm.labels)
    if frequent["lemma"].n_unique() < MIN_LEXEMES:
        return f"Few {pos}s have {data.min_count} tokens, so these profiles rest on little evidence."
    top = 3 if size > 6 else 1
    lexemes = frequent.group_by("lemma").agg(pl.col("share").top_k(top).sum(), cells=pl.len())
    share, full = lexemes.select(pl.col("share").mean(), (pl.col("cells") == size).sum()).row(0)
    return (
        f"Of the {counted(lexemes.height, pos)} with at least {data.min_count} tokens, "
        f"{f'{full:,}' if full else 'none'} {'are' if full > 1 else 'is'} attested in every cell of the "
        f"{size}-cell paradigm. On average {share:.0%} of a lexeme's "
        f"use falls in its {'three commonest cells' if top == 3 else 'commonest cell'}."
    )


def _lexemes(data: Profiles, group: str) -> str:
    """A group in words: “inanimate feminine nouns in -а or -я”."""
    lexemes = f"{pos_name(data.paradigm.pos)}s"
    if group == ALL:
        return f"all frequent {lexemes}"
    conditions = [item.partition("=") for item in re.split("[,|]", group)]
    own = {name.strip(): values.replace(" ", "").split("/") for name, _, values in conditions}
    endings = " or ".join(f"-{ending.removeprefix('-')}" for ending in own.pop(ENDING, []))
    kind = cell_name(join_cell({name: ",".join(values) for name, values in own.items()})) if own else ""
    return " ".join(filter(None, [kind, lexemes, endings and f"in {endings}"]))


def _map_section(data: Profiles, name: str, found: ProfileMap, number: int) -> Section:
    names, extremes = cell_names(data.paradigm.labels, short=True), found.extremes(3)
    size = counted(found.points.filter(kind="lexeme").height, "lexeme")

    def pole(place: str) -> str:
        cells = listed([f"“{names[cell]}”" for cell in found.poles()[place]])
        return f"{cells} ({', '.join(extremes[place])})" if extremes[place] else cells

    across = (
        f"The map has {size}. Those on the left favour {pole('left')}; those on the right, {pole('right')}."
    )
    upward = f"Those at the top favour {pole('top')}; those at the bottom, {pole('bottom')}."
    caption = (
        "Lexemes that lie close together are used in the same cells. The most frequent and the most "
        "distinctive are labelled first. Click one for its forms. Drag to move; Ctrl and the wheel zoom in, "
        "which shows more labels."
    )
    places = _CORNERS if len(found.inertia) > 1 else ("left", "right")
    corners = [lemma for place in places for lemma in extremes[place][:1]]
    lexemes = _lexemes(data, name)
    return Section(
        f"Map of {lexemes}",
        across,
        upward if len(found.inertia) > 1 else "",
        Chart(
            f"map-{number}",
            profile_map(found, names),
            caption,
            title=f"Grammatical profiles of {lexemes}",
            subtitle=f"{data.name}: correspondence analysis of {size} with at least {data.min_count} tokens",
            narrow=profile_map(found, names, narrow=True),
        ),
        _grid(data, f"extremes-{number}", corners, f"The lexemes at the extremes of the map of {lexemes}"),
    )


def _grid(data: Profiles, name: str, lemmas: list[str], title: str) -> Chart:
    rows = side_by_side(data.profiles, data.paradigm, lemmas)
    rows = rows.with_columns(label=pl.col("cell").replace(cell_names(data.paradigm.labels, short=True)))
    narrow = profile_grid(rows, narrow=True) if len(lemmas) > 1 else None
    return Chart(name, profile_grid(rows), f"{title}. {_BANDS}", title, narrow=narrow)
