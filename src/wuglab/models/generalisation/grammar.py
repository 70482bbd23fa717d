"""The forms that the rules of one cell give a word. A form has a rule for each end of the word."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

import polars as pl
from rapidfuzz.distance import Postfix

from wuglab.models.generalisation.contexts import as_set, members_of
from wuglab.models.generalisation.side import Change, Side
from wuglab.models.generalisation.sounds import EDGE, Sounds
from wuglab.models.strings.alignment import split
from wuglab.models.strings.letters import is_consonant

_HEADS = 4  # So many changes of the beginning go with every change of the end, and the other way round.
_UNPRONOUNCEABLE = 1e-4  # For the odds of a form such as /blɪgt/, whose cluster no word of the cell has.


class Derivation(NamedTuple):
    form: str
    head: Change
    tail: Change
    main: Change
    """The head or the tail: the end that changes in more words of the cell."""
    confidence: float
    """That of the main end's rule, or less if the other end's is not half as good as the best there."""
    odds: float
    """Against the other forms, with the best change of each end at 1."""
    pronounceable: bool

    @property
    def other(self) -> Change:
        return self.head if self.main is self.tail else self.tail


class Grammar:
    """`rows` have the `lemma` and `form` of one cell, in the model's own symbols."""

    def __init__(self, rows: pl.DataFrame, sounds: Sounds) -> None:
        self.sounds = sounds
        self.lemmas: list[str] = rows["lemma"].unique().sort().to_list()
        self._numbers = {lemma: number for number, lemma in enumerate(self.lemmas)}
        self.forms: dict[str, list[str]] = dict(rows.group_by("lemma").agg("form").iter_rows())
        parts = split(rows["lemma"], rows["form"])
        words = [self._numbers[lemma] for lemma in rows["lemma"]]
        heads, tails = (
            list(zip(words, parts[f"{side}_old"], parts[f"{side}_new"], strict=True))
            for side in ("head", "tail")
        )
        self._head = Side([lemma[::-1] for lemma in self.lemmas], heads, sounds, both_ends=True)
        self._tail = Side(self.lemmas, tails, sounds, both_ends=False)
        users = defaultdict(list)
        for lemma, forms in self.forms.items():
            for edge in set().union(*map(_clusters, [lemma, *forms])):
                users[edge].append(self._numbers[lemma])
        self._clusters = {edge: as_set(some) for edge, some in users.items()}

    def set_of(self, lemmas: Iterable[str]) -> int:
        return as_set(self._numbers[lemma] for lemma in lemmas if lemma in self._numbers)

    def is_suffixing(self, held: int = 0) -> bool:
        return (self._tail.changed & ~held).bit_count() >= (self._head.changed & ~held).bit_count()

    @property
    def sides(self) -> tuple[Side, Side]:
        """The end that changes in more words, and the other."""
        return (self._tail, self._head) if self.is_suffixing() else (self._head, self._tail)

    def supporters(self, lemma: str, way: Derivation) -> list[str]:
        """The lemmas that the rule is right for, the most like this one first."""
        side, step = way.main, -1 if way.main is way.head else 1
        found = (self.lemmas[at] for at in members_of((side.best or side).hits))
        return sorted(found, key=lambda s: (-Postfix.similarity(lemma[::step], s[::step]), len(s), s))

    def derive(self, lemma: str, held: int = 0) -> list[Derivation]:
        """The best way to each form, the likeliest form first, as if the lemmas `held` were unknown."""
        heads, tails = self._head.changes(lemma[::-1], held), self._tail.changes(lemma, held)
        known = ~held
        if not heads or not tails:
            return []
        suffixing = self.is_suffixing(held)
        usual = max(change.confidence for change in (heads if suffixing else tails))
        found: dict[str, Derivation] = {}
        own = _clusters(lemma)
        for rank, head in enumerate(heads):
            for tail in tails[: None if rank < _HEADS else _HEADS]:
                form = head.ending[::-1] + lemma[head.covers : len(lemma) - tail.covers] + tail.ending
                if not form or head.covers + tail.covers > len(lemma):
                    continue
                main, other = (tail, head) if suffixing else (head, tail)
                confidence = main.confidence * (min(2 * other.confidence / usual, 1) if usual else 1)
                odds = head.odds / heads[0].odds * tail.odds / tails[0].odds
                sayable = all(self._clusters.get(edge, 0) & known for edge in _clusters(form) - own)
                odds *= 1 if sayable else _UNPRONOUNCEABLE
                if form not in found or odds > found[form].odds:
                    found[form] = Derivation(form, head, tail, main, confidence, odds, sayable)
        return sorted(found.values(), key=lambda way: (-way.odds, way.form))


def _clusters(word: str) -> set[str]:
    """The two consonants that begin a word and the two that end it, where it has such."""
    edges = ((EDGE + word[:2], word[:2]), (word[-2:] + EDGE, word[-2:]))
    return {
        edge for edge, pair in edges if len(pair) == 2 and is_consonant(pair[0]) and is_consonant(pair[1])
    }
