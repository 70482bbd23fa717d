"""What a heading says about its column, and what tags look like."""

import re
from dataclasses import dataclass

import polars as pl

from wuglab.data.matching.word_list import FREQUENCY_HEADINGS
from wuglab.data.tables.table import field, heading

# For each role, the headings that name it, the surest first.
HEADINGS = {
    "lemma": ("lemma", "lemmas", "lexeme", "headword", "citation_form", "citation"),
    "form": ("form", "forms", "wordform", "word_form", "inflected_form", "inflected", "orth_form", "word"),
    "tags": ("tags", "tag", "features", "feats", "msd", "cell", "tagset", "unimorph"),
    "pos": ("pos", "upos", "part_of_speech"),
    "frequency": FREQUENCY_HEADINGS[:-1],  # N is a tag.
}
# These head the lemmas only if the rest of the row is plainly a header, since they are common words too.
WORD_CLASSES = ("verb", "noun", "adjective")
LEMMA_WORDS = (*WORD_CLASSES, "infinitive", "dictionary_form", "base_form", "base", "stem", "root", "word")
# Columns that describe the lexeme or the record, and are neither cells nor features.
_ABOUT = re.compile(
    r"(^|_)(id|gloss|meaning|translation|english|definition|notes?|comments?|remarks?|source|class|"
    r"conjugation|declension|gender|variants?|rank|index|unnamed|homonym|speaker|dialect|"
    r"bedeutung|übersetzung|traduction|traducción|tradução|traduzione|significado|перевод|значение)(_|$)|^$"
)
_FEATURE = re.compile(
    r"(^|_)(tense|mood|voice|person|number|case|polarity|degree|definiteness|possessor|subject|object|"
    r"evidentiality|politeness|verbform|tam)(_|$)"
)
_REMARKS = re.compile(r"(?i)gloss|meaning|translation|notes?|comments?|remarks?|source")

TAG_LIKE = r"^\w[^;]*;|\w=\w|^\d*[A-Z][A-Z0-9.,:+/()_| -]*$"
SURELY_TAGS = r"^\w[^;]*;|\w=\w|^(V|N|ADJ)(\.[A-Z]+)?($|[|,+])"
WITH_POS = r"(^|[;,]) *(pos=)?(V|N|ADJ|VERB|NOUN)(\.[A-Z]+)? *([;|,+]|$)"
# The terms of a school grammar, in full and as they are usually cut short.
_TERM = (
    r"([123](st|nd|rd)?[ ._]?)?(first|second|third|person|pers|s(in)?g|sing(ular)?|pl(ural|ur)?|du(al)?|"
    r"pres(ent)?|prs|pa?st|pret(erite?)?|fut(ure)?|aor(ist)?|(im|plu)?perf(ect(ive)?)?|i?pfv|simple|tense|"
    r"progressive|continuous|ind(icative)?|subj(unctive)?|sbjv|imp(erative)?|cond(itional)?|inf(initive)?|"
    r"part(iciple)?|ptcp|ger(und)?|supine|act(ive)?|pass(ive)?|neg(ative)?|affirmative|nom(inative)?|"
    r"acc(usative)?|gen(itive)?|dat(ive)?|ins(t|trumental)?|loc(ative)?|abl(ative)?|voc(ative)?|"
    r"erg(ative)?|abs(olutive)?|partitive|oblique|masc(uline)?|fem(inine)?|neut(er)?|(in)?def(inite)?|"
    r"positive|comparative|superlative)|[123](st|nd|rd|s|p)"
)
# Stricter than TAG_LIKE, which also fits the lemma GO and the field "went; goed".
CELL_NAME = rf"^[A-Z\d][A-Z\d.]*;|[A-Z]\w+=[A-Z\d]|(?i:^({_TERM})([ ._;:,/()+-]+({_TERM}|[123]))*[.)]?$)"

HOW = (
    "Name the columns in a header, or list them as in `--columns lemma,form,tags`. If each row is a lexeme, "
    "list them as in `--columns lemma,cell,cell` instead. Write - for a column to skip."
)


@dataclass(frozen=True)
class Header:
    """The `roles` of the columns, their `names`, and the place of the header's last row, if there is one."""

    roles: list[str]
    names: list[str]
    last: int | None = None

    def places(self, role: str) -> list[int]:
        return [place for place, own in enumerate(self.roles) if own == role]

    def column(self, role: str) -> pl.Expr:
        return field(self.roles.index(role)) if role in self.roles else pl.lit("")

    def others(self) -> dict[str, int]:
        """The place of each column that has a name and no role."""
        named = enumerate(self.names)
        return {name: at for at, name in named if name and self.roles[at : at + 1] in ([], ["-"])}

    def about(self) -> list[pl.Expr]:
        """The other columns as one struct, if there are any."""
        others = [field(place).alias(name) for name, place in self.others().items()]
        return [pl.struct(others).alias("about")] if others else []

    def identifier(self, lemma: pl.Expr) -> pl.Expr | None:
        """The identifier of each row's lexeme, if a column numbers the homonyms or names the lexemes."""
        for name, place in self.others().items():
            if heading(name) in ("homonym", "homograph"):
                first = field(place).is_in(["", "1"])
                return pl.when(first).then(lemma).otherwise(pl.format("{}_{}", lemma, field(place)))
            if heading(name) in ("lexeme", "lexeme_id", "lemma_id"):
                return pl.coalesce(field(place).replace("", None), lemma)
        return None


def named_roles(row: list[str]) -> list[str]:
    """The role that each heading of a row names, or `-`.

    >>> named_roles(["Verb", "Gloss", "Word form", "Features"])
    ['lemma', '-', 'form', 'tags']
    """
    names = [heading(text) for text in row]
    roles = ["-"] * len(row)
    for role, headings in HEADINGS.items():
        if found := next((name for name in headings if name in names), None):
            roles[names.index(found)] = role
    if "lemma" not in roles and "form" in roles and names[roles.index("form")] != "word":
        weak = [place for place, name in enumerate(names) if name in LEMMA_WORDS]
        # The English entry "word form N;SG" is no header.
        if weak and not any(re.search(SURELY_TAGS, text) for text in row):
            roles[weak[0]] = "lemma"
    return roles


def is_about(name: str) -> bool:
    if heads_remarks(name.partition(";")[0]):  # Whatever the header's second row says under it.
        return True
    return bool(_ABOUT.search(heading(name))) and not re.search(SURELY_TAGS, name)


def heads_remarks(name: str) -> bool:
    return bool(_REMARKS.fullmatch(name))


def names_feature(name: str) -> bool:
    """Whether a heading names a feature, such as `tense`, and not one of its values, as `past tense` does."""
    return all(_FEATURE.search(word) or word == "and" for word in heading(name).split("_"))


def mentions_feature(name: str) -> bool:
    return bool(_FEATURE.search(heading(name)))


def names_cell(text: str) -> bool:
    """Whether this is surely the name of a cell, such as `V;PST`, `1sg` or `past participle`."""
    return bool(re.search(CELL_NAME, text))


def resembles(lemma: str, form: str) -> bool:
    """Whether two words share enough letters to be forms of one lexeme. Suppletive forms do not."""
    from rapidfuzz.distance import Indel

    return bool(lemma and form) and Indel.normalized_similarity(lemma.casefold(), form.casefold()) >= 0.5
