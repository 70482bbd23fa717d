"""Which change is the regular one for a word. No list says so.

A change at the word's edge is regular if it is the commonest one after some last sound, or in stems of some
build. Among those, the word's closest neighbours decide, so *blim* doubles its *m* and *bloam* does not. A
change that prevails only in a narrower set of words is an irregular island, as no change is in *hit*, *slit*
and *split*. A change inside the stem is irregular too, unless most words of the cell have one, or it only
doubles a vowel letter, as in Dutch *halen*, *gehaald*.

Words are spelt toward the end that changes, as in `Side`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple

from wuglab.models.analogy.patterns import AGAIN, CLUSTER, Rule
from wuglab.models.strings.letters import is_vowel, shape

_COMPANY = 8  # A neighbourhood has at least so many words.
_CLEAR = 0.6  # The share of them that must agree on the regular change.
_LONG = "<Vː>"


class Verdict(NamedTuple):
    regular: Rule
    clear: bool
    """Whether the neighbours agree, and some word with the same last sound has the change."""
    nearby: set[Rule]
    """The changes that any of the closest neighbours has."""


def syllables(word: str) -> int:
    return sum(vowel for vowel, _ in groupby(word, is_vowel))


def at_edge(rule: Rule) -> bool:
    return AGAIN in rule.new or _LONG in rule.new or all(len(token) == 1 for token in rule.old)


class Regularity:
    """`uses` are words with their changes, and `ending` is the length of an ending such as German *-en*."""

    def __init__(self, uses: Sequence[tuple[str, Rule]], ending: int) -> None:
        self._ending = ending
        kinds = [_kind(rule, word) for word, rule in uses]
        affixing = 2 * sum(map(at_edge, kinds)) > len(uses)
        self._tallies: dict[tuple[str, str], Counter[Rule]] = defaultdict(Counter)
        broad: dict[tuple[str, str], Counter[Rule]] = defaultdict(Counter)
        for (word, _), kind in zip(uses, kinds, strict=True):
            if at_edge(kind) or not affixing:
                keys = self._neighbourhoods(word)
                for key in keys:
                    self._tallies[key][kind] += 1
                for key in {(keys[0][0], word[len(word) - ending :]), *keys[-ending - 2 :]}:
                    broad[key][kind] += 1
        large = (tally for key, tally in broad.items() if tally.total() >= _COMPANY or key == ("", ""))
        self._usual = usual = {max(sorted(tally), key=tally.__getitem__) for tally in large}
        self.changes = {rule for (_, rule), kind in zip(uses, kinds, strict=True) if kind in usual}
        """Those that are regular for some words."""

    def verdict(self, word: str, rules: Collection[Rule]) -> Verdict:
        """Among the changes that could apply to the word. A tie goes to the first."""
        kinds = {rule: _kind(rule, word) for rule in rules}
        polls = []
        for build, end in self._neighbourhoods(word):
            tally = self._tallies.get((build, end), Counter())
            votes = {rule: tally[kind] for rule, kind in kinds.items()}
            # Two words of the same build say more than many of another build.
            if not end or sum(votes.values()) >= (2 if build else _COMPANY):
                polls.append(votes)
        usual = [rule for rule in rules if kinds[rule] in self._usual]
        regular = max(usual or rules, key=lambda rule: [votes[rule] for votes in polls])
        votes, alike = polls[0], self._tallies.get(("", word[-self._ending - 1 :]), Counter())
        agreed = votes[regular] >= _CLEAR * sum(votes[rule] for rule in usual) > 0
        return Verdict(regular, agreed and alike[kinds[regular]] > 0, {rule for rule in votes if votes[rule]})

    def _neighbourhoods(self, word: str) -> list[tuple[str, str]]:
        """Ever wider sets of like words: those of this build with this ending, and then all with it."""
        stem = word[: len(word) - self._ending]
        build = shape(stem[-3:]) + "+" * (syllables(stem) > 1)
        ends = [word[len(word) - size :] for size in range(min(len(word), self._ending + 3), -1, -1)]
        narrow = [(build, end) for end in ends if len(end) > self._ending]
        return [*narrow, *(("", end) for end in ends)]


def _kind(rule: Rule, word: str) -> Rule:
    """One change for the doubling of any vowel before the stem's last consonant."""
    old, new = rule
    if not old or len(new) < 2 or CLUSTER in old or word[-len(old) - 1 : -len(old)] != new[0]:
        return rule
    doubles = is_vowel(new[0]) and not is_vowel(new[1][0]) and not is_vowel(old[0][0])
    return Rule(old, (_LONG, *new[1:])) if doubles else rule
