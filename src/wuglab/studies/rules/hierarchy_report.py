"""The part of the report on classes that shows microclasses, macroclasses and their lattice."""

from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import polars as pl

from wuglab.data.grammar.names import cell_name
from wuglab.studies.rules.hierarchy import Hierarchy

if TYPE_CHECKING:
    from wuglab.report.page import Chart, Details, Section

_MOST_DRAWINGS = 3
_LEVEL_HEIGHT = 46
_ALTERNATION = (
    "“present ~ past: …s ⇌ …ed” says that the first cell has s where the second has ed, "
    "and … is the part of the word that they share."
)


def system_finding(system: Hierarchy) -> str:
    micro, macro = len(system.microclasses), len(system.macroclasses)
    if micro < 2:
        return ""
    return (
        f"By the patterns between their cells, the lexemes form {micro:,} microclasses, which are best "
        f"described as {macro:,} macroclass{'' if macro == 1 else 'es'}."
    )


def with_cells_in_words(table: pl.DataFrame, column: str) -> pl.DataFrame:
    """A column such as `V;NFIN ~ V;PST: … ⇌ …ed | …`, with *infinitive ~ past* for the tags."""

    def in_words(text: str) -> str:
        parts = (part.partition(": ") for part in text.split(" | "))
        return " | ".join(" ~ ".join(map(name, cells.split(" ~ "))) + "".join(rest) for cells, *rest in parts)

    name = cache(cell_name)
    return table.with_columns(
        pl.Series(column, [text and in_words(text) for text in table[column]], pl.String)
    )


def idle(table: pl.DataFrame) -> list[str]:
    """A single part of speech needs no column."""
    return ["pos"] if table["pos"].n_unique() == 1 else []


def members(lexemes: pl.DataFrame, of: str) -> "Details":
    """The lemmas of each class, microclass or macroclass."""
    from wuglab.report.page import Details

    return Details(lexemes.select(of, "lemma").drop_nulls().sort("lemma"), on=[of], heading="Members")


def system_sections(system: Hierarchy, lexemes: pl.DataFrame) -> "list[Section]":
    from wuglab.report.page import Details, Section, Table

    if not (finding := system_finding(system)):
        return []
    table = partial(Table, hidden=idle(lexemes))
    tables = ("microclasses", "macroclasses", "lattice", "drawn")
    worded: dict[str, Any] = {name: with_cells_in_words(getattr(system, name), "patterns") for name in tables}
    system, labels = replace(system, **worded), {"size": "lexemes"}
    notes = {"patterns": f"Up to three alternations that mark the class. {_ALTERNATION}"}
    parts = Details(system.microclasses.drop("pos"), ["macroclass"], labels=labels, heading="Microclasses")
    lattices = system.drawn.filter(pl.len().over("pos") > 1).partition_by("pos")[:_MOST_DRAWINGS]
    covered = sum(part["microclasses_in_lattice"] for part in system.figures)
    inherited = {
        "parents": "The nodes right above it.",
        "patterns": "Those that it does not inherit. A node without any only combines its parents.",
    }
    return [
        Section(
            "Macroclasses",
            f"{finding} Macroclasses are like the conjugations and declensions of a grammar. They group the "
            "microclasses so that the whole system has the shortest description. Click one to see its "
            "members.",
            table(system.macroclasses, labels, details=[parts, members(lexemes, "macroclass")], notes=notes),
        ),
        Section(
            "Microclasses",
            "The lexemes of a microclass have the same alternation between every two cells.",
            table(system.microclasses, labels, details=members(lexemes, "microclass"), notes=notes),
        ),
        Section(
            "The lattice of classes",
            "Each node holds the microclasses that share some patterns. It inherits the patterns of the "
            f"nodes above it, and adds its own. The table covers the {covered:,} largest microclasses.",
            *map(_drawing, lattices),
            table(
                system.lattice.drop("microclasses"), labels | {"patterns": "own patterns"}, notes=inherited
            ),
        ),
    ]


def _drawing(nodes: pl.DataFrame) -> "Chart":
    import altair as alt

    from wuglab.report import theme
    from wuglab.report.page import Chart

    parents = {
        node: [int(up) for up in text.split(", ") if up]
        for node, text in nodes.select("node", "parents").rows()
    }
    x, y = _layout(parents)
    leaves = parents.keys() - {up for ups in parents.values() for up in ups}
    points = nodes.select("size", "exemplars", "patterns").with_columns(
        x=pl.Series([x[node] for node in parents]),
        y=pl.Series([y[node] for node in parents]),
        label=pl.when(nodes["node"].is_in(leaves)).then(pl.col("exemplars").str.split(", ").list.first()),
    )
    edges = pl.DataFrame(
        [(x[node], y[node], x[up], y[up]) for node, ups in parents.items() for up in ups],
        ["x", "y", "x2", "y2"],
        orient="row",
    )
    place = (
        alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, 1])),
        alt.Y("y:Q", axis=None, scale=alt.Scale(reverse=True, nice=False)),
    )
    lines = alt.Chart(edges).mark_rule(color=theme.GREY, opacity=0.6).encode(*place, x2="x2:Q", y2="y2:Q")
    dots = (
        alt.Chart(points)
        .mark_circle(opacity=1)
        .encode(
            *place,
            size=alt.Size("size:Q", legend=None, scale=alt.Scale(range=[40, 400])),
            tooltip=[
                alt.Tooltip("size:Q", title="lexemes"),
                "exemplars:N",
                alt.Tooltip("patterns:N", title="own patterns"),
            ],
        )
    )
    labels = (
        alt.Chart(points.drop_nulls("label"))
        .mark_text(angle=40, align="left", dx=13, dy=4)
        .encode(*place, text="label:N")
    )
    chart = (lines + dots + labels).properties(width=theme.WIDTH, height=_LEVEL_HEIGHT * max(y.values()))
    pos = nodes["pos"][0]
    caption = (
        f"The lattice of the largest microclasses{pos and f' ({pos})'}. Point at a node to see its patterns."
    )
    return Chart(f"lattice-{pos}".rstrip("-"), chart, caption, "The lattice of inflection classes")


def _layout(parents: dict[int, list[int]]) -> tuple[dict[int, float], dict[int, int]]:
    """The microclasses stand in a row at the bottom, and other nodes above the middle of their children."""
    children = {node: [child for child, ups in parents.items() if node in ups] for node in parents}
    height: dict[int, int] = {}
    for node in reversed(parents):
        height[node] = max((height[child] + 1 for child in children[node]), default=0)

    def below(node: int) -> list[int]:
        return [leaf for child in children[node] for leaf in below(child)] or [node]

    leaves = list(dict.fromkeys(below(min(parents))))
    x = {leaf: (place + 0.5) / len(leaves) for place, leaf in enumerate(leaves)}
    for level in range(1, max(height.values()) + 1):
        wanted = [
            (sum(x[child] for child in children[node]) / len(children[node]), node)
            for node in parents
            if height[node] == level
        ]
        taken = 0.0
        for middle, node in sorted(wanted):
            x[node] = taken = max(middle, taken + 0.5 / len(leaves))
    return x, {node: max(height.values()) - level for node, level in height.items()}
