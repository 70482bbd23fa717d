"""The tag sets of the training rows, and which of them a thinly attested one should learn from."""

from collections import defaultdict

import numpy as np
import polars as pl

from wuglab.models.analogy.arrays import Counts, Floats, Ints, positions
from wuglab.models.analogy.constants import Constants
from wuglab.tags import split_tags


def sort_tags(tags: pl.Series) -> pl.Series:
    """One spelling for each tag set."""
    distinct = tags.unique()
    spelt = pl.Series([";".join(split_tags(text)) for text in distinct], dtype=pl.String)
    return spelt.gather(positions(tags, distinct))


class Cells:
    def __init__(self, tags: pl.Series, lemma: Ints) -> None:
        """From the sorted tags and the lemma of each training row."""
        self.names = tags.unique().sort()
        self.of_row = positions(tags, self.names)
        self._rows = Counts(self.of_row, lemma)
        # The lemma that a cell would vanish with, having no other; -2 if there is none.
        self._owner = np.full(len(self.names), -2)
        alone = self.size(self.of_row, lemma) == 0
        self._owner[self.of_row[alone]] = lemma[alone]
        with_tag = defaultdict(list)
        for cell, name in enumerate(self.names):
            for tag in split_tags(name):
                with_tag[tag].append(cell)
        self._with_tag = {tag: np.array(cells) for tag, cells in with_tag.items()}
        self._length = np.array([len(split_tags(name)) for name in self.names], np.int64)

    def size(self, cell: Ints, held: Ints) -> Ints:
        """The number of rows in each cell, less those of the lemma `held`."""
        return self._rows.without(cell, held)

    def neighbours(
        self, tags: pl.Series, cell: Ints, held: Ints, constants: Constants
    ) -> tuple[Ints, Ints, Floats]:
        """(question, a cell near its own, that cell's weight), for the questions whose cell is thin."""
        thin = np.flatnonzero(self.size(cell, held) < constants.thin)
        owners = np.where(np.isin(held[thin], self._owner), held[thin], -1)
        asked = pl.DataFrame({"question": thin, "tags": tags.gather(thin), "held": owners})
        groups = asked.group_by("tags", "held").agg("question").sort("tags", "held")
        parts: list[tuple[np.ndarray, ...]] = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))]
        ranked = None
        for name, gone, questions in groups.iter_rows():
            if name != ranked:
                ranked, distance = name, self._distances(name)
                order = distance.argsort(kind="stable")
                order = order[distance[order] > 0]
            near = order[self._owner[order] != gone][: constants.neighbours]
            weight = constants.per_tag ** (distance[near] - distance[near[:1]])
            parts.append(
                (np.repeat(questions, len(near)), *(np.tile(x, len(questions)) for x in (near, weight)))
            )
        question, source, weight = (np.concatenate(part) for part in zip(*parts, strict=True))
        return question, source, weight

    def _distances(self, name: str) -> Ints:
        """How many tags each cell does not share with this one."""
        tags = split_tags(name)
        distance = self._length + len(tags)
        for tag in self._with_tag.keys() & tags:
            distance[self._with_tag[tag]] -= 2
        return distance
