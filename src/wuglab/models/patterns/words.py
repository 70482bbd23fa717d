"""Many words as one array of symbols, so that millions of pairs of them can be compared at once."""

import numpy as np
import polars as pl

from wuglab.models.patterns.inventory import Inventory
from wuglab.models.patterns.keys import ODD, Keys, mix, starts
from wuglab.models.strings.arrays import Ints

_FIRST_CODE = 0xF0000


class Words:
    """Word `i` is `symbols[start[i]:stop[i]]`. A place is an index into `symbols`."""

    def __init__(self, words: pl.Series, inventory: Inventory) -> None:
        self.inventory = inventory
        symbols, self.size = inventory.numbers(words)
        self.symbols = symbols.astype(np.int32)
        self.start = starts(self.size)
        self.stop = self.start + self.size
        self.text = (self.symbols + _FIRST_CODE).astype("<u4").tobytes().decode("utf-32-le")
        """The same symbols as a string, in which merged sounds are equal characters."""
        values = mix(self.symbols)
        inverse = np.uint64(pow(int(ODD), -1, 1 << 64))
        self._unshift = np.full(len(values) + 1, inverse).cumprod()
        self._before = np.append(np.uint64(0), (values * np.full(len(values), ODD).cumprod()).cumsum())
        totals = np.append(np.uint64(0), values.cumsum())
        self.bag = totals[self.stop] - totals[self.start]
        """A hash of each word's symbols, whatever their order."""
        self.consonants = np.append(0, inventory.consonants[self.symbols].cumsum()).astype(np.int32)
        """How many stand before each place."""

    def hashes(self, start: Ints, stop: Ints) -> Keys:
        """A number for each stretch. Equal stretches get equal numbers, wherever they stand."""
        return np.asarray((self._before[stop] - self._before[start]) * self._unshift[start])

    def strings(self, start: Ints, stop: Ints) -> list[str]:
        return [self.text[begin:end] for begin, end in zip(start.tolist(), stop.tolist(), strict=True)]

    def reversed(self) -> list[str]:
        """Each word from its end to its beginning."""
        turned, end = self.text[::-1], len(self.text)
        return [
            turned[i:j] for i, j in zip((end - self.stop).tolist(), (end - self.start).tolist(), strict=True)
        ]

    def agreement(self, one: Ints, other: Ints, most: Ints, step: int) -> Ints:
        """For how many symbols, at `most`, the words agree from these places on. `step` is 1 or -1."""
        found = np.zeros(len(one), np.int64)
        going = np.flatnonzero(most > 0)
        one, apart, end = one[going], (other - one)[going], (one + step * most)[going]
        count = 0
        while len(going):
            count += 1
            same = self.symbols[one] == self.symbols[one + apart]
            one = one + step
            if not (further := same & (one != end)).all():
                found[going] = count - 1 + same
                kept = np.flatnonzero(further)
                going, one, apart, end = going[kept], one[kept], apart[kept], end[kept]
        return found

    def shared_ends(self, one: Ints, other: Ints) -> tuple[Ints, Ints]:
        """The lengths of two words' shared beginning, and of their shared ending in what is left."""
        most = np.minimum(self.size[one], self.size[other])
        head = self.agreement(self.start[one], self.start[other], most, 1)
        return head, self.agreement(self.stop[one] - 1, self.stop[other] - 1, most - head, -1)
