"""How much a guess looks like a word of the language, and like a form of its cell."""

import numpy as np
import polars as pl

from wuglab.models.paradigm.table import LEMMA, Table
from wuglab.models.paradigm.words import Codes, Words, scramble
from wuglab.models.strings.arrays import Counts, Floats, Ints, Tally, code_points, ranges
from wuglab.models.strings.letters import is_vowel

_SAMPLE = 12_000  # Forms whose letters are counted.
_EDGES = ((True, 1), (True, 2), (True, 3), (True, 5), (False, 1), (False, 3))  # (at the end, letters)


class Phonotactics:
    """Counts of letter sequences, one for each lexeme, so that a question's own lexeme can be left out."""

    def __init__(self, table: Table) -> None:
        teachers = table.teachers
        cell, lexeme = teachers.owner, teachers.item
        word, origin = table.word[lexeme, cell], table.origin[lexeme]
        forms = cell != LEMMA
        self._edges = [
            Counts(keys[forms], origin[forms])
            for keys in _edge_keys(table.words, word.astype(np.int64), cell)
        ]
        self._table = table
        self._changes = Counts(self._change_keys(table.words.bag[word], lexeme, cell), origin)
        sample = scramble(np.arange(len(word))).argsort()[:_SAMPLE]
        self._grams: list[tuple[Counts, Tally, Tally, int]] = []
        for owner, gram in _grams(table.spelt.gather(word[sample])):
            pairs = pl.DataFrame({"gram": gram, "origin": origin[sample][owner]}).unique()
            keys = pairs["gram"].to_numpy()
            before, after = (Tally(part) for part in np.divmod(keys, 1 << 31))
            self._grams.append((Counts(keys, pairs["origin"].to_numpy()), before, after, len(keys)))

    def usualness(self, bag: Codes, lexeme: Ints, cell: Ints) -> Floats:
        """The log of the share of a cell's forms that differ from their lemmas as these words do."""
        table = self._table
        alike = self._changes.without(self._change_keys(bag, lexeme, cell), table.origin[lexeme, None])
        share = (alike + 0.5) / (table.teachers.size[cell].clip(min=1) + 0.5)
        return np.asarray(np.log(share) / 3 * (table.word[lexeme, LEMMA] > 0))

    def _change_keys(self, bag: Codes, lexeme: Ints, cell: Ints) -> Ints:
        change = bag - self._table.words.bag[self._table.word[lexeme, LEMMA]]
        return np.asarray(cell << 40 | (change >> np.uint64(24)).astype(np.int64))

    def features(self, forms: pl.Series, words: Words, cell: Ints, origin: Ints) -> list[np.ndarray]:
        size, features = len(forms), []
        for (owner, gram), (counts, before, after, total) in zip(_grams(forms), self._grams, strict=True):
            keys, back = np.unique(gram, return_inverse=True)
            at, seen = counts.find(keys)
            expected = (before[keys >> 31] * after[keys & (1 << 31) - 1].astype(float) / max(total, 1))[back]
            seen = (seen[back] - counts.own(at[back], origin[owner, None])[:, 0]) * (seen[back] > 0)
            liking = np.log((seen + 0.5) / (expected + 0.5))
            for value in (seen == 0, liking.clip(max=0), liking.clip(min=0)):
                features.append(np.bincount(owner, value, size) / 2)
        for edges, counts in zip(_edge_keys(words, np.arange(size), cell), self._edges, strict=True):
            alike = counts.without(edges, origin[:, None])
            features.append(np.log((alike + 0.3) / (self._table.teachers.size[cell] + 1)) / 2)
        return features


def _edge_keys(words: Words, word: Ints, cell: Ints) -> list[Ints]:
    edges = (
        (words.end if at_end else words.start)[word] & np.uint64((1 << 8 * size) - 1)
        for at_end, size in _EDGES
    )
    return [cell << 40 | edge.astype(np.int64) for edge in edges]


def _grams(forms: pl.Series) -> list[tuple[Ints, Ints]]:
    """(form, key) of letter pairs, triples and neighbouring vowels. A key's low bits are its last letter."""
    points, sizes = code_points(" " + forms + " ")
    owner, _ = ranges(np.zeros_like(sizes), sizes)
    letters = points.astype(np.int64)
    alphabet = np.flatnonzero(np.bincount(letters, minlength=1))
    vowel = np.array([is_vowel(chr(point)) for point in alphabet], bool)[alphabet.searchsorted(letters)]
    found = []
    for whose, text, span in ((owner, letters, 1), (owner, letters, 2), (owner[vowel], letters[vowel], 1)):
        before = text[:-1] if span == 1 else (text[:-2] * 1009 + text[1:-1]) % (1 << 31)
        within = whose[span:] == whose[:-span]
        found.append((whose[span:][within], (before << 31 | text[span:])[within]))
    return found
