"""Patterns as a linguist writes them: `ssons ⇌ r / X+i_`.

The context spells out the whole word, with `_` for each change. Several changes are separated by `…`.
"""

import numpy as np
import polars as pl

from wuglab.models.analogy.arrays import Ints
from wuglab.models.patterns.alignment import Alignments
from wuglab.models.patterns.contexts import Patterns
from wuglab.models.patterns.keys import Bools, distinct, greatest, run_starts, starts
from wuglab.models.patterns.words import Words

KEY = (
    "A pattern such as ssons ⇌ r / X+i_ says what changes between two forms, and after the slash, where: "
    "_ is the place of the change, X any symbol, C a consonant, V a vowel, [ ] a class, "
    "* any number of them and + one or more."
)
_ACCIDENT = 3  # So few symbols after a change, the same in every lexeme, belong to the affixes.


def written(patterns: Patterns) -> tuple[pl.Series, pl.Series]:
    """Each pattern in words: from its first cell to its second, and the other way round."""
    examples, inventory = patterns.examples, patterns.words.inventory
    packed = np.packbits(patterns.allowed, axis=1)
    packed = np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)
    members, _ = distinct(*np.ascontiguousarray(packed.T))
    step = np.repeat(np.arange(len(patterns.width)), patterns.width)
    # X* X X is written X+.
    sizes = np.diff(run_starts(step * len(step) + members), append=len(step))
    run = np.repeat(np.arange(len(sizes)), sizes)
    absorbed = ~patterns.repeats & (np.bincount(run, patterns.repeats) > 0)[run]
    mark = patterns.repeats * np.minimum(sizes[run], 2)
    kind, first = distinct(members, mark)
    names = [inventory.describe(patterns.allowed[slot]) + ("", "*", "+")[mark[slot]] for slot in first]
    varies = patterns.repeats | (np.count_nonzero(patterns.allowed, axis=1) > 1)
    fixed = np.bincount(step, varies, len(patterns.width)) == 0
    changes, joined = _joined_changes(examples, fixed)

    slots = ~joined[step] & ~absorbed
    places = np.append(starts(patterns.width)[changes[0]] * 2, np.flatnonzero(slots) * 2 + 1)
    owner = examples.owner[np.append(changes[0], step[slots])]
    order = np.lexsort((places, owner))
    tokens = np.append(np.full(len(changes[0]), len(names)), kind[slots])[order]
    context = _joined(
        pl.Series([*names, "_"]).gather(tokens), owner[order], " " * inventory.phonemes, len(patterns)
    )
    one, other = _changes(patterns.words, examples, fixed)
    return one + " ⇌ " + other + " / " + context, other + " ⇌ " + one + " / " + context


def alternations(words: Words, aligned: Alignments, pattern: Ints) -> pl.Series:
    """Each pattern without its context, and with `…` for what is kept: `…ssons ⇌ …r`."""
    examples = aligned.take(distinct(pattern)[1])
    step = examples.first[pattern[aligned.owner]] + aligned.ordinal
    own, model = (words.hashes(some.kept[0], some.kept[0] + some.size) for some in (aligned, examples))
    fixed = np.bincount(step, own != model[step]) == 0
    _, joined = _joined_changes(examples, fixed)
    shown, last = examples.changes | np.roll(joined, 1), examples.first + examples.steps - 1
    before, after = (pl.Series(np.where(shown[edge], "", "…")) for edge in (examples.first, last))
    one, other = (
        (before + side.str.replace_all("∅", "") + after).str.replace_all("…+", "…")
        for side in _changes(words, examples, fixed)
    )
    return one + " ⇌ " + other


def _changes(words: Words, examples: Alignments, fixed: Bools) -> list[pl.Series]:
    """What each of the two forms has. `fixed` says which steps keep the same symbols in every lexeme."""
    (first, last), _ = _joined_changes(examples, fixed)
    sides = []
    for start, stop in zip(examples.changed[:, first], examples.kept[:, last], strict=True):
        kind, example = distinct(words.hashes(start, stop))
        texts = [
            words.inventory.write(
                [words.inventory.names[symbol] for symbol in words.symbols[begin:end].tolist()]
            )
            for begin, end in zip(start[example].tolist(), stop[example].tolist(), strict=True)
        ]
        parts = pl.Series([text or "∅" for text in texts], dtype=pl.String).gather(kind)
        sides.append(_joined(parts, examples.owner[first], "…", len(examples.steps)).fill_null("∅"))
    return sides


def _joined_changes(examples: Alignments, fixed: Bools) -> tuple[tuple[Ints, Ints], Bools]:
    """The first and last step of each change as it is shown, and the steps whose stretch is shown inside one.

    *comería* and *comieron* share *er* by accident, so they read ería ⇌ ieron.
    """
    real = examples.changes
    longest = greatest(examples.size, examples.owner, len(examples.steps))[examples.owner]
    short = (examples.size > 0) & (examples.size <= _ACCIDENT) & (examples.size < longest)
    joined = real & fixed & short
    real = real | np.roll(joined, 1)
    return (np.flatnonzero(real & ~np.roll(joined, 1)), np.flatnonzero(real & ~joined)), joined


def _joined(parts: pl.Series, owner: Ints, separator: str, count: int) -> pl.Series:
    table = pl.DataFrame({"owner": owner, "part": parts}).set_sorted("owner")
    texts = (
        table.group_by("owner", maintain_order=True)
        .agg("part")
        .with_columns(pl.col("part").list.join(separator))
    )
    return pl.repeat(None, count, dtype=pl.String, eager=True).scatter(texts["owner"], texts["part"])
