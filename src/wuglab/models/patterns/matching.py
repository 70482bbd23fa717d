"""Which patterns could apply to each form.

A pattern is a small automaton whose states are the bits of an integer. All patterns read the forms of their
cell together and backwards, down a tree of endings, so an ending that forms share is read once.
"""

from collections.abc import Iterator

import numpy as np
import polars as pl

from wuglab.models.patterns.contexts import Patterns
from wuglab.models.patterns.keys import Bools, Keys, starts
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Ints, ranges

_LONGEST = 63  # States in an integer. Only a sentence has more, and it then applies to nothing but itself.
_AT_ONCE = 30_000
_ONE = np.uint64(1)


class Endings:
    """The words of each cell as a tree that is read from the end of the word. Node `c` is cell c's root."""

    def __init__(self, words: Words, cell: Ints, cells: int) -> None:
        spelt = pl.DataFrame({"cell": cell, "word": pl.Series(words.reversed(), dtype=pl.String)})
        ranks = spelt.select(pl.struct("cell", "word").rank("dense")).to_series()
        self.rank = ranks.to_numpy().astype(np.int64) - 1
        """Each word's place among the distinct words, sorted by cell and then by ending."""
        self.per_cell = np.bincount(cell[np.unique(self.rank, return_index=True)[1]], minlength=cells)

        symbols = len(words.inventory)
        node, keys, total = cell.copy(), [], cells
        for depth in range(1, words.size.max(initial=0) + 1):
            longer = np.flatnonzero(words.size >= depth)
            edges = node[longer] * symbols + words.symbols[words.stop[longer] - depth]
            edges, child = np.unique(edges, return_inverse=True)
            node[longer] = total + child
            keys.append(edges)
            total += len(edges)
        parent, symbol = np.divmod(np.concatenate(keys), symbols)
        self.symbol = np.append(np.zeros(cells, np.int64), symbol)
        self.children = np.bincount(parent, minlength=total)
        self.first_child = cells + starts(self.children)
        self.word = np.full(total, -1)
        self.word[node] = self.rank


class Automata:
    """The patterns as they apply to the first (`side` 0) or the second form of their pairs."""

    def __init__(self, patterns: Patterns, side: int) -> None:
        examples, symbols = patterns.examples, len(patterns.words.inventory)
        changed = examples.kept[side] - examples.changed[side]
        sizes = np.add.reduceat(changed + patterns.width, examples.first)
        self.usable: Bools = sizes <= _LONGEST
        # State k has read the pattern's last k elements.
        state = (sizes.cumsum()[examples.owner] - starts(changed + patterns.width) - 1).clip(0)
        self.reads = np.zeros((len(patterns), symbols), np.uint64)

        step, offset = ranges(np.zeros_like(changed), changed)
        symbol = patterns.words.symbols[examples.changed[side, step] + offset]
        np.add.at(self.reads.ravel(), examples.owner[step] * symbols + symbol, _bit(state[step] - offset))
        step, offset = ranges(changed, changed + patterns.width)
        owner, bit = examples.owner[step], _bit(state[step] - offset)
        slot, symbol = np.divmod(np.flatnonzero(patterns.allowed), symbols)
        np.add.at(self.reads.ravel(), owner[slot] * symbols + symbol, bit[slot])
        self.loops = np.zeros(len(patterns), np.uint64)
        np.add.at(self.loops, owner[patterns.repeats], bit[patterns.repeats])
        self.final = _bit(sizes)

    def matches(self, endings: Endings, cell: Ints) -> Iterator[tuple[Ints, Ints]]:
        """Each pattern with the `rank` of each word of its `cell` that it could apply to, in batches."""
        usable = np.flatnonzero(self.usable)
        reads, symbols = self.reads.ravel(), self.reads.shape[1]
        waiting = [(usable, cell[usable], _ONE | (self.loops[usable] & _ONE) << _ONE)]
        while waiting:
            pattern, node, state = waiting.pop()
            if len(node) > _AT_ONCE:
                waiting += zip(*(np.array_split(part, 2) for part in (pattern, node, state)), strict=True)
                continue
            first = endings.first_child[node]
            parent, node = ranges(first, first + endings.children[node])
            pattern = pattern[parent]
            state = state[parent] & reads[pattern * symbols + endings.symbol[node]]
            if len(alive := np.flatnonzero(state != 0)):
                pattern, node, state = pattern[alive], node[alive], state[alive]
                loops = self.loops[pattern]
                state = state << _ONE | state & loops
                state |= (state & loops) << _ONE
                word = endings.word[node]
                done = np.flatnonzero((word >= 0) & (state & self.final[pattern] != 0))
                yield pattern[done], word[done]
                waiting.append((pattern, node, state))


def _bit(place: Ints) -> Keys:
    return _ONE << place.clip(0, _LONGEST).astype(np.uint64)
