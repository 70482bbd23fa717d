"""The lattice of inflection classes (Beniamine 2021), by formal concept analysis.

A node is a set of microclasses together with all the patterns that they share. It inherits the patterns of
the nodes above it, and may have several parents: *sing* is like *sink* in one pair of cells, and like *spin*
in another.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from wuglab.models.strings.arrays import Ints
from wuglab.studies.rules.microclasses import NONE

_MOST_MICROCLASSES = 200


@dataclass(frozen=True)
class Node:
    microclasses: list[int]
    parents: list[int]
    """Places in the list of nodes."""
    patterns: Ints
    """Those that it does not inherit."""


def lattice(patterns: Ints, sizes: Ints, most_nodes: int) -> list[Node]:
    """The whole lattice of as many of the first microclasses as stay within `most_nodes`, from the top down.

    Patterns that the same microclasses have are one attribute. A set of attributes is the bits of an integer.
    """
    patterns = patterns[:_MOST_MICROCLASSES]
    holders: dict[int, int] = {}
    for microclass, row in enumerate(patterns.tolist()):
        for pattern in row:
            holders[pattern] = holders.get(pattern, 0) | 1 << microclass
    holders.pop(NONE, None)
    attributes: dict[int, list[int]] = {}
    for pattern, microclasses in holders.items():
        attributes.setdefault(microclasses, []).append(pattern)
    owned = [0] * len(patterns)
    for attribute, microclasses in enumerate(attributes):
        for microclass in _members(microclasses):
            owned[microclass] |= 1 << attribute

    extents: dict[int, int] = {}  # By the attributes that a node has, its microclasses.
    for microclass, own in enumerate(owned):
        grown = extents | {own: extents.get(own, 0) | 1 << microclass}
        for shared, extent in extents.items():
            grown[shared & own] = grown.get(shared & own, 0) | extent | 1 << microclass
        if len(grown) > most_nodes:
            owned = owned[:microclass]
            break
        extents = grown

    members = {shared: list(_members(extent)) for shared, extent in extents.items()}
    order = sorted(members, key=lambda shared: (-sizes[members[shared]].sum(), members[shared]))
    place, named, nodes = (
        {shared: number for number, shared in enumerate(order)},
        list(attributes.values()),
        [],
    )
    for shared in order:
        # A node is a parent if each microclass that it adds leads straight to it.
        reached = Counter(shared & own for own in owned)
        above = [up for up, count in reached.items() if count == len(members[up]) - len(members[shared])]
        new = [
            pattern for attribute in _members(shared & ~reduce(or_, above, 0)) for pattern in named[attribute]
        ]
        nodes.append(
            Node(members[shared], sorted(place[up] for up in above), np.sort(np.array(new, np.int64)))
        )
    return nodes


def _members(bits: int) -> Iterator[int]:
    while bits:
        yield (lowest := bits & -bits).bit_length() - 1
        bits ^= lowest
