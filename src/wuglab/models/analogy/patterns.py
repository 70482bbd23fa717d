"""Rules for the end of a word. A rule for the beginning is the same thing, spelt backwards.

Consonants that a change leaves alone become wildcards, so *sing/sang* and *swim/swam* share `…iC⁺ → …aC⁺`.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from wuglab.models.strings.alignment import longest_stretch
from wuglab.models.strings.letters import is_consonant

# A token is one letter or one of these wildcards.
CONSONANT = "<C>"
CLUSTER = "<C⁺>"  # As many consonants as there are.
WORDS = "< W>"  # All the words of a phrase but the first, with the space before them.
AGAIN = "<Cː>"  # In a new ending only: the consonant before, once more.

Tokens = tuple[str, ...]


class Rule(NamedTuple):
    """An ending and what replaces it. The wildcards of `new` repeat those of `old`, in order."""

    old: Tokens
    new: Tokens

    def apply(self, kept: Tokens) -> str:
        """The new ending, given the letters that the wildcards matched."""
        letters = iter(kept * 2)  # The second time round is for AGAIN.
        return "".join([token if len(token) == 1 else next(letters) for token in self.new])

    def spell(self, backwards: bool) -> tuple[str, str]:
        """Both sides as a linguist would write them."""
        step = -1 if backwards else 1
        old, new = ("".join(t if len(t) == 1 else t[1:-1].rstrip("ː") for t in side[::step]) for side in self)
        return (
            (old.replace(" W", "W "), new.replace(" W", "W "))
            if backwards and WORDS in self.old
            else (old, new)
        )


UNCHANGED = Rule((), ())


def describe(head: Rule, tail: Rule) -> str:
    """Both rules around the core, such as `…en → ge…t`."""
    return " → ".join(
        map("…".join, zip(head.spell(backwards=True), tail.spell(backwards=False), strict=True))
    )


def generalise(old: str, new: str) -> Rule:
    """The rule that one change of ending is an instance of."""
    if len(old) == 1 and is_consonant(old) and new.startswith(old * 2):
        return Rule((CONSONANT,), (CONSONANT, AGAIN, *new[2:]))
    return Rule(*_generalise(old, new, "", True))


def _generalise(old: str, new: str, before: str, at_edge: bool) -> tuple[Tokens, Tokens]:
    """`before` is the letter of the lemma that precedes `old`, where that is known."""
    at_old, at_new, size = longest_stretch(old, new)
    if not size:
        return tuple(old), tuple(new)
    shared = old[at_old : at_old + size]
    left = _generalise(old[:at_old], new[:at_new], before, False)
    right = _generalise(old[at_old + size :], new[at_new + size :], shared[-1], at_edge)
    words: Tokens = ()
    if at_edge and at_old + size == len(old) and " " in shared and " " not in old[:at_old]:
        shared, words = shared.partition(" ")[0], (WORDS,)
    kept = (*_wildcards(shared, old[at_old - 1] if at_old else before), *words)
    return left[0] + kept + right[0], left[1] + kept + right[1]


def _wildcards(shared: str, before: str) -> Iterator[str]:
    whole = before != "" and not is_consonant(before)  # Part of a cluster can only be found by counting.
    for consonants, letters in groupby(shared, is_consonant):
        if consonants:
            yield from [CLUSTER] if whole else [CONSONANT for _ in letters]
        else:
            yield from letters
        whole = True


@dataclass(slots=True)
class _Node:
    ending: int = -1
    next: dict[str, "_Node"] = field(default_factory=dict)


class Endings:
    """The `old` sides of many rules in a trie, so that matching a word does not try them one by one."""

    def __init__(self, endings: Iterable[Tokens]) -> None:
        self._root = _Node()
        for number, ending in enumerate(endings):
            node = self._root
            for token in reversed(ending):
                node = node.next.get(token) or node.next.setdefault(token, _Node())
            node.ending = number

    def match(self, word: str) -> Iterator[tuple[int, int, Tokens]]:
        """(number of the ending, letters it covers, what its wildcards matched) for each that fits."""
        stack: list[tuple[_Node, int, Tokens]] = [(self._root, len(word), ())]
        if " " in word and WORDS in self._root.next:
            space = word.index(" ")
            stack.append((self._root.next[WORDS], space, (word[space:],)))
        while stack:
            node, end, kept = stack.pop()
            if node.ending >= 0:
                yield node.ending, len(word) - end, kept
            if not end:
                continue
            letter, start = word[end - 1], end - 1
            if letter in node.next:
                stack.append((node.next[letter], start, kept))
            if is_consonant(letter):
                if CONSONANT in node.next:
                    stack.append((node.next[CONSONANT], start, (letter, *kept)))
                if CLUSTER in node.next:
                    while start and is_consonant(word[start - 1]):
                        start -= 1
                    stack.append((node.next[CLUSTER], start, (word[start:end], *kept)))
