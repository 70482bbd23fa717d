"""The tag sets of the training rows, and which of them a thinly attested one should learn from."""

from collections import defaultdict
from itertools import filterfalse, islice

import numpy as np
import polars as pl

from wuglab.data.tags import split_tags
from wuglab.models.analogy.constants import Constants
from wuglab.models.strings.arrays import Counts, Floats, Ints, positions


class Cells:
    def __init__(self, tags: pl.Series, lemma: Ints) -> None:
        """From the sorted tags and the lemma of each training row."""
        self.names = tags.unique().sort()
        self.of_row = positions(tags, self.names)
        self._rows = Counts(self.of_row, lemma)
        # For each lemma, the fewest lemmas in any of its cells. A cell vanishes only if they are all held.
        company = pl.DataFrame({"cell": self.of_row, "lemma": lemma}).select(
            pl.col("lemma").n_unique().over("cell").cast(pl.Int64)
        )
        self._fewest = np.full(lemma.max(initial=0) + 1, len(lemma))
        np.minimum.at(self._fewest, lemma, company.to_series().to_numpy())
        with_tag = defaultdict(list)
        for cell, name in enumerate(self.names):
            for tag in split_tags(name):
                with_tag[tag].append(cell)
        self._with_tag = {tag: np.array(cells) for tag, cells in with_tag.items()}
        self._length = np.array([len(split_tags(name)) for name in self.names], np.int64)

    def size(self, cell: Ints, held: Ints) -> Ints:
        """The number of rows in each cell, less those of the lemmas `held`."""
        return self._rows.without(cell, held)

    def neighbours(
        self, tags: pl.Series, cell: Ints, held: Ints, constants: Constants
    ) -> tuple[Ints, Ints, Floats]:
        """(question, a cell near its own, that cell's weight), for the questions whose cell is thin."""
        thin = np.flatnonzero(self.size(cell, held) < constants.thin)
        owners = np.where(self._fewest[held[thin]] <= held.shape[1], held[thin], -1)
        kinds, kind = np.unique(owners, axis=0, return_inverse=True)
        every = np.arange(len(self.names))
        vanished = [set(every[self.size(every, gone) == 0].tolist()) for gone in kinds]
        asked = pl.DataFrame({"question": thin, "tags": tags.gather(thin), "kind": kind.ravel()})
        groups = asked.group_by("tags", "kind").agg("question").sort("tags", "kind")
        parts: list[tuple[np.ndarray, ...]] = [(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))]
        ranked = None
        for name, number, questions in groups.iter_rows():
            if name != ranked:
                ranked, distance = name, self._distances(name)
                order = distance.argsort(kind="stable")
                order = order[distance[order] > 0]
            remaining = filterfalse(vanished[number].__contains__, order)
            near = np.fromiter(islice(remaining, constants.neighbours), np.int64)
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
