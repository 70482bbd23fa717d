"""The base distribution, which gives every string some probability.

A form that no rule yields is the expected form with slips: letters dropped, added or replaced. So a near
miss is likelier than *went* for *goed*, and neither is impossible.
"""

import numpy as np
import polars as pl

from wuglab.models.protocol import CHARACTERS
from wuglab.models.strings.arrays import PADDING, Counts, Floats, Ints, blocks, code_points

INSERT, DELETE, REPLACE = 0.08, 0.08, 0.08
COPY = 1 - INSERT - DELETE - REPLACE
UNRELATED = 0.01  # The share of forms that are spelt from scratch, as suppletive ones are,
STOP = 0.15  # and their chance of ending at each letter.


class Slips:
    def __init__(self, forms: pl.Series, lemma: Ints) -> None:
        """Count the letters of the training forms, and how many of them each lemma gives."""
        letters, sizes = code_points(forms)
        self._letters = Counts(letters.astype(np.int64), np.repeat(lemma, sizes))
        self._total = len(letters)
        self._own_total = np.append(np.bincount(lemma, sizes), 0)  # The last is for lemma -1.

    def log_prob(self, expected: pl.Series, forms: pl.Series, held: Ints) -> Floats:
        """Log p(form | expected form), with the letters of the lemmas `held` left out of the counts."""
        result = np.empty(len(forms))
        for chosen, source, form in blocks(expected, forms):
            gone, written = held[chosen], form != PADDING
            counts = self._letters.without(form.T.astype(np.int64), gone[:, None]).T
            total = self._total - self._own_total[gone].sum(-1)
            chance = np.where(written, (counts + 1 / CHARACTERS) / (total + 1), 1)
            unrelated = np.log(STOP) + (np.log((1 - STOP) * chance) * written).sum(axis=0)
            edited = _forward(source, form, chance)
            result[chosen] = np.logaddexp(np.log(UNRELATED) + unrelated, np.log1p(-UNRELATED) + edited)
        return result


def _forward(source: np.ndarray, form: np.ndarray, chance: Floats) -> Floats:
    """Sum over all the ways to edit `source` into `form`; `chance` is that of each letter of the form."""
    words = np.arange(source.shape[1])
    unread, length = source != PADDING, (form != PADDING).sum(axis=0)
    end = unread.sum(axis=0)
    state = np.zeros((len(source) + 1, len(words)))  # (letters read, word)
    state[0] = 1
    delete, log_scale, result = DELETE * unread, np.zeros(len(words)), np.zeros(len(words))
    for written in range(len(form) + 1):
        for read in range(len(source)):
            state[read + 1] += state[read] * delete[read]
        done = length == written
        with np.errstate(divide="ignore"):  # Hundreds of deletions underflow; the unrelated share remains.
            result[done] = np.log((1 - INSERT) * state[end[done], words[done]]) + log_scale[done]
        if written < len(form):
            moved = state[:-1] * (COPY * (source == form[written]) + REPLACE * chance[written]) * unread
            state *= INSERT * chance[written]
            state[1:] += moved
            scale = state.max(axis=0)
            state /= scale
            log_scale += np.log(scale)
    return result
