"""A quick first look at known forms, so that only the doubtful ones need the whole model."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from wuglab.models.paradigm.examples import heaviest, nearest
from wuglab.models.paradigm.model import ParadigmModel, batches
from wuglab.models.paradigm.sources import Routes
from wuglab.models.paradigm.words import Words, scramble
from wuglab.models.strings.arrays import Ints

_SOURCES = 2
_NEIGHBOURS = 8
_BATCH = 20_000


def plainly_regular(model: ParadigmModel, lexeme: Ints, cell: Ints) -> NDArray[np.bool_]:
    """Whether most rhyming lexemes get this cell from its two nearest cells in exactly the same way."""
    regular = np.zeros(len(cell), bool)
    for batch in batches(cell, _BATCH):
        regular[batch] = _agreement(model, lexeme[batch], cell[batch]) >= 0.6
    return regular


def familiarity(model: ParadigmModel, lexeme: Ints, cell: Ints) -> NDArray[np.float64]:
    """How many of the given forms differ from their nearest cells as each does, as a mean of logarithms."""
    table, words = model.table, model.table.words
    parts = [model.sources.nearest(lexeme[batch], cell[batch], 4)[0] for batch in _slices(len(cell))]
    known = np.concatenate(parts)
    question, place = np.nonzero(known >= 0)
    source = known[question, place]
    old, new = (table.word[lexeme[question], column].astype(np.int64) for column in (source, cell[question]))
    pair = scramble(source << 32 | cell[question])
    change = words.bag[new] - words.bag[old] + scramble(_distances(words, old, new)) * np.uint64(3)
    _, key, count = np.unique(pair + change, return_inverse=True, return_counts=True)
    total = np.bincount(question, np.log(count[key].clip(max=30) - 0.8), len(cell))
    return np.asarray(total / np.bincount(question, minlength=len(cell)).clip(min=1))


def _slices(size: int) -> list[slice]:
    return [slice(start, start + _BATCH) for start in range(0, size, _BATCH)]


def _distances(words: Words, first: Ints, second: Ints) -> Ints:
    sides = ([words.text[word] for word in side.tolist()] for side in (first, second))
    return np.asarray(cpdist(*sides, scorer=Levenshtein.distance), np.int64)


def _agreement(model: ParadigmModel, lexeme: Ints, cell: Ints) -> NDArray[np.float64]:
    table, words = model.table, model.table.words
    known = np.roll(model.sources.nearest(lexeme, cell, _SOURCES + 1)[0], -1, axis=1)  # The lemma last.
    question, place = np.nonzero((known >= 0) & ((known >= 0).cumsum(axis=1) <= _SOURCES))
    source, none = known[question, place], np.zeros(len(question), np.int64)
    routes = Routes(question, source, source, cell[question], none, none, none.astype(np.float64))
    examples = nearest(table, routes, lexeme, none + _NEIGHBOURS, alphabetical=0)
    if not len(examples.route):
        return np.zeros(len(cell))
    old, new = (table.word[lexeme[question], column].astype(np.int64) for column in (source, routes.new))
    route = examples.route
    same = words.bag[examples.new] - words.bag[examples.old] == (words.bag[new] - words.bag[old])[route]
    rhyme = words.rhyme(old[route], examples.old)
    share = np.bincount(route, same, len(old)) / (np.bincount(route, minlength=len(old)) + 0.5)

    # Bags of letters are blind to order, so the best example must also end alike and change as much.
    best = examples[heaviest(route, same * (rhyme + 1.0) + 0.5, len(old))]
    reach = words.rhyme(old, best.old) + words.length[new] - words.length[old]
    ends_alike = words.rhyme(new, best.new) >= np.minimum(reach, np.minimum(words.length[new] - 1, 5))
    share *= ends_alike & (_distances(words, old, new) == _distances(words, best.old, best.new))
    routes_each = np.bincount(question, minlength=len(cell)).clip(min=1)
    return np.asarray(np.bincount(question, share, len(cell)) / routes_each)
