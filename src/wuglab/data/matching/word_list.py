"""The columns of a word list: which has the words, which has the numbers, and what the numbers are."""

import math
import re
from dataclasses import dataclass, replace

import polars as pl

from wuglab.data.tables.findings import Findings
from wuglab.data.tables.numbers import NUMBER, parse_numbers
from wuglab.data.tables.table import Table, field, heading
from wuglab.errors import WuglabError
from wuglab.notes import Notes

log = Notes(__name__)

FREQUENCY_HEADINGS = ("frequency", "freq", "count", "counts", "freqcount", "tokens", "occurrences", "n")
_WORD_HEADINGS = ("form", "word", "wordform", "word_form", "token", "spelling", "type", "phrase")
# What the numbers may be, the best first, and the headings that say so. `log` does not tell its base.
_SCALES = {
    "count": "|".join(FREQUENCY_HEADINGS),
    "zipf": r".*zipf.*",
    "log10": r"(.*_)?(log|lg)_?10.*",
    "log2": r"(.*_)?log_?2.*",
    "ln": r"(.*_)?ln(_.*|f|freq.*)?",
    "log": r"(.*_)?log(_.*|f|wf|freq.*|count.*|prob.*)?",
    "rank": r"(.*_)?rank(ing)?",
}
_BASES = {"zipf": 10, "log10": 10, "log2": 2, "ln": math.e}
_ROLES = {"word": "word", "form": "word", "frequency": "count", "-": "-"} | {
    scale: scale for scale in _SCALES if scale != "log"
}
_SIGNED = NUMBER.replace(r"\+?", "[-+−]?", 1)
_CURE = "A word list has a word and its frequency on each line. --frequency-columns says which is where."
_ENOUGH = 10  # Rows that it takes to tell ranks or logarithms from counts.


@dataclass(frozen=True)
class _Layout:
    """`scale` is a key of `_SCALES`, or None where nothing names the numbers."""

    table: Table
    word: int
    number: int
    scale: str | None


def word_counts(table: Table, columns: str | None, decimal: str | None) -> pl.DataFrame:
    """The `form` and `frequency` of each entry. Logarithms and ranks are turned into frequencies."""
    layout = _given(table, columns) if columns else _found(table)
    used = (layout.word, layout.number)
    # The other columns tell a second entry for a word from a row that was copied.
    others = [field(place) for place in range(layout.table.sample.width) if place not in used]
    rows = layout.table.rows.select(
        "line",
        form=field(layout.word),
        frequency=field(layout.number).str.normalize("NFKC"),  # Full-width digits, as typed in Japan.
        rest=pl.concat_str(others, separator="\t"),
    )
    if layout.scale in _BASES:
        rows = _from_logarithms(rows, layout.scale)
    else:
        rows = parse_numbers(rows, table.name, decimal)
    notes = Findings(table.name)
    rows = notes.drop(rows, pl.col("form") == "", "no_form", "with no word")
    rows = notes.drop(rows, pl.col("frequency").is_null(), "no_frequency", "with no frequency")
    notes.close(len(rows), _CURE)
    rows = _without_total(rows.unique(["form", "frequency", "rest"], maintain_order=True))
    if layout.scale is None:
        _refuse_other_scales(layout, rows["frequency"])
    if layout.scale == "rank":
        log.info(f"{table.name} has ranks, so a word's frequency is taken to be 1/rank (Zipf's law).")
        rank = pl.col("frequency")
        rows = rows.with_columns(frequency=1 / (rank + (rank.min() == 0)))
    return rows.select("form", "frequency")


def _given(table: Table, columns: str) -> _Layout:
    roles = [_ROLES.get(name.strip().lower(), "?") for name in columns.split(",")]
    scales = [role for role in roles if role in _SCALES]
    if "?" in roles or roles.count("word") != 1 or len(scales) != 1:
        raise WuglabError(
            f"`--frequency-columns {columns}` cannot be used. Name the columns in order: one `word`, one of "
            "count, rank, zipf, log10, log2 or ln, and - for each of the others, as in count,word,-."
        )
    word, number = roles.index("word"), roles.index(scales[0])
    if table.separator == " ":
        table = _joined(table, word, len(roles) - word - 1)
    first = next((at for at, row in enumerate(table.top) if re.match(_SIGNED, "".join(row[number:][:1]))), 0)
    return _Layout(table.below(first - 1) if first else table, word, number, scales[0])


def _found(table: Table) -> _Layout:
    names, table = _header(table)
    if table.separator == " " and len(names) < 3:
        table = _with_whole_phrases(table)
    sample = table.sample
    places = range(sample.width)
    numeric = [place for place in places if table.share(place, _SIGNED) > 0.5]
    # A list may give each word's lemma or tag too, but those repeat.
    text = [place for place in places if place not in numeric]
    variety = {place: sample[str(place)].replace("", None).drop_nulls().n_unique() for place in text}
    fullest = max(variety.values(), default=0)
    likely = [place for place in text if variety[place] >= 0.9 * fullest]
    likely = [place for place in likely if names[place:][:1] not in (["lemma"], ["lexeme"])] or likely
    word = next((names.index(name) for name in _WORD_HEADINGS if name in names), likely[0] if likely else 0)

    named = (
        (at, scale)
        for scale, like in _SCALES.items()
        for at, name in enumerate(names)
        if re.fullmatch(like, name)
    )
    number, scale = next(named, (None, None))
    filled = [
        place for place in numeric if place != word and 2 * (sample[str(place)] != "").sum() > len(sample)
    ]
    if number is None or (scale == "rank" and len(filled) > 1):
        counts = [
            place
            for place in filled
            if len(filled) == 1 or (place != number and not _counts_rows(table, place))
        ]
        if len(counts) > 1:
            raise WuglabError(
                f"{table.name} has several columns of numbers. Say which has the counts, as in "
                f"{_example(table, word, counts[0], 'count')}, or head it `frequency`."
            )
        number, scale = counts[0] if counts else word + 1, None
    if scale == "log" or (scale is None and table.share(number, r"^[-−][\d.,]+$") > 0.5):
        raise WuglabError(
            f"{table.name} has logarithms of frequencies, but does not say to which base. Name it with "
            f"{_example(table, word, number, 'log10')}, or with ln or log2 in place of log10."
        )
    return _Layout(table, word, number, scale)


