"""How often forms occur: from a word list, from `wordfreq`, or from the lexicon itself."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import polars as pl

from wuglab.data.lexicon.lexemes import LEXEME, shown
from wuglab.data.matching.language import (
    MORPHEME_LISTS,
    language_code,
    language_name,
    matching_keys,
    wordfreq_code,
)
from wuglab.data.matching.word_list import word_counts
from wuglab.data.options import DEFAULTS, ReadOptions
from wuglab.data.tables.table import TableSource, frame_digest, read_table
from wuglab.errors import WuglabError

PER_BILLION = "per billion words"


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
    unit: str | None = None  # A user's figures are in whatever unit the user gave them.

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
    source: "TableSource | Frequencies",
    language: str | None = None,
    options: ReadOptions = DEFAULTS,
    columns: str | None = None,
) -> Frequencies:
    """Read a word list, or take `"wordfreq"`'s list for the language. `columns` is `--frequency-columns`."""
    if isinstance(source, Frequencies):
        return source
    code = language_code(language) if language else None
    if isinstance(source, str) and source == "wordfreq":
        return _from_wordfreq(code)
    table = read_table(source, replace(options, sheet=None), spaces=True)
    name = Path(source).name if isinstance(source, str | Path) else table.name
    return Frequencies.of(name, word_counts(table, columns, options.decimal), code)


def wordfreq_has(language: str | None) -> bool:
    """Whether wordfreq counts the inflected words of this very language."""
    if language is None or (code := language_code(language)) in MORPHEME_LISTS:
        return False
    import wordfreq

    return wordfreq_code(code) in wordfreq.available_languages()


def morphemes_only(language: str) -> str:
    return (
        f"wordfreq cuts {language_name(language)} words into morphemes, so it has no counts of inflected "
        "forms. Give --frequency a list that counts whole words."
    )


def _from_wordfreq(code: str | None) -> Frequencies:
    """Per billion words. The list itself is used, since `word_frequency` makes up values for phrases."""
    from importlib.metadata import version

    import wordfreq

    if code is None:
        raise WuglabError(
            "wordfreq needs the lexicon's language. Name it with an ISO 639 code, as in `--language deu`."
        )
    if code in MORPHEME_LISTS:
        raise WuglabError(morphemes_only(code))
    if not wordfreq_has(code):
        raise WuglabError(
            f"wordfreq has no list for {language_name(code)}. Give --frequency a word list "
            "(`wuglab count` makes one from a corpus), or name another language with --language."
        )
    words = wordfreq.get_frequency_dict(wordfreq_code(code))
    counts = pl.DataFrame({"form": list(words), "frequency": list(words.values())})
    counts = counts.filter(~pl.col("form").str.contains(r"\d\d"))  # 00 stands for all two-digit numbers.
    counts = counts.with_columns((pl.col("frequency") * 1e9).round_sig_figs(3))
    name = f"wordfreq {version('wordfreq')} ({wordfreq_code(code)})"
    return replace(Frequencies.of(name, counts, code), unit=PER_BILLION)
