"""The changes at one end of the words of one cell. The beginning is treated as an end, spelt backwards."""

import math
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wuglab.models.analogy.patterns import Endings, Rule, Tokens, generalise
from wuglab.models.generalisation.contexts import Best, Rules, Surroundings, as_set
from wuglab.models.generalisation.sounds import EDGE, Sounds

_KEPT = 24  # So many changes of one end of a word make forms.
# Where no rule reaches, a change has the odds log(1 + hits) / (scope + this). Hits count for so little
# because the more words have a change, the likelier it is that its rules reach as far as the change does.
_STRETCH = 400
_generalise = cache(generalise)


class Change(NamedTuple):
    """A change as it applies to one word: its last `covers` symbols become `ending`."""

    rule: Rule
    covers: int
    ending: str
    best: Best | None
    """The best context that fits the word, if one does."""
    far: bool
    """Whether that context is at the word's other end."""
    hits: int
    """The set of all the words that have the change."""
    odds: float

    @property
    def confidence(self) -> float:
        return self.best.confidence if self.best else 0.0


class Side:
    """`examples` are the number of a word, its old ending and its new one.

    With `both_ends`, a context may also be at the word's other end: German verbs in *-ieren* take no *ge-*.
    """

    def __init__(
        self, words: Sequence[str], examples: Sequence[tuple[int, str, str]], sounds: Sounds, both_ends: bool
    ) -> None:
        self.words, self._sounds, self._both_ends = words, sounds, both_ends
        users, results = defaultdict(list), defaultdict(set)
        for word, old, new in examples:
            users[_generalise(old, new)].append(word)
            results[word].add(words[word].removesuffix(old) + new)
        by_old = defaultdict(list)
        for rule in sorted(users):
            by_old[rule.old].append(rule)
        self._endings, self._rules = Endings(by_old), list(by_old.values())
        self.users = {rule: as_set(some) for rule, some in users.items()}
        self._sites: list[dict[int, tuple[int, Tokens]]] = [{} for _ in by_old]
        hits = defaultdict(list)
        for word, text in enumerate(words):
            for ending, covers, kept in self._endings.match(text):
                self._sites[ending][word] = covers, kept
                stem = text[: len(text) - covers]
                if rests := [result[len(stem) :] for result in results[word] if result.startswith(stem)]:
                    for rule in self._rules[ending]:
                        if _apply(rule, kept) in rests:
                            hits[rule].append(word)
        self._hits = {rule: as_set(hits[rule]) for rule in users}
        self.changed = as_set(word for word, old, new in examples if old != new)
        self._scopes = [as_set(sites) for sites in self._sites]
        self._learned: dict[Rule, list[Rules]] = {}
        self._views: dict[int, list[Surroundings]] = {}

    def changes(self, word: str, held: int) -> list[Change]:
        """The changes that could apply to the word, the likeliest first, without the words `held`."""
        found, known = [], ~held
        for ending, covers, kept in self._endings.match(word):
            inside, *outsides = self._texts(word, covers, kept)
            for rule in self._rules[ending]:
                if not self.users[rule] & known or not (hits := self._hits[rule] & known):
                    continue
                best, far = None, False
                for view, rules in enumerate(self._rules_of(ending, rule) if hits & hits - 1 else ()):
                    other = rules.best(outsides[view], inside, held)
                    if other and (not best or other.confidence > best.confidence):
                        best, far = other, view > 0
                scope = (self._scopes[ending] & known).bit_count()
                odds = math.log1p(hits.bit_count()) / (scope + _STRETCH)
                odds += best.confidence / (1 - best.confidence) if best else 0
                found.append(Change(rule, covers, _apply(rule, kept), best, far, hits, odds))
        return sorted(found, key=lambda change: (-change.odds, change.rule))[:_KEPT]

    def _rules_of(self, ending: int, rule: Rule) -> list[Rules]:
        if rule not in self._learned:
            inner, *outers = self._surroundings(ending)
            self._learned[rule] = [Rules(outer, inner, self._hits[rule]) for outer in outers]
        return self._learned[rule]

    def _texts(self, word: str, covers: int, kept: Tokens) -> list[str]:
        """The consonants that the change leaves alone, what precedes it, and perhaps the other end."""
        stem = word[: len(word) - covers]
        return ["".join(kept[:1]) + EDGE, stem[::-1] + EDGE, *[stem + EDGE] * self._both_ends]

    def _surroundings(self, ending: int) -> list[Surroundings]:
        if ending not in self._views:
            sites = self._sites[ending]
            texts = zip(*(self._texts(self.words[word], *site) for word, site in sites.items()), strict=True)
            self._views[ending] = [
                Surroundings(dict(zip(sites, some, strict=True)), self._sounds) for some in texts
            ]
        return self._views[ending]


@cache
def _apply(rule: Rule, kept: Tokens) -> str:
    return rule.apply(kept)
