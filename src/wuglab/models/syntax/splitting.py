"""How likely a lemma is to be split in each way, by Bayes' rule over counts.

*mitteilen* is likelier as a known particle and a string that looks like a verb than as one verb; *antworten*
is not, since nothing looks like *tworten*.
"""

import math
from collections.abc import Mapping
from functools import cache

from wuglab.models.syntax.phrases import Split, splits

_CONTEXT = 3  # Letters of context in the model of what a head looks like,
_STRENGTH = 4.0  # and the worth of a shorter context beside a longer one, per root of its count.
_PREFIXED = 0.3  # The share of whole lemmas that are a known beginning before a head, as *ent-decken* is.
_LONGEST_PREFIX = 8
_ANY_LETTER = 0.01
_STOP = 0.2  # The chance that a rest never seen before ends at a given letter.
_FIRST_PHRASE = 0.5  # A lemma with a space may be split even if training had no such lemma.
_NEGLIGIBLE = 1e-9

# A key is a stretch of a head's letters, or one of these marks before a kind, a rest or the start of a head.
_EDGE, _KIND, _START, _REST = "\0", "\1", "\2", {True: "\3", False: "\4"}
_KINDS = [(True, " "), (True, "-"), (True, ""), (False, " "), (False, "-")]  # `front` and `glue`.
_WHOLE = _KIND + "whole"


def kind_key(front: bool, glue: str) -> str:
    return _KIND + _REST[front] + glue


def keys(lemma: str, split: Split | None) -> list[str]:
    """What one lexeme adds to the counts of its part of speech."""
    head = split.head if split else lemma
    text = _EDGE + head + _EDGE
    found = [kind_key(split.front, split.glue), _REST[split.front] + split.rest] if split else [_WHOLE]
    found += [_START + head[:size] for size in range(1, min(len(head) - 2, _LONGEST_PREFIX) + 1)]
    found += [""] * (len(text) - 1) + [*text[1:]]
    return found + [
        text[at : at + size] for size in range(2, _CONTEXT + 2) for at in range(len(text) - size + 1)
    ]


def weigh(lemma: str, total: Mapping[str, int], held: Mapping[str, int]) -> list[tuple[Split, float]]:
    """Each split with its probability, by the `total` counts of `keys` less those that are `held` out."""

    def count(key: str) -> int:
        return total.get(key, 0) - held.get(key, 0)

    kinds, wholes = {kind: count(kind_key(*kind)) for kind in _KINDS}, count(_WHOLE) + 1
    lexemes = wholes + sum(kinds.values())

    @cache
    def letter(stretch: str) -> float:
        """The probability of the last letter after the others."""
        shorter, size = letter(stretch[1:]) if len(stretch) > 1 else _ANY_LETTER, count(stretch[:-1])
        strength = _STRENGTH * math.sqrt(size + 1)
        return (count(stretch) + strength * shorter) / (size + strength)

    @cache
    def beginning(word: str) -> float:
        return beginning(word[:-1]) * letter((_EDGE + word)[-_CONTEXT - 1 :]) if word else 1.0

    @cache
    def ending(text: str) -> float:
        """Of the letters that have their whole context in this text. The heads of a lemma share most."""
        return letter(text[: _CONTEXT + 1]) * ending(text[1:]) if len(text) > _CONTEXT else 1.0

    def head(word: str) -> float:
        return beginning((word + _EDGE)[:_CONTEXT]) * ending(word + _EDGE)

    def rest(text: str, front: bool) -> float:
        """A known rest; or a new one, which often ends in a known one (*hin-aus*, *über-ein*)."""
        size = sum(known for (side, _), known in kinds.items() if side == front)
        novelty = 1 + 2 * math.sqrt(size)

        def simple(part: str) -> float:
            starts = [beginning(word) + count(_START + word) / lexemes for word in part.split(" ")]
            spelt = math.prod([start / 2 * _STOP for start in starts])
            return (count(_REST[front] + part) + novelty * spelt) / (size + novelty)

        ends = ((at, count(_REST[front] + text[at:])) for at in range(2, len(text) - 1))
        compound = sum(simple(text[:at]) * known / size for at, known in ends if known)
        return simple(text) + compound * novelty / (size + novelty)

    weights = {}
    for split in splits(lemma, particles=kinds[True, ""] > 0):
        if prior := kinds[split.front, split.glue] + _FIRST_PHRASE * (split.glue == " "):
            weights[split] = prior * rest(split.rest, split.front) * head(split.head)
    starts = ((at, count(_START + lemma[:at])) for at in range(1, min(len(lemma) - 1, _LONGEST_PREFIX + 1)))
    prefixed = sum(known * head(lemma[at:]) for at, known in starts if known)
    everything = sum(weights.values()) + (1 - _PREFIXED) * wholes * head(lemma) + _PREFIXED * prefixed
    # The whole always keeps a little, so that every string stays possible.
    shares = ((split, (1 - 1e-6) * weight / everything) for split, weight in weights.items() if weight)
    return [(split, share) for split, share in shares if share > _NEGLIGIBLE]
