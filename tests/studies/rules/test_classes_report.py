import polars as pl

import wuglab


def test_a_class_opens_its_rules_and_words_stay_text(open_report):
    lemmas = ["<b>cat</b>", "constructor", "dog", "pen"]
    rows = pl.DataFrame(
        {"lemma": [*lemmas, "ox"], "form": [*(f"{w}s" for w in lemmas), "oxen"], "tags": "N;PL"}
    )
    page = open_report(wuglab.classes(rows).report())
    assert "5 lexemes fall into 2 inflection classes" in page.inner_text("body")
    assert "<b>cat</b>" in page.inner_text("tbody tr")
    page.click("tbody tr")
    page.wait_for_selector("dialog[open]")
    assert "… → …s" in page.inner_text("dialog[open]")
