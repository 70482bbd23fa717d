"""How like a made-up word each real lemma is: the Generalised Context Model (Nosofsky 1990).

Similarity falls exponentially with edit distance, in which replacing a sound by a like one costs less.
`GAP` and `SENSITIVITY` are the values of Albright and Hayes's (2003) analogical model.
"""

from collections.abc import Sequence

import numpy as np

from wuglab.models.generalisation.sounds import Sounds
from wuglab.models.strings.arrays import Floats

GAP = 0.6  # The cost of adding or dropping a symbol. Replacing one costs up to 1.
SENSITIVITY = 0.4
_STEEPNESS = 4  # Any two sounds share many features, so only a high share makes them alike.


class Similarity:
    def __init__(self, lemmas: Sequence[str], sounds: Sounds) -> None:
        self._sounds, self._symbols = sounds, sorted(set("".join(lemmas)))
        numbers = {symbol: number for number, symbol in enumerate(self._symbols)}
        self._lengths = np.array([len(lemma) for lemma in lemmas])
        self._lemmas = np.zeros((self._lengths.max(), len(lemmas)), np.int64)  # (place, lemma)
        for number, lemma in enumerate(lemmas):
            self._lemmas[: len(lemma), number] = [numbers[symbol] for symbol in lemma]

    def to(self, word: str) -> Floats:
        """The similarity of each lemma to the word: 1 for the word itself."""
        gaps = GAP * np.arange(len(self._lemmas) + 1, dtype=np.float32)[:, None]
        costs = np.broadcast_to(gaps, (len(gaps), len(self._lengths)))  # (symbols of the lemma, lemma)
        for symbol in word:
            likeness = np.array([self._sounds.likeness(symbol, other) for other in self._symbols], np.float32)
            replace = 1 - likeness**_STEEPNESS
            step = costs + GAP
            np.minimum(step[1:], costs[:-1] + replace[self._lemmas], out=step[1:])
            for place in range(1, len(step)):
                np.minimum(step[place], step[place - 1] + GAP, out=step[place])
            costs = step
        distances: Floats = costs[self._lengths, np.arange(len(self._lengths))].astype(float)
        return np.exp(-distances / SENSITIVITY)
