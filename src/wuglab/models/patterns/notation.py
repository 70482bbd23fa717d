"""Patterns as a linguist writes them: `ssons ⇌ r / …i_`.

After the slash stands the context, with `_` for each change. A pattern shows only the narrow conditions
beside its changes. Its full context spells out the whole word: `C*VCi_`.
"""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from wuglab.models.patterns.alignment import Alignments
from wuglab.models.patterns.contexts import NEAR, Patterns
from wuglab.models.patterns.keys import Bools, distinct, greatest, run_starts, starts
from wuglab.models.patterns.words import Words
from wuglab.models.strings.arrays import Ints

KEY = (
    "The pattern ssons ⇌ r / …i_ says that ssons in one form answers to r in the other, after an i "
    "(finissons, finir). _ is the place of a change, … the rest of the word and ∅ nothing. "
    "C is a consonant, V a vowel, [ ] any one of a class, and ␣ a space."
)
_ACCIDENT = 3  # So few symbols after a change, the same in every lexeme, belong to the affixes.
_ONE_NAME = re.compile(r"C|V|\[([+-]\w\S+|\S+=\S+)\]")  # A class such as [+nasal] or [place=labial].
_BROAD = 0.75  # A class with a larger share of the symbols, such as [-lateral], says next to nothing.
_LONG_LIST = 8  # A longer list of symbols is shown only right beside a change.
_FAR_LIST = 2  # Nor is a longer one than this shown far from a change.


@dataclass(frozen=True)
class Written:
    """Each pattern in words."""

    directions: tuple[pl.Series, pl.Series]
    """From its first cell to its second, and the other way round."""
    context: pl.Series
    """In full."""


def written(patterns: Patterns) -> Written:
    examples, inventory = patterns.examples, patterns.words.inventory
    packed = np.packbits(patterns.allowed, axis=1)
    packed = np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8))).view(np.uint64)
    members, first = distinct(*np.ascontiguousarray(packed.T))
    names = [inventory.describe(patterns.allowed[slot]) for slot in first]
    tokens = pl.Series([name + mark for mark in ("", "*", "+") for name in names] + ["…", "_"])
    step = np.repeat(np.arange(len(patterns.width)), patterns.width)
    symbols = np.count_nonzero(patterns.allowed[first], axis=1)[members]
    fixed = np.bincount(step, patterns.repeats | (symbols > 1), len(patterns.width)) == 0
    (changes, _), joined = _joined_changes(examples, fixed)

    def context(token: Ints, shown: Bools) -> pl.Series:
        slots = np.flatnonzero(shown & ~joined[step])
        owner = examples.owner[np.append(changes, step[slots])]
        order = np.lexsort((np.append(starts(patterns.width)[changes] * 2, slots * 2 + 1), owner))
        chosen = np.append(np.full(len(changes), len(tokens) - 1), token[slots])[order]
        return _joined(tokens.gather(chosen), owner[order], " " * inventory.phonemes, len(patterns))

    # X* X X is written X+.
    sizes = np.diff(run_starts(step * len(step) + members), append=len(step))
    run = np.repeat(np.arange(len(sizes)), sizes)
    absorbed = ~patterns.repeats & (np.bincount(run, patterns.repeats) > 0)[run]
    full = context(members + len(names) * patterns.repeats * np.minimum(sizes[run], 2), ~absorbed)

    named = np.array([_ONE_NAME.fullmatch(name) is not None for name in names], bool)[members]
    hidden = _beyond_the_narrow(patterns, step, symbols, named & (symbols <= _BROAD * len(inventory)))
    again = hidden & np.append(False, hidden[:-1] & (step[:-1] == step[1:]))[: len(step)]
    brief = context(np.where(hidden, len(tokens) - 2, members), ~again)
    one, other = _changes(patterns.words, examples, fixed)
    return Written((one + " ⇌ " + other + " / " + brief, other + " ⇌ " + one + " / " + brief), full)


def _beyond_the_narrow(patterns: Patterns, step: Ints, symbols: Ints, named: Bools) -> Bools:
    """The slots to leave out: going outwards from a change, those from the first loose one on."""
    width, steps = patterns.width[step], len(patterns.width)
    after_change = patterns.examples.changes
    from_left = np.arange(len(step)) - starts(patterns.width)[step]
    sides = (
        (after_change[step], from_left),
        ((np.roll(after_change, -1) | ~after_change)[step], width - 1 - from_left),
    )
    inventory, hidden = len(patterns.words.inventory), np.ones(len(step), bool)
    for beside_change, distance in sides:
        most = np.where(distance < NEAR, _LONG_LIST, _FAR_LIST)
        most = np.where(distance == 0, max(_LONG_LIST, inventory // 2), most).clip(
            None, max(inventory - 1, 1)
        )
        narrow = ~patterns.repeats & ((symbols <= most) | (named & (distance < NEAR)))
        first_loose = -greatest(-np.where(narrow, width, distance), step, steps)
        hidden &= ~(beside_change & (distance < first_loose[step]))
    return hidden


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