def _header(table: Table) -> tuple[list[str], Table]:
    """The headings, if there are any, and the rows below them."""
    for place, row in enumerate(table.top):
        if any(re.match(_SIGNED, text) for text in row):
            continue
        names = [heading(text) for text in row]
        below = table.top[place + 1 : place + 4]
        # A title such as `Word counts, 2020` has such words too, but they stand over no numbers.
        if len(row) > 1 and any(
            re.fullmatch("|".join(_SCALES.values()), name)
            and any(re.match(_SIGNED, "".join(other[at:][:1])) for other in below)
            for at, name in enumerate(names)
        ):
            return names, table.below(place)
    return [], table


def _with_whole_phrases(table: Table) -> Table:
    """Where spaces separate the fields, all that lies between a line's numbers is one phrase."""
    top = table.rows.head(1000)
    first, *last = (
        2 * top.select(field(at).str.contains(_SIGNED).sum()).item() > len(top) for at in (0, -1, -2)
    )
    before, after = int(first), last[0] + all(last)
    widths = top["fields"].list.len()
    width = int(widths.mode().max() or 0)  # type: ignore[arg-type]
    if width - before - after > 1 and len(top) >= _ENOUGH and (widths == width).sum() > 0.9 * len(top):
        number = 0 if first else width - after
        raise WuglabError(
            f"{table.name} has {width} fields on each line ({' '.join(table.top[-1])}), which may be a "
            "phrase or a word with its tag. Name the columns, as in "
            f"{_example(table, before, number, 'count')}. For phrases, name just the word and the count."
        )
    return _joined(table, before, after) if first or after else table


def _joined(table: Table, before: int, after: int) -> Table:
    fields = pl.col("fields")
    phrase = fields.list.slice(before, (fields.list.len().cast(pl.Int64) - before - after).clip(0))
    parts = [*map(field, range(before)), phrase.list.join(" "), *map(field, range(-after, 0))]
    return replace(table, rows=table.rows.with_columns(fields=pl.concat_list(parts)))


def _example(table: Table, word: int, number: int, scale: str) -> str:
    roles = [{word: "word", number: scale}.get(place, "-") for place in range(len(table.top[-1]))]
    return f"`--frequency-columns {','.join(roles)}`"


def _counts_rows(table: Table, place: int) -> bool:
    numbers = table.rows.head(100).select(field(place).cast(pl.Int64, strict=False)).to_series().drop_nulls()
    return len(numbers) > 1 and numbers[0] <= 1 and numbers.is_sorted()


def _refuse_other_scales(layout: _Layout, numbers: pl.Series) -> None:
    """Counts are skewed: most words have few, and a few have very many. Ranks and logarithms are not."""
    if len(numbers) < _ENOUGH:
        return
    low, middle, high = (float(numbers.quantile(share) or 0) for share in (0, 0.5, 1))
    if (numbers != numbers.round()).sum() > len(numbers) / 2:
        what, scale = "Zipf values or other logarithms", "zipf"
        doubtful = 1 <= middle <= high <= min(20, 5 * middle)
    else:
        what, scale = "ranks", "rank"
        doubtful = low <= 1 and 0.4 * len(numbers) <= middle and high <= min(2.5 * middle, 2 * len(numbers))
    if doubtful:
        other, counts = (
            _example(layout.table, layout.word, layout.number, name) for name in (scale, "count")
        )
        raise WuglabError(
            f"{layout.table.name}: the numbers run evenly from {low:g} to {high:g}, so they look like {what} "
            f"and not like counts. If they are, add {other}. If they are counts, add {counts}."
        )


def _from_logarithms(rows: pl.DataFrame, scale: str) -> pl.DataFrame:
    value = pl.col("frequency").str.replace_many({",": ".", "−": "-"}).cast(pl.Float64, strict=False)
    frequency = pl.lit(float(_BASES[scale])).pow(value)
    if scale == "zipf":  # Programs that look up Zipf values give 0 for a word that they lack.
        frequency = pl.when(value == 0).then(0).otherwise(frequency)
    return rows.with_columns(frequency=pl.when(frequency.is_finite()).then(frequency))


def _without_total(rows: pl.DataFrame) -> pl.DataFrame:
    """A last row named `Total` is no word if it is the sum of the others. `[TOTAL]` never is one."""
    frequency = pl.col("frequency")
    is_sum = (2 * frequency - frequency.sum()).abs() <= 1e-6 * frequency
    last = pl.col("line") == pl.col("line").max()
    total = last & is_sum & pl.col("form").str.contains(r"(?i)^(grand )?(total|sum)\W*$")
    return rows.filter(~total & (pl.col("form") != "[TOTAL]"))
