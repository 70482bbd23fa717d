"""Gold labels: forms that somebody has marked as regular or irregular."""

from dataclasses import replace

import polars as pl

from wuglab.data.lexicon import cleaning
from wuglab.data.lexicon.layouts.headings import TAG_LIKE, named_roles
from wuglab.data.lexicon.rivals import part_rivals
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.table import Table, TableSource, field, heading, read_table
from wuglab.errors import WuglabError

_WORDS = {"reg": False, "regular": False, "irreg": True, "irregular": True, "irr": True}
_TRUTH = {"1": True, "1.0": True, "true": True, "yes": True, "y": True}
_TRUTH |= {"0": False, "0.0": False, "false": False, "no": False, "n": False}
_CURE = (
    "Each row needs a lemma, a form, and reg or irreg. Under a header, 1 and 0 will do "
    "if their column is named `irregular` or `regular`."
)


class NoLabelsError(WuglabError):
    """The table may hold graded ratings instead."""


def read_gold(source: TableSource, tags: str | None = None, options: ReadOptions = DEFAULTS) -> pl.DataFrame:
    """`lemma`, `tags`, `form` and `irregular`, unique and sorted. `tags` serves the rows that have none."""
    table = read_table(source, replace(options, sheet=None))
    header = next(
        (at for at, row in enumerate(table.top) if {"lemma", "form"} <= set(named_roles(row))), None
    )
    if header is None:  # The form's column may have any name, such as `past`.
        header = next((at for at, row in enumerate(table.top[:5]) if _names_lemma_only(row)), None)
    names = [] if header is None else table.top[header]
    table = table if header is None else table.below(header)
    label, irregular = _labels(table, [heading(name) for name in names])
    places = _places(table, named_roles(names), label)
    if "tags" not in places and not tags:
        raise WuglabError(
            f"{table.name} has no column of tags. Name the cell of its forms, as in `--tags 'V;PST'`."
        )
    own = field(places["tags"]) if "tags" in places else pl.lit("")
    rows = table.rows.select(
        "line",
        lemma=field(places["lemma"]),
        form=field(places["form"]),
        tags=pl.when(own != "").then(own).otherwise(pl.lit(tags or "")),
        irregular=irregular,
        pos=pl.lit(""),
        frequency=pl.lit(""),
        extra=False,
        shifted=False,
    )
    findings = Findings(table.name)
    rows = findings.drop(rows, pl.col("irregular").is_null(), "no_label", "with no label")
    rows = cleaning.filled(cleaning.usable(part_rivals(rows, options, findings), findings))
    rows = cleaning.with_cells(rows, table.name)
    cleaning.refuse_large_words(rows, table.name)
    both = pl.col("irregular").n_unique().over("lemma", "tags", "form") > 1
    rows = findings.drop(rows, both, "both_labels", "for forms that have both labels")
    findings.close(len(rows), _CURE)
    return rows.select("lemma", "tags", "form", "irregular").unique().sort("lemma", "tags", "form")


def _names_lemma_only(row: list[str]) -> bool:
    return "lemma" in named_roles(row) and len(row) > 2 and not {"reg", "irreg"} & set(row)


def _labels(table: Table, names: list[str]) -> tuple[int, pl.Expr]:
    """The column of labels, and whether each says irregular. A bare 1 could mean either."""
    meanings = dict(_WORDS)
    worded = f"(?i)^({'|'.join(_WORDS)})\\.?$"
    place = next((at for at in range(table.sample.width) if table.share(at, worded) > 0.5), None)
    for at, name in enumerate(names):
        if (says := _WORDS.get(name.removeprefix("is_"))) is not None:
            place = at
            meanings |= {text: truth == says for text, truth in _TRUTH.items()}
            break
    if place is None:
        raise NoLabelsError(f"{table.name} has no column of labels or of ratings. {_CURE}")
    return place, field(place).str.to_lowercase().str.strip_suffix(".").replace_strict(meanings, default=None)


def _places(table: Table, roles: list[str], label: int) -> dict[str, int]:
    """Unnamed columns come as in a lexicon: the lemma, then the form, and tags wherever they are."""
    places = {role: at for at, role in enumerate(roles) if role != "-"}
    free = [at for at in range(table.sample.width) if at != label and at not in places.values()]
    if "lemma" not in places:
        if label < 2:
            raise WuglabError(f"{table.name}: name the columns in a header, such as irregular, lemma, form.")
        places["lemma"] = free.pop(0)
    tags = next((at for at in free if table.share(at, TAG_LIKE) > 0.9), None)
    if not roles and tags is not None and (len(free) > 1):
        places["tags"] = free.pop(free.index(tags))
    if "form" not in places:
        if not free:
            raise WuglabError(f"{table.name} has no column of forms. {_CURE}")
        places["form"] = free[0]
    return places
