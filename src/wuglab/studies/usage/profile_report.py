"""The report of `wuglab profile`."""

import polars as pl

from wuglab.report.page import Chart, Page, Section
from wuglab.report.wording import counted, listed
from wuglab.studies.usage.correspondence import ProfileMap
from wuglab.studies.usage.dictionary_report import dictionary_table
from wuglab.studies.usage.groups import MIN_LEXEMES
from wuglab.studies.usage.profile_charts import profile_grid, profile_map
from wuglab.studies.usage.shares import Profiles, side_by_side

MOST_MAPS = 8
_BANDS = "Bold: over 20% of the lexeme's tokens. Plain: 10–20%. Grey: under 10%. Blank: unattested."
_CORNERS = ("top_right", "bottom_right", "bottom_left", "top_left")


def profile_page(data: Profiles, entries: pl.DataFrame | None) -> Page:
    sections = []
    if data.chosen:
        chart = profile_grid(side_by_side(data.profiles, data.paradigm, data.chosen))
        sections.append(Section("Profiles", Chart("profiles", chart, _BANDS)))
    maps = [
        _map_section(data, name, group.map, number)
        if group.map
        else Section(_heading(name), group.note or "")
        for number, (name, group) in enumerate(list(data.groups.items())[:MOST_MAPS], 1)
    ]
    sections += maps[:1]
    if entries is not None:
        hint = "Search for any word form. Open a row to see each form with its share and an example."
        sections.append(Section("Dictionary", hint, dictionary_table(entries, data.paradigm)))
    sections += maps[1:]
    more = len(data.groups) - MOST_MAPS
    rest = f"ca.tsv has {counted(more, 'more group')}. To draw one, name it with --where." if more > 0 else ""
    sections.append(Section("What was counted", data.paradigm.describe(), rest))
    return Page(f"Grammatical profiles in {data.name}", _finding(data), sections)


def _finding(data: Profiles) -> str:
    frequent = data.profiles.filter(pl.col("total") >= data.min_count)
    pos, size = data.paradigm.pos, len(data.paradigm.labels)
    if frequent["lemma"].n_unique() < MIN_LEXEMES:
        return f"Few {pos} lexemes have {data.min_count} tokens, so these profiles rest on little evidence."
    top = 3 if size > 6 else 1
    lexemes = frequent.group_by("lemma").agg(pl.col("share").top_k(top).sum(), cells=pl.len())
    share, full = lexemes.select(pl.col("share").mean(), (pl.col("cells") == size).sum()).row(0)
    return (
        f"Of the {counted(lexemes.height, f'{pos} lexeme')} with at least {data.min_count} tokens, "
        f"{f'{full:,}' if full else 'none'} {'are' if full > 1 else 'is'} attested in every cell of the "
        f"{size}-cell paradigm. On average {share:.0%} of a lexeme's "
        f"use falls in its {'three commonest cells' if top == 3 else 'commonest cell'}."
    )


def _heading(group: str) -> str:
    return "Map of all frequent lexemes" if group == "all" else f"Map of {group.replace(',', ', ')}"


def _map_section(data: Profiles, name: str, found: ProfileMap, number: int) -> Section:
    labels, extremes = data.paradigm.labels, found.extremes(3)
    cells = found.points.filter(kind="cell").sort(-pl.col("contribution1"), "label")

    def pole(side: pl.Expr, place: str) -> str:
        own = [labels[cell] for cell in cells.filter(side)["label"].head(3)]
        return f"{listed(own)} ({', '.join(extremes[place])})"

    story = (
        f"Among {counted(found.points.height - cells.height, 'lexeme')}, the first factor sets "
        f"{pole(pl.col('factor1') < 0, 'left')} against {pole(pl.col('factor1') > 0, 'right')}."
    )
    caption = (
        "Lexemes that lie close together are used in the same cells. Click one for its forms. "
        "Drag to move; Ctrl and the wheel zoom in, which shows more labels."
    )
    places = _CORNERS if len(found.inertia) > 1 else ("left", "right")
    corners = [lemma for place in places for lemma in extremes[place][:1]]
    return Section(
        _heading(name),
        story,
        Chart(f"map-{number}", profile_map(found, labels), caption),
        Chart(
            f"extremes-{number}",
            profile_grid(side_by_side(data.profiles, data.paradigm, corners)),
            f"The lexemes at the extremes of the map. {_BANDS}",
        ),
    )
