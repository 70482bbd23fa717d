"""Russian paradigms from the OpenCorpora dictionary (opencorpora.org, CC BY-SA), as pymorphy3 ships it."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import polars as pl

from wuglab.errors import WuglabError

NAME = "opencorpora"
COMMON_WORDS = 100_000
_PLACES = 10_000  # More than any paradigm has forms.

_HEADS = {
    "NOUN": "N", "ADJF": "ADJ", "ADJS": "ADJ", "COMP": "ADJ;CMPR", "INFN": "V;NFIN", "VERB": "V",
    "PRTF": "V.PTCP", "PRTS": "V.PTCP", "GRND": "V.CVB",
}  # fmt: skip
# In the order in which tags are written. The second locative (в лесу) is a rival of the first.
_TAGS = {
    "Supr": "SPRL", "impf": "IPFV", "perf": "PFV", "indc": "IND", "impr": "IMP", "pres": "PRS", "past": "PST",
    "futr": "FUT", "1per": "1", "2per": "2", "excl": "2", "3per": "3", "nomn": "NOM", "gent": "GEN",
    "gen2": "PRT", "datv": "DAT", "accs": "ACC", "ablt": "INS", "loct": "ESS", "loc2": "ESS", "voct": "VOC",
    "sing": "SG", "plur": "PL", "masc": "MASC", "femn": "FEM", "neut": "NEUT", "anim": "ANIM", "inan": "INAN",
}  # fmt: skip
_NAMES = {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad"}
# Abbreviations, misspellings, and "let us" (пойдёмте), which is the future with a particle.
_UNWANTED = {"Abbr", "Init", "Erro", "Dist", "incl"}
_STYLES = {"Infr", "Slng", "Arch", "Litr", "Hypo"}
_VARIANTS = {"loc2", "Cmp2", "Coun", "V-be", "V-bi", "V-ej", "V-en", "V-ey", "V-ie", "V-oy", "V-sh"}


def lexicon_rows() -> pl.DataFrame:
    """Rows of lemma, pos, lexeme, tags and form, for the lexemes whose lemma is a common word.

    A cell has its plainest forms only. The whole dictionary has five million forms, most of them of names
    and of words that no corpus has.
    """
    from wordfreq import top_n_list

    words = without_yo(pl.Series(top_n_list("ru", COMMON_WORDS, "large")))
    rows = look_up(words.unique()).with_columns(style=pl.col("rank") // _PLACES)
    rows = rows.filter(pl.col("style") == pl.col("style").min().over("entry", "tags"))
    rows = rows.with_columns(without_yo(rows[column]) for column in ("lemma", "form"))
    # Homonyms that inflect alike (за́мок, замо́к) are one lexeme.
    entries = (
        rows.group_by("entry", "lemma", "pos")
        .agg(paradigm=pl.struct("tags", "form").hash().unique().sum())
        .sort("entry")
        .unique(["lemma", "pos", "paradigm"], keep="first", maintain_order=True)
        .select("entry", lexeme=pl.format("{}_{}", "lemma", pl.col("entry").cum_count().over("lemma", "pos")))
    )
    return rows.join(entries, on="entry").select("lemma", "pos", "lexeme", "tags", "form").unique()


def without_yo(words: pl.Series) -> pl.Series:
    return words.str.replace_all("ё", "е", literal=True)


def look_up(lemmas: Iterable[str]) -> pl.DataFrame:
    """The paradigms of these lemmas, in which е also stands for ё: lemma, pos, entry, tags, form, rank.

    `entry` tells homonyms apart. Of the rivals in a cell, the plainest has the lowest `rank`.
    """
    analyzer = _analyzer()
    found = [
        (word, pattern)
        for lemma in lemmas
        for word, places in analyzer.dictionary.words.similar_items(lemma, analyzer.char_substitutes)
        for pattern, place in places
        if place == 0
    ]
    entries = pl.DataFrame(found, {"lemma": pl.String, "pattern": pl.Int64}, orient="row")
    entries = entries.unique().sort("lemma", "pattern").with_row_index("entry")
    patterns = pl.DataFrame(
        [(pattern, *row) for pattern in entries["pattern"].unique() for row in _pattern(pattern)],
        {"pattern": pl.Int64, "rank": pl.Int64}
        | dict.fromkeys(["pos", "tags", "ending", "prefix", "suffix"], pl.String),
        orient="row",
    )
    form = pl.col("prefix") + pl.col("lemma").str.strip_suffix(pl.col("ending")) + pl.col("suffix")
    return entries.join(patterns, on="pattern").select("lemma", "pos", "entry", "tags", "rank", form=form)


def _pattern(number: int) -> list[tuple[int, str, str, str, str, str]]:
    """An inflection class: rank, pos, tags, the lemma's ending, and what goes before and after the stem."""
    forms = _analyzer().dictionary.build_paradigm_info(number)
    _, first, ending = forms[0]
    if _unimorph(first.grammemes, False) is None:
        return []
    pos = _HEADS[first.POS].partition(";")[0]
    rows = []
    for place, (prefix, tag, suffix) in enumerate(forms):
        tags = _unimorph(tag.grammemes, ending.endswith(("ся", "сь")))
        marks = tag.grammemes - first.grammemes
        if tags and not ("voct" in marks and marks & _STYLES):
            oddness = 2 if marks & _STYLES else bool(marks & _VARIANTS) or "наи" in (prefix, suffix[:3])
            rows.append((oddness * _PLACES + place, pos, tags, ending, prefix, suffix))
    return rows


@cache
def _unimorph(grammemes: frozenset[str], reflexive: bool) -> str | None:
    head = next((_HEADS[name] for name in grammemes if name in _HEADS), None)
    if head is None or grammemes & _UNWANTED or (head == "N" and grammemes & _NAMES):
        return None
    if head == "V" and grammemes & {"pres", "futr"} and not grammemes & {"1per", "2per"}:
        grammemes |= {"3per"}  # Impersonal verbs (хочется) are listed without a person.
    voice = ["PASS" if "pssv" in grammemes else "MID" if reflexive else "ACT"] if head[0] == "V" else []
    return ";".join([head, *voice, *(tag for name, tag in _TAGS.items() if name in grammemes)])


@cache
def _analyzer() -> Any:
    try:
        import pymorphy3
    except ImportError:
        raise WuglabError(f"{NAME} needs pymorphy3: pip install 'wuglab[russian]'") from None
    return pymorphy3.MorphAnalyzer(lang="ru")
