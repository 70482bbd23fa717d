"""A made-up word's regular form, and the irregular forms that real words suggest for it.

No list says which changes are regular. A change at the word's edge is regular for a word if most of its
closest neighbours have it, so *blim* doubles its *m* and *bloam* does not. A change inside the stem is
irregular, unless most words of the cell have one.
"""

from collections import Counter, defaultdict
from itertools import groupby
from typing import NamedTuple

import numpy as np

from wuglab.models.acceptability.coining import Stems
from wuglab.models.acceptability.judge import neighbours
from wuglab.models.acceptability.similarity import Similarity
from wuglab.models.analogy.letters import is_vowel, shape
from wuglab.models.analogy.patterns import AGAIN, Rule
from wuglab.models.generalisation.contexts import as_set, members_of
from wuglab.models.generalisation.grammar import Derivation, Grammar

_COMPANY = 8  # A neighbourhood has at least so many words.
_CLEAR = 0.6  # The share of them that must agree on the regular change.
_SETTLED, _RARE = 0.85, 0.01
_SHORTEST_BASE = 4
_PATTERN = 3  # So many roots make a pattern. Fewer are a model only for the words that rhyme with them.


class Candidates(NamedTuple):
    regular: Derivation
    clear: bool
    """Whether the neighbours and the rules agree on the regular form."""
    rivals: list[tuple[Derivation, float]]
    """With their plausibility by rule and by neighbours, the highest first."""


def syllables(word: str) -> int:
    return sum(vowel for vowel, _ in groupby(word, is_vowel))


