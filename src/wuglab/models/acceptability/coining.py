"""New words from the start of one real word and the end of another: *spl-it* and *s-ing* give *spling*."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from wuglab.models.acceptability.wordlikeness import Wordlikeness
from wuglab.models.strings.letters import is_consonant, is_vowel

_TRIES = 30_000
FREEDOMS = range(4)
_SHORT = 0.3  # The shortest stems are enough to go on if they are this share of those without a prefix.
_PREFIXED = 5  # A prefix stands before at least so many lemmas.


class Stems:
    """Where the stems of some lemmas end, and where their syllables' vowels begin."""

    def __init__(self, lemmas: Sequence[str]) -> None:
        self.ending = 0
        """The length of the ending that lemmas have as such: 2 for German *-en* and Spanish *-ar*, *-er*."""
        while self.ending < 4:
            endings = Counter(lemma[-self.ending - 1 :] for lemma in lemmas)
            if sum(count for _, count in endings.most_common(3)) < 0.9 * len(lemmas):
                break
            self.ending += 1

    def cuts(self, word: str) -> list[int]:
        """The start of each run of vowels in the stem. A last letter, such as a silent *e*, is no syllable.

        A script without vowel letters is cut after the first letter.
        """
        cuts = [at for at, own in enumerate(word) if is_vowel(own) and (not at or is_consonant(word[at - 1]))]
        return [cut for cut in cuts if cut < len(word) - max(self.ending, 1)] or cuts[:1] or [1]

    def rime(self, word: str) -> str:
        """The word from the last vowel of its stem on."""
        return word[self.cuts(word)[-1] :]

    def conjugation(self, word: str) -> str:
        return word[len(word) - self.ending :]


class Coiner:
    """Builds words from the `roots`. They are none of the real `lemmas`, with or without a prefix.

    At first a word has a stem as short as the language's short ones, and its onset, its rime and each of its
    sequences of three symbols are in several roots. A small lexicon has few such words, so each degree of
    `freedom` allows more: what one root has, then new sequences of three, and then another syllable.
    """

    def __init__(self, roots: Sequence[str], lemmas: Iterable[str], stems: Stems, freedom: int) -> None:
        self._stems, self._lemmas, self._real = stems, set(map(str.lower, lemmas)), Wordlikeness(roots)
        prefixes, bound = _prefixes(self._lemmas)
        self._taken = self._lemmas | bound
        self._least, self.span = 1 if freedom else 2, 3 if freedom < 2 else 2
        cuts = {root: stems.cuts(root) for root in sorted(roots)}
        bare = [root for root in cuts if not root.lower().startswith(prefixes)] or list(cuts)
        sizes = Counter(len(cuts[root]) for root in bare)
        shares = accumulate(sizes[size] / len(bare) for size in range(1, max(sizes) + 1))
        most = next(size for size, share in enumerate(shares, 1) if share >= _SHORT) + (freedom > 2)
        # A new last syllable, or the word would be a real one with a new prefix.
        self._parts = {
            root: (len(own), root[: own[-1]], root[own[-1] :])
            for root, own in cuts.items()
            if len(own) <= most
        }
        self.models = list(self._parts)
        lengths = sorted(map(len, self.models))
        self._lengths = range(lengths[len(lengths) // 10], lengths[-len(lengths) // 20] + 1)
        self._starts: dict[int, list[str]] = defaultdict(list)
        for (size, start), count in Counter(part[:2] for part in self._parts.values()).items():
            if size > 1 or count > self._least or freedom:
                self._starts[size] += [start] * count
        self._rimes = Counter(map(stems.rime, roots))

    def coin(self, models: Sequence[str], chance: random.Random) -> Iterator[str]:
        """Distinct words that end as one of these `models` does, and have as many syllables."""
        parts = [self._parts[model] for model in models]
        ends = [(self._starts[size], rime) for size, _, rime in parts if self._rimes[rime] >= self._least]
        ends = [(starts, rime) for starts, rime in ends if starts]
        drawn = chance.choices(ends, k=min(_TRIES, 200 * len(ends))) if ends else []
        words = dict.fromkeys(starts[int(chance.random() * len(starts))] + rime for starts, rime in drawn)
        return filter(self._is_usable, words)

    def _is_usable(self, word: str) -> bool:
        if word.lower() in self._taken or len(word) not in self._lengths:
            return False
        if self._real.support(word, self.span) < self._least:
            return False
        cuts = self._stems.cuts(word)
        return not any(
            word[at:] in self._lemmas for at in range(cuts[0] + 1, cuts[-1])
        )  # *unring* is *ring*.


def _prefixes(lemmas: set[str]) -> tuple[tuple[str, ...], set[str]]:
    """The syllables that stand before several other lemmas, and all that follows them.

    A lexicon may list *abkriegen* and *hinkriegen*, and lack *kriegen*.
    """
    cuts = [(lemma[:at], lemma[at:]) for lemma in lemmas for at in range(2, len(lemma) - 2)]
    uses = Counter(start for start, rest in cuts if rest in lemmas)
    found = {start for start, count in uses.items() if count >= _PREFIXED and any(map(is_vowel, start))}
    return tuple(found), {rest for start, rest in cuts if start in found}
