"""UniMorph tags as Universal Dependencies features, from the two standards.

UniMorph's schema is Sylak-Glassman (2016); UD's features are at universaldependencies.org/u/feat.
"""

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


def ud_features(tags: str) -> dict[str, str]:
    """The features of one cell. Tags that are UD features already stay as they are.

    A tag with no counterpart becomes a feature of its own, so that its cells stay distinct.

    >>> ud_features("V;IND;PST;1/3;SG;LGSPEC1")
    {'Person': '1,3', 'Mood': 'Ind', 'LGSPEC1': 'Yes', 'Tense': 'Past', 'Number': 'Sing', 'VerbForm': 'Fin'}
    """
    values: dict[str, set[str]] = {}
    for tag in split_tags(tags):
        for name, value in _translate(tag):
            values.setdefault(name, set()).add(value)
    if len(values.get("VerbForm", ())) > 1:  # NFIN beside V.PTCP only says that it is not finite.
        values["VerbForm"].discard("Inf")
    if part_of_speech(tags) == "V" and values.keys() & {"Mood", "Tense", "Person"}:
        values.setdefault("VerbForm", {"Fin"})
    return {name: ",".join(sorted(own)) for name, own in values.items()}


def is_mapped(tag: str) -> bool:
    return any(name != tag for name, _ in _translate(tag))


def _translate(tag: str) -> list[tuple[str, str]]:
    name, equals, value = tag.partition("=")
    if equals:
        return [(name, value)]
    known = tag.upper()
    if known in UPOS:
        return []
    parts = [known] if known in _FEATURES else known.replace("+", "/").split("/")
    return [_FEATURES[part] for part in parts] if all(part in _FEATURES for part in parts) else [(tag, "Yes")]
