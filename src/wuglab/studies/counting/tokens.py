"""Running text as words and punctuation, by one rule for all scripts."""

import polars as pl

from wuglab.data.matching.language import elides

# Soft hyphens, direction marks, word joiners and byte-order marks steer typesetting and spell nothing.
# Armenian writes its question and exclamation marks inside a word.
_UNSPOKEN = r"[\u00ad\u061c\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff\u055c\u055e]"
_LETTER = r"[\p{L}\p{N}\p{M}\u200d]"  # With the marks and the zero-width joiner that it carries.
# Parts of a word only between letters: hyphens, the Persian non-joiner, the Mongolian vowel separator,
# Catalan l·l, Hebrew geresh and gershayim, and the Armenian apostrophe and stress mark.
_INNER = r"\-\u2010\u2011\u200c\u180e·׳״՚՛"
_APOSTROPHES = "'’‘`´′"  # Uzbek o‘zbek, and whatever else a keyboard offers.
# A double quote is part of a word in a Hebrew abbreviation (צה"ל), and where it is typed for the Ukrainian
# apostrophe or the Russian hard sign (м"яч). Hebrew also ends a word in a geresh (סנדוויץ').
_WITH_QUOTE = r"""[א-ת]\p{M}*(?:["”“]|'')[א-ת]|[бвгджзклмнпрстфхБ-Х]["”][яюєїеёЯЮЄЇЕЁ]|[א-ת]׳|[גזצץ]['’]"""
# After a Hebrew prefix and before a whole word, it opens a quotation: ה"מלך".
_PREFIXED_QUOTATION = r"""\b([והבכלמש]{1,3})(["”“][א-ת]{3})"""
_ADDRESS = r"(?:https?|ftp)://\S*"


def tokenize(texts: pl.Series, language: str | None) -> pl.Series:
    """A list of tokens for each text: words, single punctuation marks, and line breaks.

    >>> tokenize(pl.Series(["L'homme n'est pas là."]), "fra").to_list()
    [['L', "'", 'homme', 'n', "'", 'est', 'pas', 'là', '.']]
    >>> tokenize(pl.Series(["Don't co-opt हिन्दी"]), "eng").to_list()
    [["Don't", 'co-opt', 'हिन्दी']]
    """
    inner = _INNER if elides(language) else _INNER + _APOSTROPHES
    letter = rf"(?:{_WITH_QUOTE}|{_LETTER})"
    word = rf"(?:{_WITH_QUOTE}|[\p{{L}}\p{{N}}]){letter}*(?:(?:[{inner}]|\u200c+){letter}+)*"
    plain = texts.str.replace_all(_UNSPOKEN, "").str.replace_all(_ADDRESS, "\n")
    plain = plain.str.replace_all(_PREFIXED_QUOTATION, "$1 $2")
    return plain.str.extract_all(rf"{word}|[^ \t\p{{Zs}}\u200b\u200c]")


def is_word(token: pl.Expr) -> pl.Expr:
    """Numbers and punctuation are tokens, but no words."""
    return token.str.contains(r"\p{L}")


def language_of_spelling(text: str) -> str | None:
    """A language whose rules this text plainly needs, for text that does not say what it is in.

    Lower-casing by the wrong rule turns Turkish *Işık* into *işık*, and *l'homme* hides a token of *homme*.
    French stands for all languages that elide, and Turkish for all with a dotless i.
    """
    words = pl.Series(text.split(), dtype=pl.String)
    for language, sign, share in (("tur", "ı", 0.05), ("fra", r"(?i)^(l|qu)['’][aeiouhàéèêî]", 0.005)):
        if words.str.contains(sign).sum() > share * len(words):
            return language
    return None
