"""How likely a lemma is to be split in each way, and where its rest then goes. All of it is counting.

Splits are weighed by Bayes' rule. *mitteilen* is likelier as a known particle and a string that looks like a
verb than as one verb; *antworten* is not, since nothing looks like *tworten*.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

import polars as pl

from wuglab.models.syntax.phrases import SPLIT, STAYS, WHOLE, Split, splits

Key = tuple[str | int, ...]
Count = Callable[[Key], int]

_CONTEXT = 3  # Letters of context in the model of what a head looks like,
_STRENGTH = 4.0  # and the worth of a shorter context beside a longer one, per root of its count.
_PREFIXED = 0.3  # The share of whole lemmas that are a known beginning before a head, as *ent-decken* is.
_LONGEST_PREFIX = 8
_ANY_LETTER = 0.01
_STOP = 0.2  # The chance that a rest never seen before ends at a given letter.
_FIRST_PHRASE = 0.5  # A lemma with a space may be split even if training had no such lemma.
_BACK_OFF = 0.3  # How many rows the orders of all cells are worth in one cell.
_NEGLIGIBLE = 1e-9
_EDGE = "\0"
_KINDS = ["before ", "before-", "before", "after ", "after-"]


def kind_of(front: bool, glue: str) -> str:
    return ("before" if front else "after") + glue


class Habits:
    """Counts over the training lexemes, from which those of some owners can be subtracted."""

    def __init__(self, rows: pl.DataFrame | None = None, saved: Iterable[list[str | int]] = ()) -> None:
        """From the rows of `phrases.take_apart`, each with its `owner`; or from what `saved` gave."""
        self._own_orders: dict[str, Counter[Key]] = defaultdict(Counter)
        self._saved = Counter({tuple(key): int(count) for *key, count in saved})
        self._rows = rows
        if rows is not None:
            split = rows.drop_nulls("head").group_by("owner", "pos", "tags", "front", "order").len()
            for owner, pos, tags, front, order, count in split.iter_rows():
                self._own_orders[owner].update(
                    {("order", front, at, order): count for at in {tags, f"in {pos}"}}
                )
        self.particles = {key[1] for key in self._saved if key[0] == "kind" and key[2] in _KINDS[1:3]}
        """The parts of speech in which a particle separates,"""
        self.hyphens = {key[1] for key in self._saved if key[0] == "kind" and key[2] == "after-"}
        """and those in which a word before a hyphen inflects."""
        if rows is not None:
            self.particles = set(rows.filter("front", pl.col("glue") != " ")["pos"])
            self.hyphens = set(rows.filter(~pl.col("front"), glue="-")["pos"])
        self.known = rows is not None or bool(self._saved)
        self._letters = cache(self._count_letters)

    @property
    def split_owners(self) -> list[str]:
        """Those whose absence changes the `orders`."""
        return list(self._own_orders)

    def saved(self) -> list[list[str | int]]:
        counts = self._saved.copy() if self._rows is None else self._orders.copy()
        for pos in [] if self._rows is None else self._rows["pos"].unique():
            counts.update(self._letters(pos))
        return sorted(([*key, count] for key, count in counts.items()), key=repr)

    def splits(self, lemma: str, pos: str, held: Iterable[str]) -> list[tuple[Split, float]]:
        """Each split with its probability. What remains is that of the lemma in one piece."""
        total = self._letters(pos)
        own = Counter(
            key for owner in held for lexeme in self._owned[pos].get(owner, ()) for key in _keys(*lexeme)
        )
        if not own:
            return _weigh(lemma, pos, lambda key: total.get(key, 0))
        return _weigh(lemma, pos, lambda key: total.get(key, 0) - own.get(key, 0))

    def orders(self, tags: str, pos: str, front: bool, held: Iterable[str]) -> tuple[dict[int, float], bool]:
        """The probability of each order in a cell, and whether any lexeme was split in that cell."""
        chances, seen = {STAYS[front]: 1.0}, False
        for at in (f"in {pos}", tags):
            counts = {}
            for order in self._seen_orders.get((front, at), ()):
                key = ("order", front, at, order)
                counts[order] = self._orders[key] - sum(self._own_orders[owner][key] for owner in held)
            size = sum(counts.values())
            chances = {
                order: chance
                for order in sorted({*chances, *counts})
                if (chance := (counts.get(order, 0) + _BACK_OFF * chances.get(order, 0)) / (size + _BACK_OFF))
            }
            seen = size > 0
        chances.pop(WHOLE, None)
        return chances, seen

    @cached_property
    def _orders(self) -> Counter[Key]:
        total = Counter({key: count for key, count in self._saved.items() if key[0] == "order"})
        for own in self._own_orders.values():
            total.update(own)
        return total

    @cached_property
    def _seen_orders(self) -> dict[Key, list[int]]:
        seen = defaultdict(list)
        for key in self._orders:
            seen[key[1:3]].append(int(key[3]))
        return dict(seen)

    @cached_property
    def _owned(self) -> dict[str, dict[str, list[tuple[str, str, Split | None]]]]:
        """The lexemes of each part of speech, by owner."""
        owned: dict[str, dict[str, list[tuple[str, str, Split | None]]]] = defaultdict(
            lambda: defaultdict(list)
        )
        if self._rows is not None:
            for owner, pos, lemma, *split in (
                self._rows.select("owner", "pos", "lemma", *SPLIT).unique().iter_rows()
            ):
                owned[pos][owner].append((lemma, pos, Split(*split) if split[0] else None))
        return owned

    def _count_letters(self, pos: str) -> Counter[Key]:
        if self._rows is None:
            return self._saved
        return Counter(key for lexemes in self._owned[pos].values() for one in lexemes for key in _keys(*one))


def _keys(lemma: str, pos: str, split: Split | None) -> Iterator[Key]:
    """What one lexeme adds to the counts."""
    kind = kind_of(split.front, split.glue) if split else "whole"
    yield "kind", pos, kind
    if split:
        yield "rest", pos, split.front, split.rest
    head = split.head if split else lemma
    for size in range(1, min(len(head) - 2, _LONGEST_PREFIX) + 1):
        yield "start", pos, head[:size]
    text = _EDGE + head + _EDGE
    for at in range(1, len(text)):
        for start in range(max(0, at - _CONTEXT), at + 1):
            yield "context", pos, text[start:at]
            yield "letters", pos, text[start : at + 1]


def _weigh(lemma: str, pos: str, count: Count) -> list[tuple[Split, float]]:
    kinds = {kind: count(("kind", pos, kind)) for kind in _KINDS}
    wholes = count(("kind", pos, "whole")) + 1

    @cache
    def letter(stretch: str) -> float:
        """The probability of the last letter after the others."""
        shorter = letter(stretch[1:]) if len(stretch) > 1 else _ANY_LETTER
        size = count(("context", pos, stretch[:-1]))
        strength = _STRENGTH * math.sqrt(size + 1)
        return (count(("letters", pos, stretch)) + strength * shorter) / (size + strength)

    @cache
    def beginning(word: str) -> float:
        text = _EDGE + word
        return math.prod([letter(text[max(0, at - _CONTEXT) : at + 1]) for at in range(1, len(text))])

    def start(word: str) -> float:
        return (beginning(word) + count(("start", pos, word)) / (wholes + sum(kinds.values()))) / 2

    def rest(text: str, front: bool) -> float:
        """A known rest; or a new one, which often ends in a known one (*hin-aus*, *über-ein*)."""
        size = sum(kinds[kind] for kind in _KINDS if kind.startswith("before") == front)
        novelty = 1 + 2 * math.sqrt(size)

        def simple(part: str) -> float:
            spelt = math.prod([start(word) * _STOP for word in part.split(" ")])
            return (count(("rest", pos, front, part)) + novelty * spelt) / (size + novelty)

        ends = ((at, count(("rest", pos, front, text[at:]))) for at in range(2, len(text) - 1))
        compound = sum(simple(text[:at]) * known / size for at, known in ends if known)
        return simple(text) + compound * novelty / (size + novelty)

    weights = {}
    for split in splits(lemma, particles=kinds["before"] > 0):
        if prior := kinds[kind_of(split.front, split.glue)] + _FIRST_PHRASE * (split.glue == " "):
            weights[split] = prior * rest(split.rest, split.front) * beginning(split.head + _EDGE)
    starts = ((at, count(("start", pos, lemma[:at]))) for at in range(1, len(lemma) - 1))
    prefixed = sum(known * beginning(lemma[at:] + _EDGE) for at, known in starts if known)
    total = sum(weights.values()) + (1 - _PREFIXED) * wholes * beginning(lemma + _EDGE) + _PREFIXED * prefixed
    # The whole always keeps a little, so that every string stays possible.
    shares = ((split, (1 - 1e-6) * weight / total) for split, weight in weights.items() if weight)
    return [(split, share) for split, share in shares if share > _NEGLIGIBLE]
