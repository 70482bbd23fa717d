"""UniMorph tags as Universal Dependencies features, from the two standards.

UniMorph's schema is Sylak-Glassman (2016); UD's features are at universaldependencies.org/u/feat.
"""

import re
from collections.abc import Collection

from wuglab.data.tags import part_of_speech, split_tags

UPOS = {"N": "NOUN", "V": "VERB", "ADJ": "ADJ", "NOUN": "NOUN", "VERB": "VERB"}

# `TAG:Value`, or just `Value` where the tag is that value in capitals.
_DIMENSIONS = {
    "Animacy": "Anim INAN:Inan Hum Nhum",
    "Aspect": "IPFV:Imp PFV:Perf PRF:Perf Prog Prosp Iter Hab",
    "Case": "Nom Acc Erg Abs Dat Ben Gen PRT:Par Ins Com Voc COMPV:Cmp EQTV:Equ PRIV:Abe TRANS:Tra TERM:Ter "
    "FRML:Ess PRP:Cau PROL:Per NOMS:Nom Loc ESS:Loc All Abl IN+ESS:Ine IN+ALL:Ill IN+ABL:Ela AT+ESS:Ade "
    "AT+ALL:All AT+ABL:Abl ON+ESS:Sup ON+ALL:Sbl ON+ABL:Del",
    "Clusivity": "INCL:In EXCL:Ex",
    "Definite": "Def INDF:Ind Spec",
    "Degree": "CMPR:Cmp SPRL:Sup AB:Abs EQT:Equ",
    "Evident": "Fh Nfh",
    "Gender": "Masc Fem Neut",
    "Mood": "Ind SBJV:Sub COND:Cnd Imp Opt Pot Irr Adm PURP:Prp OBLIG:Nec DEB:Nec QUOT:Qot",
    "Number": "SG:Sing PL:Plur DU:Dual Tri PAUC:Pauc GPAUC:Grpa GRPL:Grpl INVN:Inv",
    "Person": "0 1 2 3 4",
    "Polarity": "Pos Neg",
    "Polite": "Form INFM:Infm Elev Humb",
    "Reflex": "REFL:Yes",
    "Tense": "PRS:Pres PST:Past Fut",
    "VerbForm": "Fin NFIN:Inf V.PTCP:Part V.CVB:Conv V.MSDR:Vnoun",
    "Voice": "Act Mid Pass ANTIP:Antip CAUS:Cau RECP:Rcp Dir Inv ACFOC:Act PFOC:Pass LFOC:Lfoc BFOC:Bfoc",
}
_FEATURES = {
    item.partition(":")[0].upper(): (name, item.rpartition(":")[2])
    for name, items in _DIMENSIONS.items()
    for item in items.split()
}

# The layers that treebanks use for each argument of a verb. The first that the treebank has is taken, or
# else the last. Most write the subject's features with no layer.
_ARGUMENTS = {
    "NOM": ("subj", "nom", ""),
    "ACC": ("acc", "obj"),
    "DAT": ("io", "dat"),
    "ERG": ("erg", "subj", ""),
    "ABS": ("obj", "abs"),
    "BEN": ("ben",),
}
_NESTED = re.compile(r"([^(]+)\((.+)\)")
# Before tags could be nested, `PSS(3,SG,FEM)` was `PSS3SF`, and `ACC(1,PL)` was `ARGAC1P`.
_PACKED = re.compile(r"(PSS|ARG(?:NOM?|ACC?|DAT?|IO|ERG?|ABS?|BEN?))([1-4]?)(SG|PL|DU|[SPD]|)(INFM|[MFIE]|)")
_PACKED_ROLES = {"NO": "NOM", "AC": "ACC", "DA": "DAT", "IO": "DAT", "ER": "ERG", "AB": "ABS", "BE": "BEN"}
_PACKED_VALUES = {"S": "SG", "P": "PL", "D": "DU", "M": "MASC", "F": "FEM", "I": "INCL", "E": "EXCL"}


def ud_features(tags: str, layers: Collection[str] = ()) -> dict[str, str]:
    """The features of one cell, for a treebank with these `layers`. UD features stay as they are.

    A tag with no counterpart becomes a feature of its own, so that its cells stay distinct.

    >>> sorted(ud_features("V;IND;1/3;LGSPEC1").items())
    [('LGSPEC1', 'Yes'), ('Mood', 'Ind'), ('Person', '1,3'), ('VerbForm', 'Fin')]
    >>> sorted(ud_features("N;GEN(PL;PSS(1,SG))").items())
    [('Case', 'Gen'), ('Number', 'Plur'), ('Number[psor]', 'Sing'), ('Person[psor]', '1')]
    """
    verb = part_of_speech(tags) == "V"
    # A Turkish noun as predicate, `N;PL;NOM(1,SG)`, has a number of its own and its subject's.
    if not verb and (subject := re.search(r";NOM\([1-4][^()]*\)", tags)):
        agreement = _translate(subject[0][1:], False, ["subj"])
        return ud_features(tags.replace(subject[0], ""), layers) | dict(agreement)
    own = split_tags(tags)
    # On a noun or a participle, `NOM(SG)` is a case. On a finite verb it is the subject.
    declined = not verb or (bool({"V.PTCP", "V.MSDR"} & set(own)) and not re.search(r"[(,;][1-4]", tags))
    values: dict[str, set[str]] = {}
    for tag in own:
        for name, value in _translate(tag, declined, layers):
            values.setdefault(name, set()).add(value)
    if "PRF" in own:  # UD has one value for both, but a Georgian perfect is not its perfective past.
        values["PRF"] = {"Yes"}
    if len(values.get("VerbForm", ())) > 1:  # NFIN beside V.PTCP only says that it is not finite.
        values["VerbForm"].discard("Inf")
    if verb and {name.partition("[")[0] for name in values} & {"Mood", "Tense", "Person"}:
        values.setdefault("VerbForm", {"Fin"})
    return {name: ",".join(sorted(own)) for name, own in values.items()}


def is_mapped(tag: str) -> bool:
    return any(name != tag for name, _ in _translate(tag, True, ()))


def _translate(tag: str, declined: bool, layers: Collection[str]) -> list[tuple[str, str]]:
    name, equals, value = tag.partition("=")
    if equals:
        return [(name, value)]
    known = tag.upper()
    if known in UPOS:
        return []
    parts = [known] if known in _FEATURES else known.replace("+", "/").split("/")
    if all(part in _FEATURES for part in parts):
        return [_FEATURES[part] for part in parts]

    if nested := _NESTED.fullmatch(known):
        head, inner = nested[1], split_tags(nested[2].replace(",", ";"))
    elif (packed := _PACKED.fullmatch(known)) and known != "PSSD" and any(packed.groups()[1:]):
        head, declined = _PACKED_ROLES.get(packed[1][3:5], "PSS"), False
        inner = tuple(_PACKED_VALUES.get(part, part) for part in packed.groups()[1:] if part)
    else:
        return [(tag, "Yes")]
    features = [feature for part in inner for feature in _translate(part, declined, layers)]
    if head == "PSS":
        layer = "psor"
    elif head in _ARGUMENTS and not declined:
        layer = next((layer for layer in _ARGUMENTS[head] if layer in layers), _ARGUMENTS[head][-1])
    elif declined and (head in UPOS or is_mapped(head)):
        return [*_translate(head, declined, layers), *features]
    else:
        return [(tag, "Yes")]
    return [(f"{name}[{layer}]" if layer and "[" not in name else name, value) for name, value in features]
