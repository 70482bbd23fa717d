"""Words packed into integers, so that millions of pairs can be compared in one step."""

import unicodedata
from functools import cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from wuglab.models.strings.arrays import Ints, code_points
from wuglab.models.strings.letters import is_consonant, is_vowel

Codes = NDArray[np.uint64]

VOWEL, CONSONANT, MARK, OTHER = "VCM "
_EDGE = 255


@cache
def letter_class(letter: str) -> str:
    """An accent is a letter of its own here, so that *a/ä* and *o/ö* show one change."""
    if "\u0300" <= letter <= "\u036f":
        return MARK
    return VOWEL if is_vowel(letter) else CONSONANT if is_consonant(letter) else OTHER


def decomposed(word: str) -> str:
    return unicodedata.normalize("NFD", word)


def scramble(numbers: NDArray[np.integer]) -> Codes:
    """A hash that is the same on every machine (the last step of SplitMix64)."""
    mixed = (numbers.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.asarray(mixed ^ (mixed >> np.uint64(31)))


def shared(first: Codes, second: Codes) -> NDArray[np.uint8]:
    """How many of their eight packed letters two words share, counting from the edge."""
    differences = first ^ second
    return np.asarray(np.bitwise_count(~differences & (differences - np.uint64(1))) >> 3)


class Words:
    """Distinct words, decomposed. Each code holds eight letters, the one at the word's edge lowest.

    `bag` is the sum of the hashes of a word's letters. So two pairs of words have the same difference of
    bags when they gain and lose the same letters, wherever they do: *sagen/gesagt* and *holen/geholt*.
    """

    def __init__(self, words: pl.Series, alphabet: Ints | None = None) -> None:
        words = words.str.normalize("NFD")
        self.text: list[str] = words.to_list()
        letters, self.length = code_points(words)
        if alphabet is None:
            alphabet = np.flatnonzero(np.bincount(letters, minlength=1))
        self._alphabet = alphabet
        letter = alphabet[:-1].searchsorted(letters)
        classes = np.array([ord(letter_class(chr(point))) for point in alphabet], np.uint8)[letter]
        small = (letter % (_EDGE - 1) + 1).astype(np.uint8)
        stops = self.length.cumsum()
        starts = stops - self.length
        self.end = _pack(small, stops - 1, self.length, -1)
        self._before_end = _pack(small, stops - 9, self.length - 8, -1)
        self.start = _pack(small, starts, self.length, 1)
        self.shape = _pack(classes, stops - 1, self.length, -1)
        vowel = (classes == ord(VOWEL)) | (classes == ord(MARK))
        vowels = np.append(0, vowel.cumsum())
        self.vowels = _pack(small[vowel], vowels[stops] - 1, vowels[stops] - vowels[starts], -1)
        bags = np.append(np.uint64(0), scramble(alphabet)[letter].cumsum())
        self.bag: Codes = bags[stops] - bags[starts]
        self.rhyme_rank = np.empty(len(words), np.int64)  # The place in a reverse dictionary.
        self.rhyme_rank[np.lexsort([self._before_end.byteswap(), self.end.byteswap()])] = np.arange(
            len(words)
        )

    def alike(self, words: pl.Series) -> "Words":
        """More words in the same letters, with codes that can be compared with these."""
        return Words(words, self._alphabet)

    def rhyme(self, first: Ints, second: Ints) -> NDArray[np.uint8]:
        """How many final letters each pair shares, up to sixteen."""
        size = shared(self.end[first], self.end[second])
        long = np.nonzero(size == 8)
        size[long] += shared(self._before_end[first[long]], self._before_end[second[long]])
        return size


def _pack(letters: NDArray[np.uint8], first: Ints, count: Ints, step: int) -> Codes:
    place = np.arange(8)
    packed = np.append(letters, np.uint8(_EDGE))[
        np.where(place < count[:, None], first[:, None] + step * place, -1)
    ]
    return packed.view("<u8").ravel()
