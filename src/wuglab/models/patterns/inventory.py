"""The symbols of a lexicon, and the classes that they form: natural classes of sounds, or sets of letters."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
import polars as pl

from wuglab.data.lexicon.segments import Spelling
from wuglab.data.sounds.features import Features, ipa_features, table_features
from wuglab.models.patterns.keys import Bools
from wuglab.models.strings.arrays import Ints, code_points
from wuglab.models.strings.letters import is_consonant, is_vowel

_LISTED = 6  # A natural class with more members is named by its features, if that is shorter.
_RANGE = 4  # More letters in a row of the alphabet are written as a range.


class Inventory:
    """Numbers the symbols of some words. A set of symbols is a row of booleans, one for each number.

    Sounds to which the lexicon's own table gives equal features are one symbol, written as the first of
    them: Flexique's *e*, *ɛ* and *E* are all *E*.
    """

    def __init__(self, words: pl.Series, spelling: Spelling, sounds: pl.DataFrame | None = None) -> None:
        self._points = np.flatnonzero(np.bincount(code_points(words)[0]))
        characters = pl.DataFrame({"symbol": [chr(point) for point in self._points]}, {"symbol": pl.String})
        written = spelling.decode(characters, ["symbol"])["symbol"].to_list()
        own = table_features(sounds) if sounds is not None and spelling.segments else {}
        first = {features: name for name, features in reversed(own.items()) if name in written}
        standing = [first[own[name]] if name in own else name for name in written]
        order = {name: place for place, name in enumerate(own)}

        self.phonemes = spelling.segments
        self.names = sorted(set(standing), key=lambda name: (order.get(name, len(order)), name))
        self.merged = {name: like for name, like in zip(written, standing, strict=True) if name != like}
        letters = [name.lstrip("ˈˌ")[:1] or name[0] for name in self.names]
        self.vowels = np.array([is_vowel(letter) for letter in letters], bool)
        self.consonants = np.array([is_consonant(letter) for letter in letters], bool)
        numbers = {name: number for number, name in enumerate(self.names)}
        self._numbers = np.array([numbers[name] for name in standing], np.int64)
        features = own or (ipa_features(self.names) if self.phonemes else {})
        known = sum(name in features for name in self.names)
        self.source = "letters" if 2 * known <= len(self) else "sounds table" if own else "IPA"
        self.features: list[Features] = [
            features.get(name, frozenset()) for name in self.names if self.source != "letters"
        ]
        self._described: dict[bytes, str] = {}

    def __len__(self) -> int:
        return len(self.names)

    def numbers(self, words: pl.Series) -> tuple[Ints, Ints]:
        """The symbols of all these words in a row, and the length of each word."""
        points, sizes = code_points(words)
        return self._numbers[self._points.searchsorted(points)], sizes

    def generalise(self, seen: Bools, far: Bools) -> Bools:
        """The smallest class that holds each of these (set, symbol) sets.

        Sounds give all the sounds with the features that they share. Letters stand for themselves. But `far`
        from an alternation, several consonant letters stand for any consonant: a list of them would merely
        remember the stems. Vowels stay apart at any distance, for the sake of vowel harmony.
        """
        if not self.features:
            several = far & (np.count_nonzero(seen[:, self.consonants], axis=1) > 1)
            return np.asarray(seen | (several[:, None] & self.consonants))
        several = np.count_nonzero(seen, axis=1) > 1
        shared = seen[several].astype(np.float32) @ self._lacks == 0  # (set, feature)
        classes = seen.copy()
        classes[several] = shared.astype(np.float32) @ self._lacks.T == 0
        return classes

    def describe(self, members: Bools) -> str:
        """`X` for any symbol, `C`, `V`, a list such as `[i y u]`, or features such as `[+son -nas]`."""
        if (key := members.tobytes()) not in self._described:
            self._described[key] = self._describe(members)
        return self._described[key]

    def write(self, names: Sequence[str]) -> str:
        return " ".join(names) if self.phonemes else "".join(names).replace(" ", "␣")

    def _describe(self, members: Bools) -> str:
        size, whole = members.sum(), []
        if size == len(self) > 1:
            return "X"
        rest = members
        for name, kind in (("C", self.consonants), ("V", self.vowels)):
            if kind.sum() > 1 and members[kind].all():
                whole, rest = [name], members & ~kind
        names = [self.names[number] for number in np.flatnonzero(rest)]
        parts = whole + (names if self.phonemes or not names else [_with_ranges(self.write(names))])
        if self.features and len(parts) > _LISTED:
            parts = min(parts, self._defining(members), key=lambda words: len(" ".join(words)))
        return parts[0] if size == 1 or parts == whole else f"[{' '.join(parts)}]"

    def _defining(self, members: Bools) -> list[str]:
        """A few features that pick out this natural class."""
        excludes = (self._lacks > 0) & ~self._lacks[members].any(axis=0)  # (symbol, shared feature)
        others, chosen = ~members, []
        while excludes[others].any():
            chosen.append(best := int(excludes[others].sum(axis=0).argmax()))
            others = others & ~excludes[:, best]
        return [self._values[feature] for feature in chosen]

    @cached_property
    def _values(self) -> list[str]:
        return sorted(frozenset().union(*self.features))

    @cached_property
    def _lacks(self) -> np.ndarray:
        """(symbol, feature)"""
        return np.array([[value not in own for value in self._values] for own in self.features], np.float32)


def _with_ranges(letters: str) -> str:
    """*a–fhk* for *abcdefhk*."""
    runs = groupby(enumerate(letters), lambda item: ord(item[1]) - item[0])
    texts = ("".join(letter for _, letter in run) for _, run in runs)
    return "".join(f"{text[0]}–{text[-1]}" if len(text) > _RANGE else text for text in texts)
