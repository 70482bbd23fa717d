"""Holding the tags that a user asks for against those that a model was trained on."""

from collections.abc import Collection
from difflib import get_close_matches
from itertools import combinations

import polars as pl

from wuglab.data.tags import part_of_speech, split_tags
from wuglab.data.treebank.ud_tags import is_mapped, ud_features
from wuglab.errors import WuglabError
from wuglab.notes import Notes
from wuglab.studies.inflection.trained import TrainedModel

log = Notes(__name__)


def check_typed_tags(model: TrainedModel, tags: str) -> None:
    """A cell that the user typed must make sense, since nothing else would be answered."""
    if unseen := [tag for tag in split_tags(tags) if tag not in model.tags]:
        by_case = {tag.upper(): tag for tag in model.tags}
        near = [by_case[tag] for tag in get_close_matches(unseen[0].upper(), by_case, n=1)]
        cure = f"Did you mean {near[0]!r}?" if near else "Leave out the tags to see every cell that it knows."
        raise WuglabError(f"The model never saw {_named(unseen)} in training. {cure}")
    if pair := contradiction(tags, model.cells):
        raise WuglabError(f"{_contradictory(pair)} Ask for one of them at a time.")
    if tags and frozenset(split_tags(tags)) not in model.cells:
        log.info("No cell had exactly the tags %r in training, so the model guesses from other cells.", tags)


def check_tags(model: TrainedModel, rows: pl.DataFrame) -> None:
    """A test set may have a few new tags. With no known tag at all, every figure would be meaningless."""
    cells = {cell: set(split_tags(cell)) for cell in rows["tags"].unique().sort()}
    used = set().union(*cells.values())
    if used and not used & model.tags:
        raise WuglabError(
            f"The model never saw {_named(sorted(used))} in training, so it knows none of these cells. "
            f"Write them with {_named(sorted(model.tags))}, or check the columns with --columns."
        )
    if unseen := {cell: tags - model.tags for cell, tags in cells.items() if tags - model.tags}:
        log.warning(
            "The model never saw %s in training. The rows concerned (%s) are kept, and judged by their "
            "other tags.",
            _named(sorted(set().union(*unseen.values()))),
            _share(rows, unseen),
        )
    pairs = {cell: contradiction(cell, model.cells) for cell in cells.keys() - unseen}
    if clashing := {cell: pair for cell, pair in pairs.items() if pair}:
        log.warning(
            "%s Rows with such tags (%s) are kept, but the model has no basis for their forms.",
            _contradictory(min(clashing.values())),
            _share(rows, clashing),
        )


def contradiction(tags: str, cells: Collection[frozenset[str]]) -> tuple[str, str] | None:
    """Two of these tags that are values of one category, and that none of the `cells` has together.

    Tags that merely never met are no contradiction: a model can put a known tense and number together.

    >>> cells = [frozenset(cell.split(";")) for cell in ("V;PST;SG", "V;PST;PL", "V;PRS;SG")]
    >>> contradiction("V;SG;PL", cells), contradiction("V;PRS;PL", cells)
    (('PL', 'SG'), None)
    """
    if frozenset(split_tags(tags)) in cells:
        return None
    for pair in combinations(split_tags(tags), 2):
        if _one_category(*pair, cells) and not any(cell.issuperset(pair) for cell in cells):
            return pair
    return None


def _one_category(first: str, second: str, cells: Collection[frozenset[str]]) -> bool:
    """UniMorph and UD say so for their tags. Any other two contrast if two cells differ in just these."""
    if (one := _category(first)) and (other := _category(second)):
        return one == other
    return any(first in cell and cell - {first} | {second} in cells for cell in cells)


def _category(tag: str) -> str | None:
    if part_of_speech(tag) == tag:
        return "part of speech"
    return ",".join(ud_features(tag)) if is_mapped(tag) else None


def _contradictory(pair: tuple[str, str]) -> str:
    return f"The tags {pair[0]!r} and {pair[1]!r} contradict each other: no cell in training has both."


def _share(rows: pl.DataFrame, cells: Collection[str]) -> str:
    return f"{rows['tags'].is_in(list(cells)).sum():,} of {rows.height:,}"


def _named(tags: list[str]) -> str:
    more = f" and {len(tags) - 10} more" if len(tags) > 10 else ""
    return f"the tag{'s' * (len(tags) > 1)} {', '.join(map(repr, tags[:10]))}{more}"
