"""The tags of a cell, such as `V;IND;PST;3;SG`."""

import re
from functools import lru_cache

# UniMorph's parts of speech, then those that only Universal Dependencies has. In a cell that has
# two (`V;AUX`), the one listed first wins, so that the order of the tags means nothing.
_PARTS_OF_SPEECH = (
    *("V", "N", "PROPN", "ADJ", "PRO", "CLF", "ART", "DET", "ADV", "AUX", "ADP", "NUM", "COMP", "CONJ"),
    *("PART", "INTJ", "VERB", "NOUN", "PRON", "CCONJ", "SCONJ"),
)
# The last word of a name from LexInfo, which Paralex uses, or a name from Wiktextract.
_POS_WORDS = {
    "verb": "V", "copula": "V", "modal": "V", "auxiliary": "AUX", "noun": "N", "name": "PROPN",
    "adjective": "ADJ", "adj": "ADJ", "adverb": "ADV", "adv": "ADV", "pronoun": "PRO", "pron": "PRO",
    "determiner": "DET", "det": "DET", "article": "ART", "numeral": "NUM", "num": "NUM", "particle": "PART",
    "adposition": "ADP", "preposition": "ADP", "postposition": "ADP", "prep": "ADP", "postp": "ADP",
    "conjunction": "CONJ", "conj": "CONJ", "interjection": "INTJ", "intj": "INTJ", "classifier": "CLF",
}  # fmt: skip


@lru_cache(maxsize=1 << 16)
def split_tags(tags: str) -> tuple[str, ...]:
    """The tags of one cell, sorted, since their order means nothing.

    A nested tag of UniMorph 4 gives one tag for each value, with its whole path. So a subject's
    person stays apart from an object's, and a model can put known values together in new ways.

    >>> split_tags("N;NOM(PL;PSS(1,PL))")
    ('N', 'NOM(PL)', 'NOM(PSS(1))', 'NOM(PSS(PL))')
    """
    separators = ";|" if "=" in tags else ";"  # Case=Nom|Number=Sing
    return tuple(sorted(_paths(tags, separators)))


def part_of_speech(tags: str) -> str:
    """The part of speech among these tags, or "". `V.PTCP`, `V.CVB` and `V.MSDR` belong to `V`."""
    heads = {"V" if tag.startswith("V.") else tag for tag in split_tags(tags)}
    return next((pos for pos in _PARTS_OF_SPEECH if pos in heads), "")


def standard_pos(name: str) -> str:
    """UniMorph's part of speech for a name from Paralex or Wiktionary. Any other name stays as it is.

    >>> [standard_pos(name) for name in ("commonNoun", "properNoun", "adjective-na", "V", "suffix")]
    ['N', 'PROPN', 'ADJ', 'V', 'suffix']
    """
    if name == "properNoun":
        return "PROPN"
    head = re.search(r"[A-Z]?[a-z]+(?=$|-)", name)
    return _POS_WORDS.get(head[0].lower(), name) if head else name


def with_semicolons(tags: str) -> str:
    """Tags that other marks separate, as in SIGMORPHON 2016 and MorphyNet, in UniMorph's spelling.

    >>> [with_semicolons(tags) for tags in ("pos=V,tense=PST", "V|IND;PRS", "NOM,SG", "PronType=Int,Rel")]
    ['V;tense=PST', 'V;IND;PRS', 'NOM;SG', 'PronType=Int,Rel']
    """
    if "=" in tags:
        return re.sub(r"(?i)(^|(?<=[;|]))pos=", "", re.sub(r", *(?=[\w\[\]]+=)", ";", tags))
    after_pos = re.match(r"([A-Z.]+) *([|,+])", tags)
    if after_pos and part_of_speech(after_pos[1]) and "(" not in tags:
        return tags.replace(after_pos[2], ";")
    is_list = re.fullmatch(r"[\w.]+([,|] *[\w.]+)+", tags) and re.search(r"[^\d,| ]", tags)
    return re.sub(r"[,|]", ";", tags) if is_list else tags


def _paths(text: str, separators: str) -> set[str]:
    tags = _split_outside_brackets(text, separators)
    heads = [tag.partition("(")[0] for tag in tags]
    paths = set()
    for tag, head in zip(tags, heads, strict=True):
        # Taken apart, ARG(1,SG);ARG(3,PL) would no longer say which number goes with which person.
        nested = head != tag and tag.endswith(")") and heads.count(head) == 1
        values = _paths(tag[len(head) + 1 : -1], ";,") if nested else set()
        paths |= {f"{head.strip()}({value})" for value in values} or {tag}
    return paths


def _split_outside_brackets(text: str, separators: str) -> list[str]:
    pieces, depth = [""], 0
    for character in text:
        depth += (character == "(") - (character == ")" and depth > 0)
        if character in separators and not depth:
            pieces.append("")
        else:
            pieces[-1] += character
    return list({piece.strip() for piece in pieces} - {""})
