"""How much a string is like some real words, by the sequences of three symbols in it."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from statistics import fmean, pstdev

from wuglab.models.generalisation.sounds import EDGE

_DISCOUNT = 0.75
_SAMPLE = 1000  # So many words set the scale.


class Wordlikeness:
    """A trigram model with absolute discounting. Each of the words counts once."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = sorted(set(words))
        self._counts = Counter(gram for word in self._words for gram in _trigrams(word))
        for gram, count in list(self._counts.items()):
            self._counts.update({gram[1:]: count, gram[2:]: count})
        self._totals: Counter[str] = Counter()
        self._kinds = Counter(gram[:-1] for gram in self._counts)
        for gram, count in self._counts.items():
            self._totals[gram[:-1]] += count

    @cached_property
    def _scale(self) -> tuple[float, float]:
        sample = self._words[:: len(self._words) // _SAMPLE + 1]
        real = [self._mean_log_prob(word, own=1) for word in sample]
        return fmean(real), pstdev(real) or 1.0

    def score(self, word: str) -> float:
        """0 is as word-like as the average real word, and -1 is one standard deviation less so."""
        mean, spread = self._scale
        return (self._mean_log_prob(word) - mean) / spread

    def support(self, word: str, span: int = 3) -> int:
        """How often the real words have the word's rarest sequence of two or three, its edges included."""
        return min(self._counts[gram[-span:]] for gram in _trigrams(word))

    def _mean_log_prob(self, word: str, own: int = 0) -> float:
        """A real word is scored without its `own` counts, or it would outdo any new word."""
        total = 0.0
        for gram in _trigrams(word):
            chance = 1 / (self._kinds[""] + 1)
            for part in (gram[2:], gram[1:], gram):
                if (seen := self._totals[part[:-1]] - own) > 0:
                    spare = _DISCOUNT * self._kinds[part[:-1]] * chance
                    chance = (max(self._counts[part] - own - _DISCOUNT, 0) + spare) / seen
            total += math.log(chance)
        return total / (len(word) + 1)


def _trigrams(word: str) -> Iterator[str]:
    padded = 2 * EDGE + word + EDGE
    return (padded[at : at + 3] for at in range(len(word) + 1))