class Proposer:
    def __init__(self, grammar: Grammar, similarity: Similarity) -> None:
        self._grammar, self._similarity = grammar, similarity
        self.stems = Stems(grammar.lemmas)
        side, other = grammar.sides
        self._step = 1 if grammar.is_suffixing() else -1
        changes = defaultdict(set)
        for rule, users in side.users.items():
            for number in members_of(users):
                changes[side.words[number]].add(rule)
        rare = {rule for rule, users in side.users.items() if users.bit_count() < _RARE * len(side.words)}
        roots = [n for n, word in enumerate(side.words) if not _has_base(word, changes, rare)]
        self.roots = [grammar.lemmas[number] for number in roots]
        """The lemmas that are not another lemma with a prefix, as *undo* is."""
        self._is_root = np.zeros(len(grammar.lemmas))
        self._is_root[roots] = 1
        self._root_set = as_set(roots)
        uses = [(side.words[number], rule) for number in roots for rule in changes[side.words[number]]]
        self._affixing = 2 * sum(_at_edge(rule) for _, rule in uses) > len(uses)
        self._tally: dict[tuple[str, str], Counter[Rule]] = defaultdict(Counter)
        for word, rule in uses:
            if self._may_be_regular(rule):
                for key in _neighbourhoods(word):
                    self._tally[key][rule] += 1
        self.regular_changes = {
            max(sorted(tally), key=tally.__getitem__)
            for tally in self._tally.values()
            if tally.total() >= _COMPANY
        }
        self.exceptions = [word[:: self._step] for word, rule in uses if rule not in self.regular_changes]
        """The roots that have an irregular form."""
        # The change at the other end, where length settles it: every short German verb takes ge-.
        lengths: dict[int, Counter[Rule]] = defaultdict(Counter)
        for rule, users in other.users.items():
            for number in members_of(users & self._root_set):
                lengths[syllables(grammar.lemmas[number])][rule] += 1
        self._settled = {
            size: rule
            for size, tally in lengths.items()
            for rule in tally
            if tally[rule] > _SETTLED * tally.total()
        }

    def propose(self, lemma: str) -> Candidates | None:
        """None if no change fits the lemma. A real lemma is treated as unknown to the rules."""
        held = self._grammar.set_of([lemma])
        ways: dict[Rule, Derivation] = {}
        found = [way for way in self._grammar.derive(lemma, held) if way.pronounceable]
        settled = self._settled.get(syllables(lemma))
        for way in [way for way in found if way.other.rule == settled] or found:
            ways.setdefault(way.main.rule, way)
        if not ways:
            return None
        word = lemma[:: self._step]
        keys = _neighbourhoods(word)
        tallies = {key: self._tally.get(key, Counter()) for key in keys}
        # Two words of the same build and last symbol say more than many of another build.
        enough = (
            key
            for key in keys
            if sum(tallies[key][rule] for rule in ways) >= (2 if key[0] and len(key[1]) == 1 else _COMPANY)
        )
        near = tallies[next(enough, keys[-1])]
        regular = max(ways.values(), key=lambda way: near[way.main.rule])
        likeliest = next((way for rule, way in ways.items() if rule in self.regular_changes), None)
        alike = self._tally.get(("", word[-regular.main.covers - 1 :]), Counter())
        clear = near[regular.main.rule] >= _CLEAR * sum(near[rule] for rule in ways)
        clear &= likeliest is regular and alike[regular.main.rule] > 0

        likeness = self._similarity.to(lemma) * self._is_root
        likeness[members_of(held)] = 0
        rivals = [
            (way, way.confidence + neighbours(way, likeness) ** 0.5)
            for way in ways.values()
            if way is not regular
            and way.form.count(" ") == regular.form.count(" ")
            and self._is_rival(way, lemma, near)
        ]
        rivals.sort(key=lambda rival: (-rival[1], rival[0].form))
        return Candidates(regular, clear, rivals)

    def roots_behind(self, way: Derivation) -> int:
        """How many roots the form's rule is right for. *bestand* and *verstand* are one."""
        return ((way.main.best or way.main).hits & self._root_set).bit_count()

    def _is_rival(self, way: Derivation, lemma: str, near: Counter[Rule]) -> bool:
        """Whether real words give a speaker a reason for the form. A slip in the lexicon is no reason."""
        rule, grammar = way.main.rule, self._grammar
        if rule in self.regular_changes:  # /spɛlt/ has the -t of /wɔkt/, but *stiped* is only misspelt.
            return grammar.sounds.inventory.phonemes and near[rule] > 0
        models = [
            grammar.lemmas[number] for number in members_of(way.head.hits & way.tail.hits & self._root_set)
        ]
        if _at_edge(rule):  # It must fit the sound before it.
            edge = lemma[:: self._step][-way.main.covers - (len(rule.old) < 2) :]
            models = [model for model in models if model[:: self._step].endswith(edge)]
        else:
            own = self.stems.conjugation(lemma)
            models = [model for model in models if self.stems.conjugation(model) == own] or models[:2]
        return len(models) >= _PATTERN or self.stems.rime(lemma) in map(self.stems.rime, models)

    def _may_be_regular(self, rule: Rule) -> bool:
        return _at_edge(rule) or not self._affixing


def _at_edge(rule: Rule) -> bool:
    return AGAIN in rule.new or all(len(token) == 1 for token in rule.old)


def _has_base(word: str, changes: dict[str, set[Rule]], rare: set[Rule]) -> bool:
    """Whether the word is a syllable or more before another word that changes in the same way.

    A short base counts only if that change is rare, as that of *do* and *undo* is.
    """
    for at in range(1, len(word) - 1):
        shared = changes[word] & changes.get(word[at:], set())
        if shared and (len(word) - at >= _SHORTEST_BASE or shared & rare) and syllables(word[:at]):
            return True
    return False


def _neighbourhoods(word: str) -> list[tuple[str, str]]:
    """Ever wider sets of words like this one: those of its build with its ending, and then all with it."""
    build = shape(word[-3:]) + "+" * (syllables(word) > 1)
    endings = [word[len(word) - size :] for size in range(min(len(word), 4), -1, -1)]
    narrow = [(build, ending) for ending in endings[:-1]]
    return [*narrow, *(("", ending) for ending in endings)]
