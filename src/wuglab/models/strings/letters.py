"""What the model knows of writing systems before it sees a lexicon: which letters are vowels."""

import unicodedata
from functools import cache

_VOWELS = frozenset(
    "aeiouyæøœıəɛɔɪʊʌɑɒɐɜɘɵɞɤɨʉɯʏɶɚɝ"  # Latin and the IPA
    "αεηιουω"
    "аеиоуыэюяієъәөүұ"
    "աեէըիուօ"
    "აეიოუ"
    "אהוי"  # In Hebrew and Arabic script, the matres lectionis.
    "اويىیےۆێە"
)


@cache
def is_vowel(letter: str) -> bool:
    """Accents and case make no difference. Combining marks count: they are the vowels of Indic scripts."""
    base = unicodedata.normalize("NFD", letter)[0].lower()
    return base in _VOWELS or unicodedata.category(letter).startswith("M")


@cache
def is_consonant(letter: str) -> bool:
    """Private-use characters, which stand for phonemes of several letters, count as consonants."""
    return not is_vowel(letter) and (letter.isalpha() or unicodedata.category(letter) == "Co")


def shape(word: str) -> str:
    """*CCVC* for *stop*."""
    return "".join("V" if is_vowel(letter) else "C" if is_consonant(letter) else letter for letter in word)
