"""Every rule that depends on the language, and the language of a code or a file name."""

import re
from functools import cache

import langcodes
import polars as pl

from wuglab.data.io import files
from wuglab.errors import WuglabError

# The languages that wordfreq or the 2019 paper has.
_NAMES = {
    "ara": "Arabic", "ben": "Bengali", "bul": "Bulgarian", "cat": "Catalan", "ces": "Czech", "cym": "Welsh",
    "dan": "Danish", "deu": "German", "ell": "Greek", "eng": "English", "est": "Estonian", "eus": "Basque",
    "fas": "Persian", "fin": "Finnish", "fra": "French", "gle": "Irish", "heb": "Hebrew", "hin": "Hindi",
    "hun": "Hungarian", "hye": "Armenian", "ind": "Indonesian", "isl": "Icelandic", "ita": "Italian",
    "jpn": "Japanese", "kor": "Korean", "lav": "Latvian", "lit": "Lithuanian", "mkd": "Macedonian",
    "msa": "Malay", "nld": "Dutch", "nob": "Bokmaal", "pol": "Polish", "por": "Portuguese",
    "ron": "Romanian", "rus": "Russian", "slk": "Slovak", "slv": "Slovenian", "spa": "Spanish",
    "sqi": "Albanian", "swe": "Swedish", "tam": "Tamil", "tur": "Turkish", "ukr": "Ukrainian",
    "urd": "Urdu", "vie": "Vietnamese", "zho": "Chinese",
}  # fmt: skip
_NAMES |= {"bos": "Bosnian", "hbs": "Serbo-Croatian", "hrv": "Croatian", "lat": "Latin", "srp": "Serbian"}
_CODES = {name.lower(): code for code, name in _NAMES.items()} | {"slovene": "slv", "serbo": "hbs"}

# Standard varieties whose written language is the one that word lists call by the wider name.
_STANDARD = {"arb": "ara", "pes": "fas", "ekk": "est", "lvs": "lav", "als": "sqi", "cmn": "zho", "zsm": "msa"}
_WORDFREQ = {"hbs": "sh", "hrv": "sh", "bos": "sh", "srp": "sh", "cnr": "sh", "nor": "nb", "tgl": "fil"}
MORPHEME_LISTS = {"jpn", "kor"}  # wordfreq has 食べ and た, but never 食べた.

_DOTLESS_I = {"tur", "aze", "crh", "gag"}
_ELIDING = {"fra", "ita", "cat", "oci", "cos", "srd", "lij", "fur", "roh", "wln"}
_PERSIAN_LETTERS = {"ي": "ی", "ك": "ک"}  # Typed on an Arabic keyboard.
_SAME_LETTER = {
    "ron": {"ş": "ș", "ţ": "ț"},  # Older fonts had the cedilla only.
    "fas": _PERSIAN_LETTERS,
    "urd": _PERSIAN_LETTERS,
    "rus": {"ё": "е"},  # Most text leaves the dots out.
    "": {"ё": "е"},  # No language is named. A lexicon with ё is most often Russian.
    "slv": {"ə": "e", "ł": "l"},  # Dictionaries that mark tone also mark these two sounds.
}
_SERBO_CROATIAN = ("hbs", "hrv", "bos", "srp", "cnr")
_SERBIAN_LATIN = dict(zip("абвгдђежзијклмнопрстћуфхцчш", "abvgdđežzijklmnoprstćufhcčš", strict=True))
_SERBIAN_LATIN |= {"љ": "lj", "њ": "nj", "џ": "dž", "ǉ": "lj", "ǌ": "nj", "ǆ": "dž"}
# The marks of stress, tone and length that dictionaries add, as patterns for decomposed text. What the
# first group matches stays. Marks that belong to the spelling (č, ć, ė, ū, ą) are not among them.
_TONES = r"([aeiourə])[\u0300-\u0302\u0304\u030f\u0311\u0323\u0328]+"
_LENGTH = r"(\p{L})[\u0304\u0306]+"
_DICTIONARY_MARKS = {
    **dict.fromkeys([*_SERBO_CROATIAN, "slv"], _TONES),
    "lit": r"([ij]\u0328?)\u0307[\u0300\u0301\u0303]?|[\u0300\u0301\u0303]",  # An accented i keeps its dot.
    "lat": _LENGTH,
    "grc": _LENGTH,
    "ang": r"(\p{L})[\u0304\u0307]+",
    "tgl": r"([aeiou])[\u0300-\u0302]",
    "ita": r"([aeiou])[\u0300\u0301]\B",  # A final accent is spelling: *parlò* is not *parlo*.
}
# What people type for an apostrophe, and for the Hebrew geresh and gershayim.
_QUOTES = dict.fromkeys("’ʼ‘ʻ`´′׳", "'") | dict.fromkeys("״”“", '"')
_GRAVE_IS_SPELLING = {"bul", "mkd"}  # ѝ "to her" is not и "and".
_MAY_FOLD = "[^a-z0-9à-öø-ÿа-яё'-]"  # Most entries of a word list have none of these, and are their own keys.
_VOWEL_POINTS = r"[\u064b-\u0652\u0656-\u065f\u0670\u0640[\u0591-\u05c7&&\p{Mn}]]"


