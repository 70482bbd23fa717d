import polars as pl
from browser import PHONE, assert_usable, rows_of

import wuglab

VERBS = ["walk", "talk", "jump", "kick", "lift", "melt", "go"]
LEXICON = pl.DataFrame(
    [
        row
        for verb in VERBS
        for row in [
            (verb, "went" if verb == "go" else f"{verb}ed", "V;PST"),
            (verb, f"{verb}s", "V;PRS;3;SG"),
        ]
    ],
    ["lemma", "form", "tags"],
    orient="row",
)


def test_the_page_shows_the_paradigm_and_names_its_surprise(open_report):
    page = open_report(wuglab.explain(LEXICON, "go").report(), PHONE, "dark")
    assert "in 1 of its 2 cells. The least expected is “went” (past)" in page.inner_text(".finding")
    assert page.locator(".paradigm bdi").all_text_contents() == [
        "present, 3rd singular",
        "gos",
        "past",
        "went",
        "goed",
    ]
    assert ["went", "past", "yes"] in [row[:3] for row in rows_of(page.locator(".table"))]
    assert_usable(page)


def test_the_finding_for_a_regular_word_and_a_new_one():
    assert wuglab.explain(LEXICON, "walk").page().finding.startswith("Every cell of “walk”")
    assert wuglab.explain(LEXICON, "blick").page().finding.endswith("expect “blicks” and “blicked”.")
