"""The features by which rules generalise: those of sounds, or else whether a letter is a vowel."""

import io
import unicodedata
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from wuglab.data.lexicon.lexicon import Lexicon
from wuglab.data.lexicon.segments import Spelling
from wuglab.data.sounds.features import ipa_features
from wuglab.models.patterns.inventory import Inventory
from wuglab.models.strings.letters import is_consonant, is_vowel

EDGE = "\n"  # No word contains one. It has no features, so only "anything" covers it together with a sound.
_SPARE_VOWELS = [chr(point) for point in range(0xE0100, 0xE01F0)]  # Marks that no lexicon uses.


@dataclass(frozen=True)
class Script:
    """How a lexicon is written, as plain values that a learner can keep. `table` is Paralex's, as CSV."""

    segments: bool = False
    symbols: tuple[str, ...] = ()
    table: str | None = None

    @classmethod
    def of(cls, lexicon: Lexicon) -> "Script":
        segments, sounds = lexicon.spelling.segments, lexicon.sounds
        table = sounds.write_csv() if segments and sounds is not None else None
        return cls(segments, tuple(lexicon.spelling.symbols), table)


class Sounds:
    """A set of features is an integer with a bit for each, so what sounds share is their `&`.

    A phoneme of several characters arrives as one private-use character, which counts as a consonant. So
    inside the model, a vowel of that kind is replaced by a character that counts as a vowel.
    """

    def __init__(self, words: pl.Series, script: Script) -> None:
        spelling = Spelling(script.segments, list(script.symbols))
        listed = spelling.encode(" ".join(script.symbols))
        symbols = pl.Series("symbol", sorted({*words.unique().str.join().item(), *listed}), pl.String)
        table = pl.read_csv(io.StringIO(script.table), infer_schema=False) if script.table else None
        self.inventory = inventory = Inventory(symbols, spelling, table)
        numbers = dict(zip(symbols, inventory.numbers(symbols)[0].tolist(), strict=True))
        names = spelling.decode(symbols.to_frame(), ["symbol"])["symbol"]
        vowels = [s for s in symbols if inventory.vowels[numbers[s]] and not is_vowel(s)]
        self._inward = dict(zip(map(ord, vowels), _SPARE_VOWELS, strict=False))
        self._outward = {ord(new): chr(old) for old, new in self._inward.items()}
        self._numbers = {self.inward(symbol): number for symbol, number in numbers.items()}
        self._names: dict[str, str] = dict(zip(self._numbers, names, strict=True))
        self._bits: dict[str, int] = {}
        self.features = cache(self._features)

    def inward(self, word: str) -> str:
        return word.translate(self._inward) if self._inward else word

    def outward(self, word: str) -> str:
        return word.translate(self._outward) if self._outward else word

    def name(self, symbol: str) -> str:
        """The symbol as the user writes it."""
        return self._names.get(symbol, symbol)

    def likeness(self, one: str, other: str) -> float:
        """The share of their features that two symbols have in common. Only a symbol and itself reach 1."""
        own, others = self.features(one), self.features(other)
        return 1.0 if one == other else (own & others).bit_count() / ((own | others).bit_count() + 1)

    def describe(self, features: int) -> str:
        """The class of the symbols that have these features, such as `C`, `[l r]` or `[+son -nas]`."""
        members = np.zeros(len(self.inventory), bool)
        members[[n for s, n in self._numbers.items() if self.features(s) & features == features]] = True
        return self.inventory.describe(members)

    def _features(self, symbol: str) -> int:
        inventory = self.inventory
        own = {"vowel"} if is_vowel(symbol) else {"consonant"} if is_consonant(symbol) else set()
        if own and not inventory.features:  # á is a kind of a.
            own.add(f"letter {unicodedata.normalize('NFD', symbol)[0].lower()}")
        elif inventory.features and symbol in self._numbers:
            own |= inventory.features[self._numbers[symbol]]
        elif inventory.source == "IPA":
            own |= ipa_features([symbol]).get(symbol, frozenset())
        return sum(1 << self._bits.setdefault(feature, len(self._bits)) for feature in sorted(own))