def language_code(text: str) -> str:
    """The ISO 639-3 code of `de`, `deu`, `ger`, `de-AT` or `German`."""
    code = _parse(text)
    if code is None:
        named = [tag for tag, name in _registered_names().items() if name.lower() == text.strip().lower()]
        code = _parse(named[0] or "") if named else None
    if code is None:
        raise WuglabError(f"{text!r} is not a language code. Use one from ISO 639, as in `--language deu`.")
    return code


def guess_language(name: str) -> str | None:
    """The language that a file seems to be named after: `deu.tsv.gz`, `german-dev.tsv`, `UD_German-GSD`.

    Two letters count only alone or in a UD file name: `no_header.tsv` is not Norwegian.
    """
    stem = files.stem(name).lower().removeprefix("ud_")
    first = re.split(r"[^a-z]", stem)[0]
    if re.match(r"(old|middle|ancient|classical)[^a-z]|latin-?\d", stem):
        return None
    return _parse(first) if len(first) > 2 or first == stem or "-ud-" in stem else None


def language_name(code: str) -> str:
    """The English name of a language: "Georgian" for `kat`. An unknown code stays as it is."""
    return _NAMES.get(code) or _registered_names().get(_parse(code) and wordfreq_code(code), code)


@cache
def _registered_names() -> dict[str | None, str]:
    from langcodes.registry_parser import parse_registry

    entries = (entry for entry in parse_registry() if entry["Type"] == "language")  # type: ignore[no-untyped-call]
    return {entry["Subtag"]: entry["Description"][0].partition(" (")[0] for entry in entries}


def is_well_known(code: str) -> bool:
    """Whether this is one of the large languages. Almost any three letters are some language's code."""
    return code in _NAMES


def wordfreq_code(code: str) -> str:
    """What wordfreq would call this very language. Its own matching settles for a neighbour."""
    return _WORDFREQ.get(code) or str(langcodes.Language.get(code).language)


def elides(language: str | None) -> bool:
    """Whether an apostrophe ends a clitic, so that *l'homme* is a token of *homme*."""
    return language in _ELIDING


def lower_case(words: pl.Expr, language: str | None) -> pl.Expr:
    """Lower case that is fit to show: *ß* and vowel points stay, and Turkish *I* gives *ı*."""
    if language in _DOTLESS_I:
        words = words.str.replace_many({"I": "ı", "İ": "i"})
    return words.str.to_lowercase()


def matching_keys(words: pl.Series, language: str | None) -> pl.Series:
    """The text on which a lexicon's forms and a word list's entries meet.

    Case is folded (*groß* and *GROSS* give *gross*; Turkish *I* gives *ı*). Dictionaries print vowel
    points and stress marks that running text lacks, so those go (*рука́* gives *рука*, Slovene
    *lopáta* gives *lopata*). Serbian's two alphabets meet in the Latin one.
    """
    may_fold = "[^a-z0-9'-]" if language in _DICTIONARY_MARKS else _MAY_FOLD + "|ё"
    places = words.str.contains(may_fold).arg_true()
    return words.clone().scatter(places, _folded(words.gather(places), language)).alias("key")


def _folded(words: pl.Series, language: str | None) -> pl.Series:
    keys = pl.select(lower_case(pl.lit(words).str.normalize("NFC"), language)).to_series()
    if language in _DICTIONARY_MARKS:
        keys = keys.str.normalize("NFD")
        keys = keys.str.replace_many(_SERBIAN_LATIN) if language in _SERBO_CROATIAN else keys
        keys = keys.str.replace_all(_DICTIONARY_MARKS[language], "${1}")
    letters = {**_folds(), **_QUOTES, **_SAME_LETTER.get(language or "", {})}
    if language not in _GRAVE_IS_SPELLING:
        letters |= {"ѐ": "е", "ѝ": "и"}
    return (
        keys.str.replace_many(letters)
        .str.normalize("NFC")
        .str.replace_all(r"\s+", " ")
        .str.replace_all(_VOWEL_POINTS, "")
        .str.replace_all(r"(\p{Cyrillic})[\u0300\u0301]+", "$1")
    )


@cache
def _folds() -> dict[str, str]:
    """What case folding does beyond lower-casing, which is all that Polars has: ß, ς, ligatures."""
    letters = (chr(code) for code in range(0x10000))
    return {letter: letter.casefold() for letter in letters if letter == letter.lower() != letter.casefold()}


def _parse(text: str) -> str | None:
    text = text.strip().lower()
    if text in _CODES or text in _WORDFREQ:
        return _CODES.get(text, text)
    if not re.fullmatch(r"[a-z]{2,3}([-_]\w+)*", text) or not langcodes.tag_is_valid(text):
        return None
    language = langcodes.Language.get(text)
    code = language.to_alpha3() if language.language else None
    return code and _STANDARD.get(code, code)
