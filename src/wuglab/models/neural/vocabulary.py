"""The characters, tags and lemma endings that a network knows, and rows as numbers."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.data.tags import split_tags
from wuglab.models.protocol import CHARACTERS

Integers = NDArray[np.int64]

# Words are held as *codes*, their Unicode code points, so that two characters that the network does not
# know still differ. The two boundaries take the first codes past Unicode.
END_CODE, START_CODE = CHARACTERS, CHARACTERS + 1
# *Symbols* are the rows of the embedding: these two, the known characters, and last the start boundary,
# which is the only one that cannot be written.
END, UNKNOWN = 0, 1
LONGEST_ENDING = 6
_LEMMAS_PER_ENDING = 3  # A rarer ending would only help to learn its lemmas by heart.


@dataclass(frozen=True)
class Words:
    """Words laid end to end, so that one long phrase does not pad all the others."""

    codes: NDArray[np.uint32]
    starts: Integers
    lengths: Integers

    @classmethod
    def of(cls, words: pl.Series) -> "Words":
        lengths = words.str.len_chars().to_numpy().astype(np.int64)
        text = words.str.join("").item() + " "  # One more, so that there is always something to read.
        return cls(np.frombuffer(text.encode("utf-32-le"), np.uint32), lengths.cumsum() - lengths, lengths)

    def framed(self, rows: Integers) -> Integers:
        """[rows, longest + 2] codes: the start boundary, the word, then end boundaries."""
        lengths = self.lengths[rows, None]
        places = np.arange(-1, lengths.max() + 1)
        letters = self.codes.take(self.starts[rows, None] + places, mode="clip").astype(np.int64)
        codes = np.where(places < lengths, letters, END_CODE)
        codes[:, 0] = START_CODE
        return codes


@dataclass(frozen=True)
class Vocabulary:
    characters: str
    tags: list[str]
    endings: list[str]
    decomposed: bool
    """Whether accents and the letters of Hangul syllables are characters of their own (NFD)."""
    growth: int
    """The most characters that inflection added to a lemma, which bounds the search for a form."""

    @classmethod
    def of(cls, rows: pl.DataFrame, decomposed: bool, fewest_lemmas: int = 0) -> "Vocabulary":
        spelt = pl.DataFrame({name: _spell(rows[name], decomposed) for name in ("lemma", "form")})
        lemmas, forms = map(Words.of, spelt)
        used = {*map(chr, np.union1d(lemmas.codes[:-1], forms.codes[:-1]))} - _rare(spelt, fewest_lemmas)
        endings = pl.concat(_endings(_spell(rows["lemma"].unique(), decomposed))).drop_nulls()
        shared = endings.alias("ending").value_counts().filter(pl.col("count") >= _LEMMAS_PER_ENDING)
        return cls(
            characters="".join(sorted(used)),
            tags=sorted({tag for tags in rows["tags"].unique() for tag in split_tags(tags)}),
            endings=shared["ending"].sort().to_list(),
            decomposed=decomposed,
            growth=int((forms.lengths - lemmas.lengths).max(initial=0)),
        )

    @property
    def outputs(self) -> int:
        """The number of symbols that can be written."""
        return len(self.characters) + 2

    @cached_property
    def codes(self) -> Integers:
        """The code of each symbol. The unknown symbol stands for many, and gets -1."""
        return np.array([END_CODE, -1, *map(ord, self.characters), START_CODE])

    def shared_numbers(self, other: "Vocabulary") -> dict[str, list[tuple[int, int]]]:
        """Its own number and the other's, for all that both know. A new character is the other's unknown."""

        def shared(own: list[str], theirs: list[str]) -> list[tuple[int, int]]:
            numbers = {name: number for number, name in enumerate(theirs, 1)}
            return [(0, 0), *((at, numbers[name]) for at, name in enumerate(own, 1) if name in numbers)]

        symbols = {code: symbol for symbol, code in enumerate(other.codes.tolist())}
        inputs = [(symbol, symbols.get(code, UNKNOWN)) for symbol, code in enumerate(self.codes.tolist())]
        tags, endings = shared(self.tags, other.tags), shared(self.endings, other.endings)
        return {"inputs": inputs, "outputs": inputs[:-1], "tags": tags, "endings": endings}

    def words(self, words: pl.Series) -> Words:
        return Words.of(_spell(words, self.decomposed))

    def text(self, codes: Integers) -> pl.Series:
        """The words of [words, length] codes, each padded with end boundaries."""
        letters = np.where(codes == END_CODE, 0, codes).astype(np.uint32)
        words = pl.Series(letters.view(f"U{codes.shape[1]}")[:, 0].tolist(), dtype=pl.String)
        return words.str.normalize("NFC") if self.decomposed else words

    def tag_numbers(self, tag_sets: pl.Series) -> Integers:
        """[tag sets, most tags]: the numbers of the known tags, from 1, padded with 0."""
        known = {tag: number for number, tag in enumerate(self.tags, 1)}
        numbers = [[known[tag] for tag in split_tags(tags) if tag in known] for tags in tag_sets]
        width = max(map(len, numbers), default=0) + 1
        return np.array([row + [0] * (width - len(row)) for row in numbers], np.int64)

    def ending_numbers(self, lemmas: pl.Series) -> Integers:
        """[lemmas, LONGEST_ENDING]: the number of each ending, shortest first; 0 if it is not known."""
        known = pl.Enum(self.endings)
        numbers = [
            (endings.cast(known, strict=False).to_physical().cast(pl.Int64) + 1).fill_null(0).to_numpy()
            for endings in _endings(_spell(lemmas, self.decomposed))
        ]
        return np.stack(numbers, axis=1)


def is_composite(words: pl.Series) -> bool:
    """Whether most characters are built from a few parts, as Hangul syllables and Vietnamese vowels are.

    Elsewhere, splitting off the accents only makes the endings longer to learn.
    """
    text = words.str.join("").item()
    return len(set(unicodedata.normalize("NFD", text))) < 0.6 * len(set(text))


def _rare(rows: pl.DataFrame, fewest_lemmas: int) -> set[str]:
    """The characters that hardly any lemma has, and that no form has unless its lemma does."""
    lemmas = Counter(letter for lemma in rows["lemma"].unique() for letter in set(lemma))
    rare = [letter for letter, count in lemmas.items() if count < fewest_lemmas]
    holders = rows.filter(pl.col("form").str.contains_any(rare)) if rare else rows.clear()
    return set(rare).difference(*(set(form) - set(lemma) for lemma, form in holders.iter_rows()))


def _spell(words: pl.Series, decomposed: bool) -> pl.Series:
    return words.str.normalize("NFD") if decomposed else words


def _endings(lemmas: pl.Series) -> list[pl.Series]:
    lemma = pl.first()
    columns = {
        str(length): pl.when(lemma.str.len_chars() >= length).then(lemma.str.tail(length))
        for length in range(1, LONGEST_ENDING + 1)
    }
    return lemmas.to_frame().select(**columns).get_columns()
