"""Which forms to ask a speaker for. An answer settles its own hole, and helps with others in two ways.

It is a new source for the lexeme's other holes, and a new model for the same cell in other lexemes.
"""

import numpy as np
import polars as pl

from wuglab.models.paradigm.table import LEMMA
from wuglab.models.strings.arrays import Floats, Ints, positions
from wuglab.studies.inflection.filling.guesses import Guesses

QUESTIONS = 200
_CONSIDERED = 20_000
_IN_LEXEME = 0.5  # The share of a hole's doubt that an answer in a cell with the same forms removes.
_FADING = 3.0  # How fast that falls as the cells' forms differ.
_IN_CELL = 1.5  # How much a new model counts beside those that its cell has.


def questions(found: Guesses, doubt: Floats) -> tuple[Ints, Floats]:
    """The holes to ask for, and how many more holes should be right after each answer and those before it.

    `doubt` is the chance that each hole's best guess is wrong.
    """
    kept = np.argsort(-doubt.round(9), kind="stable")[:_CONSIDERED]
    doubt, cell = doubt[kept], found.cell[kept]
    asked, helped, link = _links(found, found.lexeme[kept], cell)
    table = found.model.table
    models = table.teachers.size.astype(np.float64)
    learns = table.teaches[found.lexeme[kept]]
    chosen, gains = [], []
    for _ in range(min(QUESTIONS, len(kept))):
        # An answer that is foreseen teaches nothing, so it removes no more doubt than it has itself.
        in_lexeme = link * np.minimum(doubt[asked], doubt[helped])
        in_cell = _IN_CELL * learns * doubt / (models[cell] + 2)
        gain = doubt + np.bincount(asked, in_lexeme, len(kept))
        gain += in_cell * (np.bincount(cell, doubt)[cell] - doubt)
        question = int(gain.round(9).argmax())
        if gain[question] <= 0:
            break
        chosen.append(kept[question])
        gains.append(gain[question])
        own = slice(*asked.searchsorted([question, question + 1]))
        doubt[helped[own]] -= in_lexeme[own]
        doubt[cell == cell[question]] *= 1 - in_cell[question]
        doubt[question] = 0
        models[cell[question]] += 1
    return np.array(chosen, np.int64), np.array(gains, np.float64)


def _links(found: Guesses, lexeme: Ints, cell: Ints) -> tuple[Ints, Ints, Floats]:
    """Pairs of holes in one lexeme, sorted by the first, and how much its answer would tell of the second."""
    sources = found.model.sources
    count = min(sources.near.shape[1], max(8, 200_000 // max(len(cell), 1)))
    near = sources.near[cell, :count]
    helped, place = np.nonzero(near != LEMMA)
    asked = positions(pl.Series(lexeme[helped] << 32 | near[helped, place]), pl.Series(lexeme << 32 | cell))
    link = _IN_LEXEME * np.exp(_FADING * (sources.likeness[cell[helped], place] - 1))
    order = np.flatnonzero(asked >= 0)
    order = order[asked[order].argsort(kind="stable")]
    return asked[order], helped[order], link[order]
