"""A made-up word's regular form, and the irregular forms that real words suggest for it."""

from collections import Counter, defaultdict
from itertools import groupby, takewhile
from typing import NamedTuple

import numpy as np

from wuglab.models.acceptability.coining import Stems
from wuglab.models.acceptability.regularity import Regularity, at_edge, syllables
from wuglab.models.acceptability.similarity import Similarity
from wuglab.models.analogy.patterns import Rule
from wuglab.models.generalisation.contexts import as_set, members_of
from wuglab.models.generalisation.grammar import Derivation, Grammar
from wuglab.models.strings.arrays import Floats
from wuglab.models.strings.letters import is_vowel, shape

_SETTLED = 0.85  # The share of the words of one length that settles the change at their other end.
_RARE = 0.01  # The share of the words that have a rare change.
_FAINT = 0.1  # A rule that is less confident does not carry a change beyond its own rimes.
_SHORTEST_BASE = 4
_PATTERN = 3  # So many roots make a pattern. Fewer are a model only for the words that rhyme with them.


class Candidates(NamedTuple):
    regular: Derivation
    clear: bool
    """Whether the regular form is beyond doubt."""
    rivals: list[tuple[Derivation, float]]
    """With their plausibility by rule and by neighbours, the highest first."""
    remote: list[tuple[Derivation, float]]
    """Those that rest on a few words that are unlike this one. They may be slips of the lexicon."""


class Proposer:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar, self._similarity = grammar, Similarity(grammar.lemmas, grammar.sounds)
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
        self._ending = self.stems.ending if self._step > 0 else 0
        self._regularity = Regularity(uses, self._ending)
        self.regular_changes = self._regularity.changes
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
        verdict = self._regularity.verdict(lemma[:: self._step], ways)
        regular = ways[verdict.regular]
        clear = verdict.clear and regular.confidence > 0

        likeness = self.likeness(lemma, held)
        likeness /= likeness.sum() or 1
        others = [
            (way, way.confidence + float(likeness[members_of(way.main.hits)].sum()) ** 0.5)
            for way in ways.values()
            if way is not regular
            and way.other.rule == regular.other.rule
            and way.form.count(" ") == regular.form.count(" ")
        ]
        rivals: list[tuple[Derivation, float]] = []
        remote: list[tuple[Derivation, float]] = []
        for way, worth in sorted(others, key=lambda other: (-other[1], other[0].form)):
            if way.main.rule in self.regular_changes or _undoubled(way.form) == _undoubled(regular.form):
                # /spɛlt/ has the -t of /wɔkt/, but *stiped* is only misspelt.
                if self._grammar.sounds.inventory.phonemes and way.main.rule in verdict.nearby:
                    rivals.append((way, worth))
            elif models := self._models(way, lemma):
                (rivals if self._is_close(way, lemma, models) else remote).append((way, worth))
        return Candidates(regular, clear, rivals, remote)

    def likeness(self, lemma: str, held: int) -> Floats:
        """The similarity of each root to the word. It is 0 for the other lemmas, and for those `held`."""
        likeness: Floats = self._similarity.to(lemma) * self._is_root
        likeness[members_of(held)] = 0
        return likeness

    def roots_behind(self, way: Derivation) -> int:
        """How many roots the form's rule is right for. *bestand* and *verstand* are one."""
        return ((way.main.best or way.main).hits & self._root_set).bit_count()

    def is_pattern(self, way: Derivation) -> bool:
        """Whether several roots have the form's change, in any context."""
        return (way.main.hits & self._root_set).bit_count() >= _PATTERN

    def _is_close(self, way: Derivation, lemma: str, models: list[str]) -> bool:
        """Whether the models rhyme with the word, or make a pattern that reaches it.

        *ride*, *rise* and *drive* reach *frine*, but not *rickle*. German *gefallen* and *gelaufen*, which
        keep their vowel, reach only words with one of their vowels.
        """
        rime, rimes = self.stems.rime(lemma), set(map(self.stems.rime, models))
        if rime in rimes:
            return len(models) > at_edge(way.main.rule)
        if len(models) < _PATTERN or (len(rimes) < _PATTERN and way.confidence < _FAINT):
            return False
        kind = _vowel if at_edge(way.main.rule) else shape
        return kind(rime) in map(kind, rimes)

    def _models(self, way: Derivation, lemma: str) -> list[str]:
        """The roots that give a speaker a reason for the form."""
        rule, lemmas = way.main.rule, self._grammar.lemmas
        models = [lemmas[number] for number in members_of(way.head.hits & way.tail.hits & self._root_set)]
        if at_edge(rule):  # It must fit the sound before it.
            edge = lemma[:: self._step][-max(way.main.covers, self._ending) - 1 :]
            return [model for model in models if model[:: self._step].endswith(edge)]
        own = self.stems.conjugation(lemma)
        return [model for model in models if self.stems.conjugation(model) == own] or models[: _PATTERN - 1]


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]


def _vowel(rime: str) -> str:
    return "".join(takewhile(is_vowel, rime))


def _has_base(word: str, changes: dict[str, set[Rule]], rare: set[Rule]) -> bool:
    """Whether the word is a syllable or more before another word that changes in the same way.

    A short base counts only if that change is rare, as that of *do* and *undo* is.
    """
    for at in range(1, len(word) - 1):
        shared = changes[word] & changes.get(word[at:], set())
        if shared and (len(word) - at >= _SHORTEST_BASE or shared & rare) and syllables(word[:at]):
            return True
    return False
