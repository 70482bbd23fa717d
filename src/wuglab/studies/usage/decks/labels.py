"""The cell of a card in words, as a school grammar would name it."""

import polars as pl

from wuglab.data.grammar.names import cell_name
from wuglab.data.treebank.features import join_cell, split_cell

_UNSAID = {("Degree", "Pos"), ("Voice", "Act"), ("Polite", "Infm")}
# Treebanks mark gender wherever a word agrees, but in these languages no plural ending shows it.
_ONE_PLURAL = {"deu", "rus", "ukr", "bel", "bul", "mkd"}
_EAST_SLAVIC = {"rus", "ukr", "bel"}
_SCHOOL_TERMS = {
    "rus": {"locative": "prepositional"},
    **{code: {"past indicative": "preterite indicative"} for code in ("spa", "por", "cat", "glg")},
}


def labels(cards: pl.DataFrame, entries: pl.DataFrame, language: str | None) -> pl.Series:
    """The cell of the word in its example, without what goes without saying."""
    voice = (pl.col("count") * pl.col("cell").str.contains("Voice=Mid")).sum() > pl.col("count").sum() / 2
    middle = set(entries.filter(voice.over("lemma"))["lemma_key"])

    verbs = entries.filter(pos="VERB")
    finite = (
        verbs.filter(pl.col("cell").str.contains("Mood=|Person="))["count"].sum() > verbs["count"].sum() / 3
    )

    def label(cell: str, pos: str, lemma: str, key: str) -> str | None:
        # A Russian verb in -ся is middle in every form.
        unsaid = _UNSAID | {("Voice", "Mid")} if lemma in middle else _UNSAID
        said = dict(split_cell(cell).items() - unsaid)
        if pos == "VERB" and finite and said == {"Tense": "Past"}:  # Some treebanks leave VerbForm out.
            said["VerbForm"] = "Part"
        if key == lemma and said.keys() <= {"Tense"}:
            return "dictionary form"
        if pos != "VERB" and said.get("Person") == "3":
            del said["Person"]
        if pos == "ADJ" or said.get("VerbForm") == "Part":
            said = _agreeing(said, language)
        return cell_name(join_cell(said)) if said else None

    named = [label(*card) for card in cards["shown", "pos", "lemma_key", "key"].rows()]
    return in_school_terms(pl.Series(named, dtype=pl.String), language)


def in_school_terms(texts: pl.Series, language: str | None) -> pl.Series:
    terms = _SCHOOL_TERMS.get(language or "")
    return texts.str.replace_many(terms) if terms else texts


def _agreeing(said: dict[str, str], language: str | None) -> dict[str, str]:
    """Of the features that an adjective or a participle takes from its noun, those that pick its ending."""
    idle = {"Gender"} if language in _ONE_PLURAL and said.get("Number") == "Plur" else set()
    if language == "rus" and "Number" in said and "Case" not in said:
        said = said | {"Variant": "Short"}
    if said.get("Variant") == "Short" and language == "rus":
        idle |= {"Case", "Animacy"}
    if language in _EAST_SLAVIC and said.get("Case") != "Acc":
        idle |= {"Animacy"}
    return {name: value for name, value in said.items() if name not in idle}
