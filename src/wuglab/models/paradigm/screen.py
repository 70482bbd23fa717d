"""A quick first look at known forms, so that only the doubtful ones need the whole model."""

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from wuglab.models.analogy.arrays import Ints
from wuglab.models.paradigm.examples import heaviest, nearest
from wuglab.models.paradigm.model import ParadigmModel, batches
from wuglab.models.paradigm.sources import Routes

_SOURCES = 2
_NEIGHBOURS = 8


def plainly_regular(model: ParadigmModel, lexeme: Ints, cell: Ints) -> NDArray[np.bool_]:
    """Whether most rhyming lexemes get this cell from its two nearest cells in exactly the same way."""
    regular = np.zeros(len(cell), bool)
    for batch in batches(cell, 20_000):
        regular[batch] = _agreement(model, lexeme[batch], cell[batch]) >= 0.6
    return regular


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
    mine, theirs = (
        cpdist(*([words.text[word] for word in side.tolist()] for side in pair), scorer=Levenshtein.distance)
        for pair in ((old, new), (best.old, best.new))
    )
    share *= ends_alike & (mine == theirs)
    routes_each = np.bincount(question, minlength=len(cell)).clip(min=1)
    return np.asarray(np.bincount(question, share, len(cell)) / routes_each)
