"""Zones of interpredictability: cells that predict each other with no uncertainty at all."""

import numpy as np
import polars as pl

from wuglab.models.patterns.paradigms import Paradigms
from wuglab.models.strings.arrays import Ints


def zones(paradigms: Paradigms, pairs: pl.DataFrame) -> Ints:
    """A number for each cell, from the `entropy` between each `source` and `target`.

    Every two cells of a zone predict each other. The best attested cells choose first, since a cell with few
    lexemes seems to predict everything. Zones are numbered from 1, in the order of the cells.
    """
    sure = np.eye(paradigms.cells, dtype=bool)
    certain = pairs.filter(pl.col("entropy") == 0)
    sure[certain["source"].to_numpy(), certain["target"].to_numpy()] = True
    sure &= sure.T
    members: list[list[int]] = []
    leader = np.arange(paradigms.cells)
    for cell in np.argsort(-paradigms.shared.diagonal(), kind="stable").tolist():
        if paradigms.copies[cell]:
            zone = next((zone for zone in members if sure[cell, zone].all()), None)
            if zone is None:
                members.append(zone := [])
            zone.append(cell)
            leader[zone] = min(zone)
    return np.unique(leader[paradigms.same_as], return_inverse=True)[1] + 1
