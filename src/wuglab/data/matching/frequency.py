"""How often forms occur: from a word list, from `wordfreq`, or from the lexicon itself."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME, shown
from wuglab.data.matching.language import language_code, language_name, matching_keys, wordfreq_code
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.findings import Findings
from wuglab.data.tables.numbers import NUMBER, parse_numbers
from wuglab.data.tables.table import Table, TableSource, field, frame_digest, heading, read_table
from wuglab.errors import WuglabError

FREQUENCY_HEADINGS = ("frequency", "freq", "count", "counts", "freqcount", "tokens", "occurrences", "n")
_WORD_HEADINGS = ("form", "word", "wordform", "word_form", "token", "spelling", "type", "phrase")
_CURE = "A word list has a word and its frequency on each line, or a header with `form` and `frequency`."


@dataclass(frozen=True, eq=False)
class Frequencies:
    """`table` has one `frequency` for each `key`. An `exact` key is the form itself, unfolded.

    Where a lexicon counts whole lexemes, `table` is empty, and `lexemes` has lemma, pos and frequency.
    """

    name: str
    table: pl.DataFrame
    language: str | None = None
    exact: bool = False
    lexemes: pl.DataFrame | None = None

    @classmethod
    def of(cls, name: str, counts: pl.DataFrame, language: str | None, exact: bool = False) -> "Frequencies":
        """From the columns `form` and `frequency`. Entries that fall together are summed."""
        keys = counts["form"] if exact else matching_keys(counts["form"], language)
        table = counts.select(key=keys, frequency=pl.col("frequency").cast(pl.Float64)).drop_nulls()
        # Sorted first, so that not even the last digit of a sum depends on the order of the rows.
        table = table.sort("key", "frequency").group_by("key", maintain_order=True).sum()
        return cls(name, table, language, exact)

    @classmethod
    def of_lexemes(cls, name: str, counts: pl.DataFrame) -> "Frequencies":
        """From rows that repeat their lexeme's `frequency`. Homonyms that are one lexeme here are summed."""
        values = counts.select(*LEXEME, "frequency").unique().sort(pl.all())
        forms = cls.of(f"{name} (of lexemes only)", counts.clear(), None, exact=True)
        return replace(forms, lexemes=values.group_by(LEXEME, maintain_order=True).sum())

    @cached_property
    def digest(self) -> str:
        return frame_digest(self.table if self.lexemes is None else shown(self.lexemes))

    def fill_lexemes(self, lexemes: pl.DataFrame) -> pl.DataFrame:
        """A table of lemma, pos and frequency, with the lexemes' own frequencies where there are such."""
        return lexemes if self.lexemes is None else lexemes.update(self.lexemes, on=LEXEME)

    def lookup(self, forms: pl.Series) -> pl.DataFrame:
        """The `key` and `frequency` of each form, in order.

        What the list lacks is unknown, not zero: lists stop somewhere, and most have no phrases.
        """
        keys = forms if self.exact else matching_keys(forms, self.language)
        return keys.to_frame("key").join(self.table, on="key", how="left", maintain_order="left")


def read_frequencies(
    source: "TableSource | Frequencies", language: str | None = None, options: ReadOptions = DEFAULTS
) -> Frequencies:
    """Read a word list, or take `"wordfreq"`'s list for the language."""
    if isinstance(source, Frequencies):
        return source
    code = language_code(language) if language else None
    if isinstance(source, str) and source == "wordfreq":
        return _from_wordfreq(code)
    table = read_table(source, replace(options, sheet=None), spaces=True)
    notes = Findings(table.name)
    rows = parse_numbers(_entries(table), table.name, options.decimal)
    rows = notes.drop(rows, pl.col("form") == "", "no_form", "with no word")
    rows = notes.drop(rows, pl.col("frequency").is_null(), "no_frequency", "with no frequency")
    notes.close(len(rows), _CURE)
    name = Path(source).name if isinstance(source, str | Path) else table.name
    return Frequencies.of(
        name, _without_total(rows.unique(["form", "frequency", "rest"], maintain_order=True)), code
    )


