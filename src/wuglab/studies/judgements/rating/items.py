"""An experimenter's table: made-up forms, perhaps with what the participants said of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import polars as pl

from wuglab.data.lexicon.layouts.headings import HEADINGS, LEMMA_WORDS, SURELY_TAGS
from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.options import ReadOptions
from wuglab.data.tables.own_columns import named_columns, typed
from wuglab.data.tables.table import Table, TableSource, heading, read_table
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.report.wording import counted
from wuglab.studies.judgements import validation
from wuglab.studies.judgements.words import in_symbols_of

log = Notes(__name__)

# For each role, the headings that name it, the surest first. The last few may head numbers or words.
ROLES = {
    "lemma": (*HEADINGS["lemma"], *LEMMA_WORDS[:-1], "nonce", "nonce_word", "wug", "present", "singular"),
    "form": (*HEADINGS["form"][:-1], "past", "past_tense", "participle", "plural", "produced", "production",
             "response", "answer", "word"),
    "tags": HEADINGS["tags"],
    "rating": ("rating", "mean_rating", "ratings", "rating_mean", "average_rating", "judgement", "judgment",
               "acceptability", "slider_response", "rating_response", "response", "answer", "score", "mean"),
    "count": ("count", "counts", "productions", "production_count", "produced", "production",
              "production_prob", "production_probability", "proportion", "responses"),
    "participant": ("participant", "participant_id", "subject", "subject_id", "subj", "rater", "speaker",
                    "worker_id", "workerid", "prolific_pid", "pid"),
}  # fmt: skip
_GROUPS = ("group", "condition", "regularity")
_MOST_GROUPS = 50
_MISSING = ("", "na", "n/a", "nan", "none", "null", "-", "–", ".", "?")
_NUMBER = r"^[-−+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?$"

Measure = Literal["rating", "production"]


@dataclass(frozen=True)
class Items:
    """`own` is the user's table. `rows` has, for each of its rows that has a lemma and a form, the `row`'s
    number, `lemma`, `form`, `tags`, `participant` and `value`, which is a rating or a number of productions.
    """

    name: str
    own: pl.DataFrame
    rows: pl.DataFrame
    measure: Measure | None
    groups: pl.DataFrame
    """The columns to give correlations by, as text, for each of `rows`."""


def read_items(
    source: TableSource, reading: ReadOptions, asked: dict[str, str], by: str | Sequence[str] = ()
) -> Items:
    """`asked` names the column for those of the `ROLES` whose column the user named."""
    table = read_table(source, replace(reading, sheet=None))
    lines, own = _columns(table, asked)
    roles = _roles(own, asked, table.name)
    texts = {role: own[roles[role]] if role in roles else pl.lit("") for role in ROLES}
    rows = own.select(**texts).with_row_index("row").with_columns(line=lines)
    rows = rows.with_columns(pl.col("lemma", "form").str.replace_all(r"\s+", " "))
    absent = pl.col("form").is_in(["", "NA", "null", "None"]) | pl.col("lemma").is_in(["", "NA"])
    if not len(rows := rows.filter(~absent)):
        raise WuglabError(f"{table.name} has no row with both a lemma and a form.")
    if empty := own.height - rows.height:
        log.info("%s: there is no lemma or no form to score in %s.", table.name, counted(empty, "row"))

    measure: Measure | None = None
    value = pl.lit(None, pl.Float64)
    if role := next((role for role in (*asked, *roles) if role in ("rating", "count")), None):
        measure = "rating" if role == "rating" else "production"
        value = pl.lit(_values(rows, role, roles[role], table.name))
        if ((own[roles[role]] == "") | own[roles[role]].str.contains(_NUMBER)).all():
            numbers = _as_numbers(own[roles[role]])
            own = own.with_columns(numbers.cast(pl.Int64) if _are_whole(numbers) else numbers)
    elif "participant" in roles and rows.n_unique(["participant", "lemma", "tags"]) > 0.9 * rows.height:
        log.info("%s has no ratings, so each row counts as a form that its participant produced.", table.name)
        measure, value = "production", pl.lit(1.0)
    rows = rows.select("row", "lemma", "form", "tags", "participant", value=value)
    groups = _groups(own, by, table.name)
    words = [roles["lemma"], roles["form"], *(name for name in own.columns if own[name].dtype != pl.String)]
    own = source if isinstance(source, pl.DataFrame) and source.shape == own.shape else typed(own, words)
    groups = groups[rows["row"]] if groups.width else groups
    return Items(table.name, own, rows, measure if rows["value"].count() else None, groups)


def _columns(table: Table, asked: dict[str, str]) -> tuple[pl.Series, pl.DataFrame]:
    """The line of each row, and the columns. Without a header they are lemma, form, tags and rating."""
    known = {name for names in ROLES.values() for name in names} | set(map(heading, asked.values()))
    for at, row in enumerate(table.top[:5]):
        tagged = pl.Series(row).str.contains(SURELY_TAGS).any()
        if len(known.intersection(map(heading, row))) > (at > 0) and not tagged:
            rows = table.below(at).rows
            return rows["line"], named_columns(rows, row)
    width = max(map(len, table.top))
    tags = [place for place in range(width) if table.share(place, SURELY_TAGS) > 0.9]
    numbers = [place for place in range(width) if table.share(place, _NUMBER) > 0.9]
    words = [place for place in range(width) if place not in tags + numbers]
    if len(words) != 2 or len(numbers) > 1 or len(tags) > 1:
        raise WuglabError(f"{table.name}: name the columns in a header, such as lemma, form, tags, rating.")
    names = (
        {words[0]: "lemma", words[1]: "form"} | dict.fromkeys(tags, "tags") | dict.fromkeys(numbers, "rating")
    )
    return table.rows["line"], named_columns(table.rows, [names[place] for place in range(width)])


def _roles(own: pl.DataFrame, asked: dict[str, str], table: str) -> dict[str, str]:
    """The name of the column for each role that the table has."""
    roles = {role: _find(own, name, f"--{role}-column", table) for role, name in asked.items()}
    columns = {heading(name): name for name in reversed(own.columns)}
    for role, names in ROLES.items():
        free = [columns[name] for name in names if name in columns and columns[name] not in roles.values()]
        if role in ("form", "rating", "count"):  # `response` may hold either.
            free = [
                name for name in free if heading(name) == role or _is_numeric(own[name]) != (role == "form")
            ]
        if free:
            roles.setdefault(role, free[0])
    for role in ("lemma", "form"):
        if role not in roles:
            lone = " To get forms for a list of lemmas, use `wuglab nonce` with --lemmas." * (own.width < 3)
            raise WuglabError(
                f"{table} has no column called {role}. Give --{role}-column one of its columns: "
                f"{', '.join(own.columns[:30])}.{lone}"
            )
    return roles


def _find(own: pl.DataFrame, wanted: str, flag: str, table: str) -> str:
    for name in (wanted, *own.columns):
        if name in own and heading(name) == heading(wanted):
            return name
    raise WuglabError(f"{table} has no column {wanted!r}. Give {flag} one of: {', '.join(own.columns[:30])}.")


def _filled(texts: pl.Series) -> pl.Series:
    return ~texts.str.to_lowercase().is_in(_MISSING)


def _is_numeric(texts: pl.Series) -> bool:
    """Experiment software puts key presses and comments in the same column as the ratings."""
    filled = texts.filter(_filled(texts))
    return 2 * filled.str.contains(_NUMBER).sum() > len(filled)


def _as_numbers(texts: pl.Series) -> pl.Series:
    numbers = texts.str.replace(",", ".").str.replace("−", "-").cast(pl.Float64, strict=False)
    return numbers.set(~numbers.is_finite().fill_null(True), None)


def _are_whole(numbers: pl.Series) -> bool:
    return bool(((numbers % 1 == 0) & (numbers.abs() < 2**53)).all())


def _values(rows: pl.DataFrame, role: str, column: str, table: str) -> pl.Series:
    numbers = _as_numbers(rows[role])
    wrong = rows.filter(_filled(rows[role]) & (numbers.is_null() | (numbers < 0) & (role == "count")))
    if len(wrong):
        kind = "a number" if role == "rating" else "a count"
        raise WuglabError(
            f"{table}, line {wrong['line'][0]}: {wrong[role][0]!r} in the column {column} is not {kind}. "
            "Mend it, or leave the field empty."
        )
    if 0 < numbers.null_count() < len(numbers):
        log.info("%s: the %s is missing in %s.", table, role, counted(numbers.null_count(), "row"))
    return numbers


def _groups(own: pl.DataFrame, by: str | Sequence[str], table: str) -> pl.DataFrame:
    wanted = [by] if isinstance(by, str) else list(by)
    wanted = [part for name in wanted for part in ([name] if name in own else name.split(","))]
    names = [_find(own, name, "--by", table) for name in wanted]
    for name in names:
        if (values := own[name].n_unique()) > _MOST_GROUPS:
            raise WuglabError(
                f"--by takes a column with at most {_MOST_GROUPS} values, but {name} has {values}."
            )
    usual = [name for name in own.columns if heading(name) in _GROUPS and 1 < own[name].n_unique() <= 12]
    return pl.DataFrame([own[name].cast(pl.String).fill_null("") for name in dict.fromkeys(names or usual)])


def in_lexicon(given: Items, words: Lexicon, tags: str | None) -> pl.DataFrame:
    """The rows with the lexicon's own symbols and tags."""
    rows, cells = given.rows, words.rows["tags"].unique().sort()
    if (rows["tags"] == "").any():
        if not tags and len(cells) > 1:
            raise WuglabError(
                f"{given.name} does not say which cell each form is in. Add a column called tags, or give "
                f"--tags one of the lexicon's cells, such as {' or '.join(map(repr, cells[:3]))}."
            )
        rows = rows.with_columns(pl.col("tags").replace("", tags or cells[0]))
    rows = validation.in_cells_of(words.rows, rows)
    return rows.with_columns(in_symbols_of(words, rows.select("lemma", "form"), given.name))
