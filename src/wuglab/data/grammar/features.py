"""What the tags of a cell say, whether they are UniMorph's, UD's or dotted glosses such as `prs.1sg`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from wuglab.data.grammar.terms import BY_FEATURE, BY_TAG, PARTS_OF_SPEECH, ROLES, Term
from wuglab.data.tags import part_of_speech, split_tags

OTHER = "Other"  # The dimension of a tag that has no word here. It is shown as it was written.

_ROLES = {tag: role for role, tags in ROLES.items() for tag in tags.split()}
_NESTED = re.compile(r"([^(]+)\((.+)\)")
_ARGUMENT = re.compile(r"(?:ARG(NOM?|ACC?|DAT?|IO|ERG?|ABS?|BEN?)?|(PSS|POSS))(.+)")
_PERSON = re.compile(r"([1-4])(SG|PL|DU|S|P|D)(INFM|[MFIE])?")
_LETTERS = {"S": "SG", "P": "PL", "D": "DU", "I": "INCL", "E": "EXCL"}


class Feature(NamedTuple):
    dimension: str
    rank: int
    word: str
    role: str = ""  # Empty for the word's own features, and for those of its subject.


Features = tuple[Feature, ...]


def features_of(cells: Iterable[str]) -> dict[str, Features]:
    """The features of each cell. Three tags are read in the light of the other cells.

    Beside DECL, INTR is a question. In a Slavic set of cases, ESS is the locative. Beside a
    superlative, COMPV is a degree and not a case.
    """
    found = {cell: features(cell) for cell in cells}
    words = {feature.word for own in found.values() for feature in own}
    meant = {"comparative": BY_TAG["CMPR"]} if "superlative" in words else {}
    if "declarative" in words and not words & {"interrogative", "transitive"}:
        meant["intransitive"] = BY_TAG["INT"]
    if "instrumental" in words and not words & {"locative", "translative", "inessive"}:
        meant["essive"] = BY_TAG["LOC"]
    return {
        cell: tuple(Feature(*meant[one.word], one.role) if one.word in meant else one for one in own)
        for cell, own in found.items()
    }


@lru_cache(maxsize=1 << 14)
def features(tags: str) -> Features:
    own = split_tags(tags)
    # On a noun or a participle, `NOM(SG)` is a case. On a finite verb it is the subject.
    declined = part_of_speech(tags) != "V" or (
        bool({"V.PTCP", "V.MSDR"} & set(own)) and not re.search(r"[(,;][1-4]", tags)
    )
    found = dict.fromkeys(feature for tag in own if tag != "_" for feature in _read(tag, declined))
    if declined and {"SG", "PL"} & set(own):  # A Turkish predicate: `N;PL;1S` has two numbers.
        for tag in filter(_PERSON.fullmatch, own):
            found = dict.fromkeys(feature for other in own if other != tag for feature in _read(other, True))
            found |= dict.fromkeys(_of("agreement", _known(tag)))
    forms = [feature for feature in found if feature.dimension == "VerbForm"]
    if len(forms) > 1:  # NFIN beside V.PTCP only says that it is not finite.
        found.pop(Feature(*BY_TAG["NFIN"]), None)
    return tuple(found)


def _read(tag: str, declined: bool) -> list[Feature]:
    name, equals, values = tag.partition("=")
    if equals:
        name, _, layer = name.rstrip("]").partition("[")
        terms = [BY_FEATURE.get((name, value)) for value in values.split(",")]
        feature = _either(terms) or _other(name.lower() if values == "Yes" else tag)
        return _of(_ROLES.get(layer.upper(), layer), [feature])
    if tag.upper() in PARTS_OF_SPEECH:
        return []
    if nested := _NESTED.fullmatch(tag):
        head, inner = nested[1], split_tags(nested[2].replace(",", ";"))
        within = [feature for part in inner for feature in _read(part, declined)]
        role = _ROLES.get(head.upper())
        if role == "possessor" or (role and not declined):
            return _of(role, within)
        return [*_read(head, declined), *within] if declined else _of(head, within)
    if known := _known(tag.upper()):
        return known
    parts = re.split(r"[.:+\s_]+", tag.replace("V.PTCP", "PTCP"))
    read = [_known("NEUT" if part in ("n", "N") else part.upper()) for part in parts]
    if not any(read):
        return [_other(tag)]
    return [
        feature for part, own in zip(parts, read, strict=True) for feature in own or [_other(part)] if part
    ]


def _known(tag: str) -> list[Feature]:
    if whole := _either([BY_TAG.get(tag)]) or _either([BY_TAG.get(part) for part in re.split("[+/]", tag)]):
        return [whole]
    if person := _PERSON.fullmatch(tag):
        return [Feature(*BY_TAG[_LETTERS.get(part, part)]) for part in person.groups() if part]
    if argument := _ARGUMENT.fullmatch(tag):
        return _of(_ROLES[argument[1] or argument[2] or "ARG"], _known(argument[3]))
    return []


def _either(terms: list[Term | None]) -> Feature | None:
    """One feature for a syncretic value such as `NOM/ACC`, if all its parts are known."""
    known = sorted(term for term in terms if term)
    if len(known) < len(terms) or len({term.dimension for term in known}) > 1:
        return None
    return Feature(known[0].dimension, known[0].rank, "/".join(term.word for term in known))


def _other(tag: str) -> Feature:
    return Feature(OTHER, 0, tag)


def _of(role: str, own: list[Feature]) -> list[Feature]:
    return own if role in ("", "subject") else [feature._replace(role=role) for feature in own]
