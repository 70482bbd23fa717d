"""Grouping rows of integers by 64-bit hashes, several times faster than by sorting them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wuglab.models.strings.arrays import Ints

Bools = NDArray[np.bool_]
Keys = NDArray[np.uint64]

ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)


def mix(*columns: NDArray[Any]) -> Keys:
    """A hash of each row. Among a million distinct rows, two collide once in forty million runs."""
    key = np.full(len(columns[0]), ODD)
    for column in columns:
        key += column.view(np.uint64) if column.itemsize == 8 else column.astype(np.uint64)
        key *= ODD
        key ^= key >> _HALF
        key *= ODD
        key ^= key >> _HALF
    return key


def distinct(*columns: NDArray[Any]) -> tuple[Ints, Ints]:
    """Number the distinct rows in order of appearance: (the number of each row, the first row of each)."""
    keys = mix(*columns)[::-1]
    leader = np.empty(len(keys), np.int64)
    waiting = np.arange(len(keys))[::-1]
    while len(waiting):
        bits = len(waiting).bit_length()
        slots = (keys >> np.uint64(64 - bits)).view(np.int64)
        table = np.empty(1 << bits, np.int64)
        table[slots] = np.arange(len(waiting))  # The last write wins, and the rows run backwards.
        winner = table[slots]
        leader[waiting] = waiting[winner]
        lost = np.flatnonzero(keys[winner] != keys)
        waiting, keys = waiting[lost], keys[lost] * ODD
    first = np.flatnonzero(leader == np.arange(len(leader)))
    number = np.empty(len(leader), np.int64)
    number[first] = np.arange(len(first))
    return number[leader], first


def starts(sizes: Ints) -> Ints:
    """Where each of these runs begins, if they follow one another."""
    return np.asarray(sizes.cumsum() - sizes)


def run_starts(values: NDArray[Any]) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.append(True, values[1:] != values[:-1])[: len(values)])


def sets(values: Ints, first: Ints) -> Ints:
    """A number for the set of values in each run. The runs begin at `first`."""
    owner = np.repeat(np.arange(len(first)), np.diff(first, append=len(values)))
    _, once = distinct(owner, values)
    return distinct(np.add.reduceat(mix(values[once]), run_starts(owner[once])))[0]


def greatest(values: NDArray[Any], groups: Ints, count: int) -> NDArray[Any]:
    """The greatest value in each of `count` groups."""
    found = np.full(count, values.min() if len(values) else 0, values.dtype)
    np.maximum.at(found, groups, values)
    return found
