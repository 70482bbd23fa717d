"""The contexts that minimal generalisation gives a change, and the best of them for one word.

Two words with the same change give a rule: going outward from the change, it keeps the sounds that they
share, then the features that their first different sounds share, and then allows anything. Rules are
generalised with further words in the same way. A rule's *scope* is the words that it fits, and its *hits* are
those for which it is right.

There can be millions of such rules, so none is stored. Only those that fit the word in question are worked
out. A set of words is an integer with a bit for each.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, reduce
from operator import and_, itemgetter, or_
from typing import NamedTuple

import numpy as np

from wuglab.models.generalisation.sounds import EDGE, Sounds

LEVEL = 0.75  # Of the one-sided confidence limit.


@cache
def confidence(hits: int, scope: int) -> float:
    """The lower confidence limit of hits over scope (Mikheev 1997), so that 5 of 5 is less than 500 of 500.

    >>> round(confidence(5, 5), 3), round(confidence(500, 500), 3)
    (0.825, 0.998)
    """
    from scipy.special import stdtrit

    share = (hits + 0.5) / (scope + 1)
    return max(share - float(stdtrit(scope - 1, LEVEL)) * math.sqrt(share * (1 - share) / scope), 0.0)


def as_set(members: Iterable[int]) -> int:
    members = list(members)
    bits = bytearray(max(members, default=0) // 8 + 1)
    for member in members:
        bits[member >> 3] |= 1 << (member & 7)
    return int.from_bytes(bits, "little")


def members_of(words: int) -> list[int]:
    bits = np.frombuffer(words.to_bytes(words.bit_length() // 8 + 1, "little"), np.uint8)
    return list(np.flatnonzero(np.unpackbits(bits, bitorder="little")).tolist())


class Context(NamedTuple):
    """One side of a rule: these symbols, counted from the change, and then one with these features."""

    symbols: str
    features: int
    words: int


class Best(NamedTuple):
    confidence: float
    hits: int
    """As a set."""
    scope: int
    outer: Context
    inner: Context


class Surroundings:
    """What each word has on one side of a change, counted from the change and ending in `EDGE`."""

    def __init__(self, texts: Mapping[int, str], sounds: Sounds) -> None:
        self._texts, self._features = texts, sounds.features
        self._members = {"": list(texts)}
        self._branches: dict[str, dict[str, int]] = {}
        self._classes: dict[tuple[str, str, tuple[str, ...]], list[Context]] = {}
        self._class = cache(self._make_class)
        self.words = as_set(texts)

    def depths(self, text: str, hits: int) -> Iterator[tuple[str, int]]:
        """Ever longer beginnings of the text, each with the number of hits that have all but its last symbol.

        After the whole text comes one more, for the words that have exactly this text.
        """
        words = self.words
        for depth, symbol in enumerate(text + EDGE):
            if (count := (words & hits).bit_count()) < 2:
                return
            yield (text + EDGE)[: depth + 1], count
            if depth < len(text):
                words = self._branch(text[:depth]).get(symbol, 0)

    def contexts(self, beginning: str, hits: int) -> list[Context]:
        """The contexts that the hits may generalise to, with a class in place of the last symbol."""
        symbols, symbol = beginning[:-1], beginning[-1]
        if symbols.endswith(EDGE):
            return [Context(symbols, 0, self._branch(symbols[:-1])[EDGE])]
        seen = tuple(other for other, some in self._branch(symbols).items() if some & hits)
        return self._classes_with(symbols, symbol, seen)

    def is_minimal(self, context: Context, hits: int) -> bool:
        """Whether no narrower context would cover these hits."""
        if context.symbols.endswith(EDGE):
            return True
        seen = [symbol for symbol, some in self._branch(context.symbols).items() if some & hits]
        return len(seen) > 1 and reduce(and_, map(self._features, seen)) == context.features

    def _branch(self, symbols: str) -> dict[str, int]:
        """The words that have these symbols, by their next one."""
        if symbols not in self._branches:
            groups = defaultdict(list)
            for word in self._members.pop(symbols):
                groups[self._texts[word][len(symbols)]].append(word)
            self._members.update((symbols + symbol, some) for symbol, some in groups.items())
            self._branches[symbols] = {symbol: as_set(some) for symbol, some in groups.items()}
        return self._branches[symbols]

    def _classes_with(self, symbols: str, symbol: str, seen: tuple[str, ...]) -> list[Context]:
        """The natural classes that two or more of the symbols `seen` make, and that hold `symbol`."""
        if (key := (symbols, symbol, seen)) not in self._classes:
            own, features = self._features(symbol), self._features
            self._classes[key] = [
                self._class(symbols, shared)
                for shared in _shared(tuple(sorted(map(features, seen))))
                if own & shared == shared
            ]
        return self._classes[key]

    def _make_class(self, symbols: str, shared: int) -> Context:
        branches, features = self._branches[symbols].items(), self._features
        return Context(
            symbols, shared, reduce(or_, (w for s, w in branches if features(s) & shared == shared))
        )


@cache
def _shared(features: tuple[int, ...]) -> list[int]:
    """What every two or more of these sounds have in common."""
    found: set[int] = set()
    for place, own in enumerate(features):
        found |= {own & other for other in (*found, *features[:place])}
    return sorted(found)


class Rules:
    """The rules of one change. `outer` is what precedes it, and `inner` the consonants that it keeps."""

    def __init__(self, outer: Surroundings, inner: Surroundings, hits: int) -> None:
        self._outer, self._inner, self._hits = outer, inner, hits
        self._ranked: dict[tuple[str, str, int], list[tuple[float, Context, Context]]] = {}

    def best(self, outside: str, inside: str, held: int) -> Best | None:
        """The most confident rule that fits a word with these texts, as if the words `held` were unknown."""
        outer, inner = self._outer, self._inner
        hits, known, best, floor = self._hits & ~held, outer.words & ~held, None, 0.0
        slack = held and 1 << (held.bit_count() - 1).bit_length()
        for beginning, count in outer.depths(outside, hits):
            if confidence(count, count) <= floor:
                break
            for most, one, other in self._rank(beginning, inside, slack):
                if most <= floor:
                    break
                fitting = one.words & other.words
                if (count := (right := hits & fitting).bit_count()) < 2:
                    continue
                value = confidence(count, scope := (known & fitting).bit_count())
                if value > floor and outer.is_minimal(one, right) and inner.is_minimal(other, right):
                    best, floor = Best(value, right, scope, one, other), value
        return best

    def _rank(self, beginning: str, inside: str, slack: int) -> list[tuple[float, Context, Context]]:
        """Contexts by the confidence that they would have if `slack` of their exceptions were unknown."""
        if (key := (beginning, inside, slack)) not in self._ranked:
            hits, inner, found = self._hits, self._inner, []
            others = [c for part, _ in inner.depths(inside, hits) for c in inner.contexts(part, hits)]
            for one in self._outer.contexts(beginning, hits):
                some = hits & one.words
                for other in others:
                    if (count := (some & other.words).bit_count()) > 1:
                        scope = max((one.words & other.words).bit_count() - slack, count)
                        found.append((confidence(count, scope), one, other))
            self._ranked[key] = sorted(found, key=itemgetter(0), reverse=True)
        return self._ranked[key]