def wordfreq_has(language: str | None) -> bool:
    import wordfreq

    return language is not None and wordfreq_code(language_code(language)) in wordfreq.available_languages()


def _from_wordfreq(code: str | None) -> Frequencies:
    """Per billion words. The list itself is used, since `word_frequency` makes up values for phrases."""
    from importlib.metadata import version

    import wordfreq

    if code is None:
        raise WuglabError(
            "wordfreq needs the lexicon's language. Give --language an ISO 639 code, such as deu."
        )
    if not wordfreq_has(code):
        raise WuglabError(
            f"wordfreq has no list for {language_name(code)}. Give --frequency a word list "
            "(`wuglab count` makes one from a corpus), or name another language with --language."
        )
    words = wordfreq.get_frequency_dict(wordfreq_code(code))
    counts = pl.DataFrame({"form": list(words), "frequency": list(words.values())})
    counts = counts.filter(~pl.col("form").str.contains(r"\d\d"))  # 00 stands for all two-digit numbers.
    counts = counts.with_columns((pl.col("frequency") * 1e9).round_sig_figs(3))
    return Frequencies.of(f"wordfreq {version('wordfreq')} ({wordfreq_code(code)})", counts, code)


def _entries(table: Table) -> pl.DataFrame:
    """`line`, `form`, `frequency` as text, and the `rest`, which tells a second entry from a copied row."""
    table = _with_whole_phrases(table) if table.separator == " " else table
    word = count = None
    for place, row in enumerate(table.top):
        names = [heading(text) for text in row]
        word = next((names.index(name) for name in _WORD_HEADINGS if name in names), None)
        count = next((names.index(name) for name in FREQUENCY_HEADINGS if name in names), None)
        if count is not None and len(row) > 1 and not any(re.match(NUMBER, text) for text in row):
            table = table.below(place)
            break
        word = count = None
    places = range(table.sample.width)
    numeric = [place for place in places if table.share(place, NUMBER) > 0.5]
    if word is None:
        word = next((place for place in places if place not in numeric), 0)
    if count is None:
        filled = [
            place for place in numeric if 2 * (table.sample[str(place)] != "").sum() > len(table.sample)
        ]
        counts = [place for place in filled if len(filled) == 1 or not _is_rank(table, place)]
        if len(counts) > 1:
            raise WuglabError(
                f"{table.name} has several columns of numbers. Name one `frequency` in a header."
            )
        count = counts[0] if counts else word + 1
    rest = pl.concat_str([field(place) for place in places if place not in (word, count)], separator="\t")
    return table.rows.select("line", form=field(word), frequency=field(count), rest=rest)


def _with_whole_phrases(table: Table) -> Table:
    """Where spaces part the fields, all that lies between the numbers at the line's ends is one phrase."""
    top = table.rows.head(1000)
    first, *last = (
        2 * top.select(field(at).str.contains(NUMBER).sum()).item() > len(top) for at in (0, -1, -2)
    )
    before, after = int(first), last[0] + all(last)
    fields = pl.col("fields")
    phrase = fields.list.slice(before, (fields.list.len().cast(pl.Int64) - before - after).clip(0))
    parts = [*map(field, range(before)), phrase.list.join(" "), *map(field, range(-after, 0))]
    return (
        replace(table, rows=table.rows.with_columns(fields=pl.concat_list(parts)))
        if first or after
        else table
    )


def _is_rank(table: Table, place: int) -> bool:
    numbers = table.rows.head(100).select(field(place).cast(pl.Int64, strict=False)).to_series().drop_nulls()
    return len(numbers) > 1 and numbers[0] <= 1 and numbers.is_sorted()


def _without_total(rows: pl.DataFrame) -> pl.DataFrame:
    """A last row named `Total` is no word if it is the sum of the others. `[TOTAL]` never is one."""
    frequency = pl.col("frequency")
    is_sum = (2 * frequency - frequency.sum()).abs() <= 1e-6 * frequency
    last = pl.col("line") == pl.col("line").max()
    total = last & is_sum & pl.col("form").str.contains(r"(?i)^(grand )?(total|sum)\W*$")
    return rows.filter(~total & (pl.col("form") != "[TOTAL]"))
