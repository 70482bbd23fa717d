"""Patterns: alternations with the least general context that covers all their lexemes.

A context describes each kept stretch by one slot for each symbol of its shortest instance, counted from the
change beside it, and by a repeating slot for whatever longer instances have besides. Each slot holds the
smallest class of the symbols seen there. So *finissons*, *agissons* and *salissons* give

    ssons ⇌ r / C* V C i _
"""

from dataclasses import dataclass

import numpy as np

from wuglab.models.patterns.alignment import Alignments
from wuglab.models.patterns.keys import Bools, distinct, greatest, starts
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Ints, ranges

NEAR = 2  # So many slots on each side of a change count as beside it.


@dataclass(frozen=True)
class Patterns:
    words: Words
    examples: Alignments
    """A pair of forms for each pattern. Its steps are the pattern's."""
    width: Ints
    """How many slots describe the kept stretch of each step."""
    allowed: Bools
    """(slot, symbol)"""
    repeats: Bools
    """Whether each slot stands for any number of symbols, or for one."""

    def __len__(self) -> int:
        return len(self.examples.steps)


def generalise(words: Words, aligned: Alignments, pattern: Ints, lexeme: Ints) -> tuple[Patterns, Bools]:
    """The patterns of these pairs of forms, and whether each pair stays covered without its lexeme."""
    _, first = distinct(pattern)
    examples = aligned.take(first)
    steps = np.flatnonzero(aligned.size)
    pair, size = aligned.owner[steps], aligned.size[steps]
    stretch = examples.first[pattern[pair]] + aligned.ordinal[steps]
    count = len(examples.size)
    real = examples.size > 0
    least, most = real * -greatest(-size, stretch, count), real * greatest(size, stretch, count)

    after_change = examples.changes
    before_change = np.roll(after_change, -1)
    left = np.where(before_change, (least + 1) // 3, least) * after_change  # Slots counted from the left.
    elastic = most > least
    width = least + elastic
    base = starts(width)
    of_slot, position = ranges(np.zeros_like(width), width)
    repeats = elastic[of_slot] & (position == left[of_slot])
    near_left = after_change[of_slot] & (position < NEAR)
    near_right = (before_change | ~after_change)[of_slot] & (position >= width[of_slot] - NEAR)
    far = repeats | ~(near_left | near_right)

    step, offset = ranges(np.zeros_like(size), size)
    from_right = offset + (base + width)[stretch].repeat(size) - size[step]
    slot = np.maximum(base[stretch][step] + np.minimum(offset, left[stretch][step]), from_right)
    slot = np.where(offset < left[stretch][step], base[stretch][step] + offset, slot)
    symbols = len(words.inventory)
    key = slot * symbols + words.symbols[aligned.kept[0, steps][step] + offset]
    seen = np.zeros((len(far), symbols), bool)
    seen.ravel()[key] = True
    patterns = Patterns(words, examples, width, words.inventory.generalise(seen, far), repeats)

    # A context shrinks without a lexeme that alone is the shortest, is longer, or brings a symbol to a class.
    owner = lexeme[pair]
    covered = ~_alone(pattern, lexeme, len(first))
    tested = covered[pair]
    for rows in (np.flatnonzero(side) for side in (size == least[stretch], size > least[stretch])):
        covered[pair[rows[_alone(stretch[rows], owner[rows], count)]]] = False
    sole = np.flatnonzero(_alone(key, owner[step], seen.size))
    sole = sole[tested[step[sole]]]
    trial, example = distinct(slot[sole], owner[step[sole]])
    without = seen[slot[sole[example]]]
    without[trial, key[sole] % symbols] = False
    regained = words.inventory.generalise(without, far[slot[sole[example]]])[trial, key[sole] % symbols]
    covered[pair[step[sole[~regained]]]] = False
    return patterns, covered


def _alone(key: Ints, lexeme: Ints, keys: int) -> Bools:
    """For each row, whether no other lexeme has its key."""
    holder, shared = np.empty(keys, np.int32), np.zeros(keys, bool)
    holder[key] = lexeme
    shared[key[holder[key] != lexeme]] = True
    return ~shared[key]
