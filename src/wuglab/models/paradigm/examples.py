"""The lexemes that serve as models on each route, grouped by the change that they show."""

from dataclasses import dataclass

import numpy as np

from wuglab.models.paradigm.sources import PARALLEL, Routes
from wuglab.models.paradigm.table import Table
from wuglab.models.strings.arrays import Floats, Ints, ranges

CHANGES = 6  # The changes that are tried on each route.


@dataclass(frozen=True)
class Examples:
    """Lexemes that have both cells of a route, with their two words."""

    route: Ints
    lexeme: Ints
    old: Ints
    new: Ints

    def __getitem__(self, chosen: np.ndarray) -> "Examples":
        return Examples(self.route[chosen], self.lexeme[chosen], self.old[chosen], self.new[chosen])


def nearest(table: Table, routes: Routes, lexeme: Ints, width: Ints, alphabetical: int = 4) -> Examples:
    """For each route, the `width` lexemes whose forms stand nearest to the source in a reverse dictionary.

    A few more are the nearest in an ordinary dictionary, for changes at the start of the word.
    """
    teachers = table.teachers
    pairs, pair = np.unique(routes.old << 32 | routes.new, return_inverse=True)
    old, new = np.divmod(pairs, 1 << 32)
    rarer = np.where(teachers.size[old] < teachers.size[new], old, new)
    owner, at = ranges(teachers.start[rarer], teachers.stop[rarer])
    model = teachers.item[at]
    before = table.word[model, old[owner]]
    both = np.flatnonzero((before > 0) & (table.word[model, new[owner]] > 0))
    owner, model, before = owner[both], model[both], before[both]

    asker = lexeme[routes.question]
    word = table.word[asker, routes.source]
    first, last = owner.searchsorted(pair), owner.searchsorted(pair + 1)
    rank = table.words.rhyme_rank
    found = []
    orders: list[tuple[np.ndarray, np.ndarray, Ints]] = [(rank[before], rank[word], width)]
    if alphabetical:
        orders.append((before, word, np.full(len(word), alphabetical)))
    for theirs, mine, size in orders:
        keys = owner << 32 | theirs
        order = keys.argsort(kind="stable")
        middle = keys[order].searchsorted(pair << 32 | mine)
        start = np.maximum(np.minimum(middle - size // 2, last - size), first)
        route, at = ranges(start, np.minimum(start + size, last))
        found.append(route << 32 | model[order[at]])
    keys = np.sort(np.concatenate(found))
    route, model = np.divmod(keys[np.diff(keys, prepend=-1) > 0], 1 << 32)
    other = table.origin[model] != table.origin[asker[route]]
    own = (
        (routes.kind == PARALLEL) & (table.word[asker, routes.old] > 0) & (table.word[asker, routes.new] > 0)
    )
    route, model = np.append(route[other], np.flatnonzero(own)), np.append(model[other], asker[own])
    words = (table.word[model, cell[route]].astype(np.int64) for cell in (routes.old, routes.new))
    return Examples(route, model, *words)


def likeliest_changes(table: Table, examples: Examples, weight: Floats, floor: Floats) -> tuple[Ints, Ints]:
    """The change that each example shows (-1 if it is not among a route's best), and each one's best example.

    A change must have more than its route's `floor` times the weight of the likeliest.
    """
    change = table.words.bag[examples.new] - table.words.bag[examples.old]
    keys = examples.route << 40 | (change >> np.uint64(24)).astype(np.int64)
    groups, group = np.unique(keys, return_inverse=True)
    best = heaviest(group, weight, len(groups))
    route, mass = groups >> 40, np.bincount(group, weight, len(groups))
    order = np.lexsort([-mass, route])
    first = route.searchsorted(route)
    order = order[
        (np.arange(len(order)) - first < CHANGES) & (mass[order] > floor[route] * mass[order[first]])
    ]
    number = np.full(len(groups), -1)
    number[order] = np.arange(len(order))
    return number[group], best[order]


def heaviest(group: Ints, weight: Floats, size: int) -> Ints:
    """The item with the highest of these positive weights in each group."""
    highest = np.zeros(size)
    np.maximum.at(highest, group, weight)
    best = np.zeros(size, np.int64)
    leaders = np.flatnonzero(weight == highest[group])
    best[group[leaders]] = leaders
    return best
