"""Distinctive features, from a lexicon's own table of sounds or from PanPhon's table of the IPA.

PanPhon's table (Mortensen et al. 2016) is kept beside this file: its package needs pandas and a compiler.
"""

import gzip
import unicodedata
from collections.abc import Iterable
from functools import cache
from importlib.resources import files

import polars as pl

Features = frozenset[str]  # Such as +voi and -nas. A feature that does not apply to the sound is left out.

_NOT_FEATURES = {"sound_id", "label", "tier", "clts_id", "phoible_id", "comment", "source", "value", "alias"}
_BINARY = {
    "1": "+",
    "1.0": "+",
    "+": "+",
    "true": "+",
    "0": "-",
    "0.0": "-",
    "-": "-",
    "−": "-",
    "false": "-",
}
_UNSPECIFIED = ("", "-1", "-1.0", "na", "nan")
_TIE = "\u0361"
_AS_PANPHON_WRITES = str.maketrans({"g": "ɡ", ":": "ː", "\u035c": _TIE, "ɚ": "ə˞", "ɝ": "ɜ˞", "ɫ": "lˠ"})
_LIGATURES = str.maketrans({"ʧ": "tʃ", "ʤ": "dʒ", "ʦ": "ts", "ʣ": "dz"})


def table_features(sounds: pl.DataFrame) -> dict[str, Features]:
    """The features of each sound of a Paralex `sounds` table, in its order. Empty if it has no features.

    A feature is binary (1 and 0, or + and -), or has named values, as `place` has *labial*.
    """
    key = "sound_id" if "sound_id" in sounds else sounds.columns[0]
    found: dict[str, set[str]] = {}
    names = [unicodedata.normalize("NFC", name or "") for name in sounds[key]]
    for feature in sounds.drop(key).columns:
        if feature.lower() in _NOT_FEATURES:
            continue
        values = [(value or "").strip().lower() for value in sounds[feature]]
        unspecified = {*_UNSPECIFIED, "0"} if {"+", "-", "−"} & set(values) else set(_UNSPECIFIED)
        binary = set(values) <= unspecified | set(_BINARY)
        for name, value in zip(names, values, strict=True):
            if value not in unspecified:
                found.setdefault(name, set()).add(
                    _BINARY[value] + feature if binary else f"{feature}={value}"
                )
    return {name: frozenset(found[name]) for name in names if name in found}


def ipa_features(sounds: Iterable[str]) -> dict[str, Features]:
    """The features of those sounds that are written in the IPA.

    A diphthong or a cluster has the features that its parts share. Stress and tone marks add none.

    >>> features = ipa_features(["tʃ", "aɪ", "#"])
    >>> "+delrel" in features["tʃ"], "+syl" in features["aɪ"], "-hi" in features["aɪ"], "#" in features
    (True, True, False, False)
    """
    found = {sound: _of_sound(sound) for sound in sounds}
    return {sound: features for sound, features in found.items() if features}


def _of_sound(sound: str) -> Features:
    text = unicodedata.normalize("NFD", sound).translate(_AS_PANPHON_WRITES).translate(_LIGATURES)
    if whole := _listed(text) or _listed(text[:1] + _TIE + text[1:]):
        return whole
    parts: list[Features] = []
    while text:
        size = next((size for size in range(len(text), 0, -1) if _listed(text[:size])), 0)
        if size and text[0].isalpha():
            parts.append(_listed(text[:size]))
        elif unicodedata.category(text[0]) in ("Lu", "Ll", "Lo"):
            return frozenset()
        text = text[size or 1 :]
    return frozenset.intersection(*parts) if parts else frozenset()


def _listed(sound: str) -> Features:
    names, rows = _panphon()
    values = rows[sound].split(",") if sound in rows else []
    return frozenset(value + name for value, name in zip(values, names, strict=False) if value != "0")


@cache
def _panphon() -> tuple[list[str], dict[str, str]]:
    text = gzip.decompress((files(__package__) / "panphon.csv.gz").read_bytes()).decode()
    header, *lines = unicodedata.normalize("NFD", text).splitlines()
    return header.split(",")[1:], dict(line.split(",", 1) for line in lines)
