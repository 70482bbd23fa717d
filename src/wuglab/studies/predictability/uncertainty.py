"""Where the entropy of a pair of cells comes from: the patterns that compete for the same forms."""

from collections.abc import Callable

import numpy as np
import polars as pl

from wuglab.models.patterns.entropy import Tally
from wuglab.models.patterns.keys import distinct, run_starts
from wuglab.models.strings.arrays import Ints

_CLASSES = 20_000  # Classes in all, so that a report on a large paradigm still opens quickly.
_CLASSES_A_PAIR = (1, 12)
_PATTERNS = 8
_EXAMPLES = (2, 5)  # For a class's main pattern, and for each of the others.


def competing(
    tally: Tally, cells: int, patterns: pl.Series, forms: Ints, example: Callable[[Ints, Ints], pl.Series]
) -> pl.DataFrame:
    """A row for each pattern of the classes that add the most `bits` to the entropy of each `question`.

    A question without any uncertainty shows its largest classes.
    """
    count, kind, question = tally.count, tally.kind, tally.cases.question[tally.example]
    in_class = np.bincount(kind, count)
    share = np.divide(count, in_class[kind], out=np.ones_like(count), where=count > 0)
    asked = question[distinct(kind)[1]]
    bits = np.bincount(kind, -count * np.log2(share)) / np.bincount(question, count).clip(1e-300)[asked]
    place = _ranks(asked, -in_class, -bits)
    most = np.clip(_CLASSES // cells**2, *_CLASSES_A_PAIR)
    wanted = np.where(np.bincount(asked, bits)[asked] > 0, (bits > 0) & (place < most), place < min(most, 3))
    rank = _ranks(kind, -count)
    shown = wanted[kind] & (rank < _PATTERNS) & (count > 0)

    cases = np.flatnonzero(shown[tally.entry])
    cases = cases[distinct(tally.entry[cases], tally.cases.lexeme[cases])[1]]
    entry = tally.entry[cases]
    lexemes = np.bincount(entry, minlength=len(count))
    # Of a pattern's lexemes, the first are the shortest, and the heaviest the most frequent.
    enough = np.where(rank[entry] == 0, *_EXAMPLES) if most > 1 else 1
    cases = cases[_ranks(entry, -tally.weights[tally.cases.lexeme[cases]]) < enough]
    examples = pl.DataFrame({"entry": tally.entry[cases], "examples": example(*forms[:, cases])})
    examples = examples.group_by("entry").agg("examples").with_columns(pl.col("examples").list.join(", "))
    at = examples["entry"].to_numpy()
    table = pl.DataFrame(
        {
            "question": question[at],
            "class": place[kind[at]] + 1,
            "bits": bits[kind[at]].round(12) + 0.0,
            "pattern": patterns.gather(tally.cases.outcome[tally.example[at]]),
            "lexemes": lexemes[at],
            "share": share[at].round(12),
            "examples": examples["examples"],
        }
    )
    return table[np.lexsort((rank[at], place[kind[at]], question[at]))]


def _ranks(group: Ints, *keys: np.ndarray) -> Ints:
    """Each row's place in its group, by the last key first."""
    order = np.lexsort((*keys, group))
    first = run_starts(group[order])
    ranks = np.empty_like(order)
    ranks[order] = np.arange(len(order)) - first.repeat(np.diff(first, append=len(order)))
    return ranks
