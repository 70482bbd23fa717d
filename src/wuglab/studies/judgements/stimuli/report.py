"""The report of `nonce`: the words to read through, and how well the groups are separated and matched."""

from typing import TYPE_CHECKING

import altair as alt

from wuglab.report.page import Chart, Details, Page, Section, Table
from wuglab.report.wording import RULE_NOTATION

if TYPE_CHECKING:
    from wuglab.studies.judgements.stimuli.nonce import NonceResult

_NOTES = {
    "group": "The changes for which the word lies on an island of reliability.",
    "matched_set": "Words with the same number are matched for length and word-likeness.",
    "irregular": "The most plausible irregular form. Click the row for the others.",
    "regular_support": "The confidence of the best rule for the regular form, from 0 to 1.",
    "irregular_support": "The confidence of the best rule for an irregular form.",
    "length": "In letters or phonemes.",
    "wordlikeness": "0 is as word-like as the average real lemma; −1 is a standard deviation less so.",
}
_LABELS = {name: name.replace("_", " ") for name in _NOTES} | {"wordlikeness": "word-likeness"}
_DECIMALS = dict.fromkeys(("regular_support", "irregular_support", "support", "wordlikeness"), 2)


def nonce_page(result: "NonceResult") -> Page:
    forms = result.items.select("lemma", "form", "regularity", "pattern", "context", "support", "like")
    words = Table(
        result.words,
        _LABELS,
        details=Details(forms, ["lemma"], decimals=_DECIMALS, caption=RULE_NOTATION),
        notes=_NOTES,
        decimals=_DECIMALS,
        filters=["group"],
        hidden=["tags", *["matched_set"] * (not result.words["matched_set"].count())],
        holds="these stimuli",
    )
    islands = (
        "An island of reliability is a kind of word for which a change works unusually well, as i → u does "
        "for English verbs like cling and fling. A word's group says whether it lies on an island for the "
        "regular change, for an irregular one, for both or for neither."
    )
    matching = "The groups should differ in support, and not in length or word-likeness."
    groups = Table(result.groups, _LABELS, notes=_NOTES, decimals=_DECIMALS | {"length": 1})
    files = (
        "For a rating task, give PsychoPy items.csv as its conditions file, or jsPsych items.json as its "
        "timeline variables. For a production task, use words.csv or words.json."
    )
    sections = [
        Section("Words", islands, words, files),
        Section("Groups", matching, groups, _islands(result)),
    ]
    return Page(f"Nonce words · {result.name}", result.describe(), sections, subject=result.name)


def _islands(result: "NonceResult") -> Chart:
    scale = alt.Scale(zero=False, padding=16)
    dots = alt.Chart(result.words).mark_point(size=60, filled=True, opacity=0.8, aria=False, cursor="pointer")
    legend = alt.Legend(title="island for", orient="top")
    chart = dots.encode(
        x=alt.X("regular_support:Q", title="support for the regular form", scale=scale),
        y=alt.Y("irregular_support:Q", title="support for an irregular form", scale=alt.Scale(zero=True)),
        color=alt.Color("group:N", legend=legend),
        shape=alt.Shape("group:N", legend=legend),
        tooltip=["lemma:N", "regular:N", "irregular:N"],
    )
    return Chart("islands", chart, "Each dot is a word.")
