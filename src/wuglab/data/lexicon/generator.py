"""The output of finite-state tools such as HFST, foma, XFST and Apertium.

Each line pairs a form with its analysis: a lemma and its tags, as in `sing+V+PST` or `sing<vblex><past>`.
"""

import polars as pl

from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import Table, field, tidy

_TAG = r"[^\s+:]+"
_ANALYSIS = rf"^[^\t]*[^\s+]((\+{_TAG})+|(<[^\s<>]+>)+|(\[[^\s\[\]]+\])+)$"
_WEIGHT = r"(?i)^(-?[\d.,]+(e[-+]?\d+)?|inf)$"
_SYMBOLS = r"@(0|_EPSILON_SYMBOL_|[PNRDCUE]\.[^@]+)@"  # The empty symbol, and flag diacritics.
_FAILED = r"^\*?\+\?$|\+\?$|^\?\?\?$|^#."
_PARTS_OF_SPEECH = {
    "A": "ADJ", "Adj": "ADJ", "adj": "ADJ", "Noun": "N", "n": "N", "np": "PROPN", "Verb": "V", "v": "V",
    "vblex": "V", "vbser": "V", "vbhaver": "V", "vbmod": "V", "vaux": "V", "Adv": "ADV", "adv": "ADV",
    "Pron": "PRO", "prn": "PRO", "Num": "NUM", "num": "NUM",
}  # fmt: skip
# Tags may precede the lemma, as in PV/e+nipâw+V+AI, or the part of speech, as in beana+v1+N+Sg.
_AROUND_LEMMA = (
    r"^(?<before>(?:[A-Z][^+]*[A-Z/][^+]*\+)*)(?<lemma>[^+]+)(?<between>(?:\+[^+]+)*?)"
    r"\+(?<after>(?:V|N|A|ADJ|Adj|Verb|Noun)(?:\+.*)?)$"
)


def analysis_place(table: Table) -> int | None:
    """Which side of the pairs has the analyses, if the table is such output. A generator puts them first."""
    top = table.rows.head(200)
    if not top["fields"].list.join(" ").str.contains(r"[+<\[]").any():
        return None
    pairs = _pairs(top)
    if 2 * pairs.select(((field(2) != "") & ~field(2).str.contains(_WEIGHT)).sum()).item() > len(top):
        return None  # A third column of words: these are the lemmas or the forms of an ordinary table.
    for place in (0, 1):
        analyses = pairs.select(
            field(place).str.contains(_ANALYSIS) & ~field(place).str.contains(r"^[VN]\+|;")
        )
        if 2 * analyses.to_series().sum() > len(top):
            return place
    return None


def generator_entries(table: Table, place: int, findings: Findings) -> pl.DataFrame:
    """Rows of `line`, `lemma`, `tags` and `form`. An analysis that the generator failed on is a hole."""
    rows = _pairs(table.rows).select("line", lemma=field(place), form=field(1 - place))
    analysis = pl.col("lemma")
    readable = analysis.str.contains(_ANALYSIS) & ~analysis.str.ends_with("+?")
    rows = findings.drop(rows, ~readable, "no_tags", "with no analysis", fault=False)
    plussed = analysis.str.replace_all(r"<([^\s<>]+)>|\[([^\s\[\]]+)\]", "+$1$2")
    around, first = plussed.str.extract_groups(_AROUND_LEMMA).struct, plussed.str.splitn("+", 2).struct
    rows = rows.select(
        "line",
        lemma=pl.coalesce(around.field("lemma"), first.field("field_0")),
        tags=pl.coalesce(
            pl.format("{}+{}+{}", *map(around.field, ("after", "between", "before"))), first.field("field_1")
        ),
        form=pl.when(pl.col("form").str.contains(_FAILED)).then(pl.lit("")).otherwise("form"),
    )
    spellings = {text: _tags(text) for text in rows["tags"].unique()}
    return rows.with_columns(pl.col("tags").replace(spellings))


def _tags(text: str) -> str:
    first, *others = [tag for tag in text.split("+") if tag] or [""]
    return ";".join([_PARTS_OF_SPEECH.get(first, first), *others])


def _pairs(rows: pl.DataFrame) -> pl.DataFrame:
    """The two sides of each line, which a tab or a colon separates, and then any weight."""
    text = tidy(pl.col("fields").list.join("\t"))
    text = text.str.replace_all(_SYMBOLS, "").str.replace(r"^> +", "")
    text = text.str.replace(r"\t(\+[^\t]+)$", "$1") if _has_tags_apart(rows) else text
    paired = text.str.contains(r"^[^\t]+\t[^\t]*[^\d.,\t]")
    sides = pl.when(paired).then(text).otherwise(text.str.replace(r":([<>]:)?", "\t"))
    return rows.select("line", fields=sides.str.split("\t"))


def _has_tags_apart(rows: pl.DataFrame) -> bool:
    """XFST's lookup puts a tab between the lemma and its tags."""
    return bool(rows.head(200).select(field(2).str.contains(r"^\+\w").any()).item())
